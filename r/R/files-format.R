# What a model file holds. docs/model-format.md describes it.

file_format <- function() packaged_json("model_file.json")

# A file of any released format as one of today's.
migrated <- function(document) {
  if (document[["version"]] != 1) return(document)
  names(document$arrays)[names(document$arrays) == "lag"] <- "timed_changes"
  replace(document, c("version", "digests"), list(2L, list()))
}

# A digest of every text and number in a file, however it is laid out.
checksum <- function(document) {
  leaves <- leaves_of(document[names(document) != "checksum"])
  is_text <- vapply(leaves, is.character, NA)
  digest_numbers(paste(unlist(leaves[is_text]), collapse = "\n"), list(unlist(leaves[!is_text])))
}

# What a document holds, with the keys of each object in order and nulls left out.
leaves_of <- function(value) {
  if (!is.list(value)) return(if (length(value) > 0) list(value))
  if (!is.null(names(value))) value <- value[order(names(value), method = "radix")]
  do.call(c, lapply(unname(value), leaves_of))
}

# Opening users' files by name.

read_bytes <- function(path) {
  file <- native_path(path)
  if (file.access(file, 4) != 0 || dir.exists(file)) {
    input_error("Cannot read ", printable(as_utf8(path)), ": no such file, or no permission.")
  }
  readBin(normalizePath(file), "raw", file.size(file))
}

# In an ASCII locale, R opens a name in another script only if it is not marked as UTF-8.
native_path <- function(path) {
  if (l10n_info()[["UTF-8"]]) path else `Encoding<-`(path, "unknown")
}

# Reading and writing files by name, always as bytes: Windows would change a text's line breaks.

read_bytes <- function(path) {
  file <- native_path(path)
  if (file.access(file, 4) != 0 || dir.exists(file)) {
    input_error("Cannot read ", printable(as_utf8(path)), ": no such file, or no permission.")
  }
  readBin(normalizePath(file), "raw", file.size(file))
}

# Writes a raw vector, or texts end to end. R only warns if that fails, as on a full disk.
write_bytes <- function(content, path, shown = path) {
  causes <- NULL
  remember <- function(problem) causes <<- c(causes, sub(".*: +", "", conditionMessage(problem)))
  attempt <- function(code) {
    suppressWarnings(tryCatch(withCallingHandlers(code, warning = remember), error = remember))
  }
  connection <- attempt(file(native_path(path), "wb", raw = TRUE))
  if (inherits(connection, "connection")) {
    attempt(if (is.raw(content)) {
      writeBin(content[-length(content)], connection)
      writeBin(content[length(content)], connection) # left for close(), which says why it fails
    } else {
      writeLines(content, connection, sep = "", useBytes = TRUE)
    })
    attempt(close(connection))
  }
  if (length(causes) > 0) {
    vague <- c("problem writing to connection", "cannot open the connection")
    input_error("Cannot write ", as_utf8(shown), ": ", c(setdiff(causes, vague), causes)[1], ".")
  }
}

# The file's real place, if its folder can be written in.
writable_path <- function(path) {
  destination <- normalizePath(native_path(path), mustWork = FALSE)
  if (!dir.exists(dirname(destination)) || file.access(dirname(destination), 2) != 0) {
    input_error("Cannot write ", as_utf8(path), ": no such folder, or no permission.")
  }
  destination
}

# R cannot tell a device but by its folder.
is_no_file <- function(path) dir.exists(path) || dirname(path) == "/dev"

# Writes all of some lines or none: a draft beside the file takes its name in one step.
write_whole <- function(lines, path) {
  destination <- writable_path(path)
  if (is_no_file(destination)) {
    input_error("Cannot write ", as_utf8(path), ": it is a folder or a device.")
  }
  draft <- tempfile(".", dirname(destination), ".draft")
  on.exit(unlink(draft))
  replaces <- file.exists(destination)
  # It is no more open than the file, even for a moment.
  if (replaces && file.create(draft, showWarnings = FALSE)) Sys.chmod(draft, "600")
  write_bytes(charToRaw(paste0(enc2utf8(lines), "\n", collapse = "")), draft, shown = path)
  if (replaces) Sys.chmod(draft, file.mode(destination), use_umask = FALSE)
  if (!suppressWarnings(file.rename(draft, destination))) {
    input_error("Cannot write ", as_utf8(path), ". Is it open in another program?")
  }
}

# In an ASCII locale, R opens a name in another script only if it is not marked as UTF-8.
native_path <- function(path) {
  if (l10n_info()[["UTF-8"]]) path else `Encoding<-`(path, "unknown")
}

# Turns the words after a command into a request, by that command's entry in commands/.
#
# An entry has a "summary", a "usage", the least and most "arguments", "flags" (each with its
# "help", and a "value" to show unless it is a switch; a "list" may be given again), the groups of
# flags that it "shares" from shared.json, model "options" (or "all") and "examples".
#
# A request has the `arguments`; the `flags` given, as text or TRUE; and the model `options` given,
# as values. Names have underscores where the flags have hyphens.

# What a command has to say: `text` lines for people, or `data` under --json.
new_answer <- function(text, data, status = 0) list(text = text, data = data, status = status)

# With all of its flags and options spelled out.
command_entry <- function(command) {
  entry <- packaged_json(paste0("commands/", command, ".json"))
  for (group in entry$shares) {
    entry$flags <- c(entry$flags, packaged_json("commands/shared.json")[[group]])
  }
  if (identical(entry$options, "all")) entry$options <- names(declared_options())
  entry
}

flag_of <- function(name) paste0("--", chartr("_", "-", name))

command_parser <- function(command) {
  entry <- command_entry(command)
  known <- declared_options()
  flags <- c(entry$flags, list(json = list(help = "print one JSON value")))
  for (name in entry$options) {
    option <- known[[name]]
    if (isTRUE(option$flag)) {
      flags[[name]] <- list(help = option$help)
      flags[[paste0("no_", name)]] <- list(help = "", negates = name)
    } else {
      flags[[name]] <- list(value = "VALUE", help = paste0(option$help, ": ", option$must))
    }
  }
  optparse::OptionParser(
    paste0("twinceptron ", command, " ", entry$usage, " [options]\n\n", entry$summary),
    unname(Map(as_optparse_option, names(flags), flags)),
    epilogue = paste(c("Examples:", paste("  twinceptron", entry$examples)), collapse = "\n")
  )
}

as_optparse_option <- function(name, flag) {
  if (!is.null(flag$value)) {
    return(optparse::make_option(flag_of(name), type = "character", dest = name,
                                 metavar = flag$value, help = flag$help))
  }
  action <- if (is.null(flag$negates)) "store_true" else "store_false"
  optparse::make_option(flag_of(name), action, dest = flag$negates %||% name, help = flag$help)
}

parse_request <- function(command, words) {
  entry <- command_entry(command)
  check_other_names(words, entry$options)
  words <- joined_words(words, entry$flags)
  parsed <- tryCatch(
    optparse::parse_args(command_parser(command), words, positional_arguments = TRUE),
    error = function(error) {
      input_error(trimws(sub("^Error in .* : ", "", conditionMessage(error))), "; see --help")
    }
  )
  if (length(parsed$args) < entry$arguments[1] || length(parsed$args) > entry$arguments[2]) {
    input_error("usage: twinceptron ", command, " ", entry$usage, "; see --help")
  }
  is_option <- names(parsed$options) %in% entry$options
  given <- parsed$options[is_option]
  list(arguments = parsed$args, flags = parsed$options[!is_option],
       options = Map(option_value, names(given), given))
}

# Says which flag is meant by one that has its name from another library.
check_other_names <- function(words, options) {
  for (flag in sub("=.*", "", words[startsWith(words, "--")])) {
    name <- chartr("-", "_", substring(flag, 3))
    meant <- option_meant(name, options)
    if (!name %in% options && !is.na(meant)) {
      input_error("there is no option ", flag, "; use ", flag_of(meant),
                  " (", declared_options()[[meant]]$help, ")")
    }
  }
}

# optparse would take a value such as -400,5,1 for flags, unless it is joined to its own. Of a flag
# that is given again it would keep only the last value, so those of a list are joined too.
joined_words <- function(words, flags) {
  lists <- flag_of(names(Filter(function(flag) isTRUE(flag$list), flags)))
  for (at in rev(seq_along(words[-1]))) {
    is_flag <- grepl("^--[^=]+$", words[at])
    if (is_flag && (words[at] %in% lists || grepl("^-[0-9.]", words[at + 1]))) {
      words <- replace(words, at, paste0(words[at], "=", words[at + 1]))[-(at + 1)]
    }
  }
  for (start in paste0(lists, "=")) {
    given <- startsWith(words, start)
    values <- paste(substring(words[given], nchar(start) + 1), collapse = ",")
    words <- c(if (any(given)) paste0(start, values), words[!given])
  }
  words
}

option_value <- function(name, text) {
  option <- declared_options()[[name]]
  if (any(c("flag", "label", "text") %in% names(option))) return(text)
  if (lower_ascii(text) %in% option$words) return(lower_ascii(text))
  if (!is.null(option$by_label)) {
    return(lapply(parse_pairs(name, text, "balanced, or LABEL=WEIGHT"), parse_number, name = name))
  }
  (if (is.null(option$vector)) parse_number else parse_numbers)(name, text, option$must)
}

# KEY=VALUE, once or with commas between. A value may have commas too.
parse_pairs <- function(name, text, must) {
  pairs <- strsplit(text, ",(?=[^,=]*=)", perl = TRUE)[[1]]
  keys <- trimws(sub("=.*", "", pairs))
  if (length(pairs) == 0 || !all(grepl("=", pairs, fixed = TRUE)) || anyDuplicated(keys)) {
    input_error(flag_of(name), " must be ", must, ", once for each.")
  }
  stats::setNames(trimws(sub("[^=]*=", "", pairs)), keys)
}

# The numbers in the value of the flag `name`.
parse_numbers <- function(name, text, must = "numbers with commas between") {
  parts <- trimws(strsplit(paste0(text, ","), ",", fixed = TRUE)[[1]])
  if (!all(grepl("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$", parts))) {
    input_error(flag_of(name), " must be ", must, ", not ", text)
  }
  parse_decimal(parts)
}

# The one number in the value of the flag `name`.
parse_number <- function(name, text, must = "a number") {
  if (grepl(",", text, fixed = TRUE)) input_error(flag_of(name), " must be ", must, ", not ", text)
  parse_numbers(name, text, must)
}

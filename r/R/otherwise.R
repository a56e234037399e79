# Base R has this only from version 4.4.
`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

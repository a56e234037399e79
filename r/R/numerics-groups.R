# Ordered sums by group, which rowsum() does not promise.
#
# The terms are sorted by group and run through one running sum. Adding a huge number and taking it
# away again puts that back to exactly 0 between the groups.

# `keys` are from 1 to `size`, or 0 for no group. They may go through the `rows` several times.
# Any `scales`, one for each key, multiply the terms.
new_groups <- function(keys, size, rows = length(keys), scales = NULL) {
  keys <- as.integer(keys)
  counts <- tabulate(keys, size)
  present <- which(counts > 0)
  ends <- cumsum(counts[present] + 2L) - 1L
  order <- order(c(keys, present, present), method = "radix")
  members <- c(rep_len(seq_len(rows), length(keys)), down_columns(rows + 1:2, length(present)))
  order <- order[seq_len(max(0, ends + 1)) + (length(keys) - sum(counts))]
  list(members = members[order], ends = ends, present = present, size = size,
       scales = if (!is.null(scales)) c(scales, rep(1, 2 * length(present)))[order])
}

# The sum of each group's terms, from a term for each row.
group_totals <- function(groups, terms) {
  terms <- c(terms, 2^1000, -2^1000)[groups$members]
  running <- stats::diffinv(if (is.null(groups$scales)) terms else terms * groups$scales)
  replace(numeric(groups$size), groups$present, running[groups$ends])
}

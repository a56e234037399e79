# Ordered sums by group, which rowsum() does not promise.
#
# The terms are sorted by group and run through one running sum. Adding a huge number and taking it
# away again puts that back to exactly 0 between the groups.

# `keys` are from 1 to `size`, or 0 for no group. They may go through the `rows` several times.
new_groups <- function(keys, size, rows = length(keys)) {
  keys <- as.integer(keys)
  counts <- tabulate(keys, size)
  present <- which(counts > 0)
  ends <- cumsum(counts[present] + 2L) - 1L
  order <- order(c(keys, present, present), method = "radix")
  members <- c(rep_len(seq_len(rows), length(keys)), down_columns(rows + 1:2, length(present)))
  list(members = members[order[seq_len(max(0, ends + 1)) + (length(keys) - sum(counts))]],
       ends = ends, present = present, size = size)
}

# The sum of each group's terms, from a term for each row.
group_totals <- function(groups, terms) {
  running <- stats::diffinv(c(terms, 2^1000, -2^1000)[groups$members])
  replace(numeric(groups$size), groups$present, running[groups$ends])
}

"""A page on which to watch a classifier learn. It uses only the package's public names."""

#!/bin/sh
# Makes .toolchain. R cannot start from a path with a space or another odd character in it, so in
# such a folder .toolchain is a link to one among the user's caches, or else the temporary files.
set -e
is_plain() { [ -z "$(printf %s "$1" | LC_ALL=C tr -d 'A-Za-z0-9_./-')" ]; }

[ -d .toolchain ] && exit
if is_plain "$(pwd -P)"; then
  mkdir .toolchain
else
  caches=${XDG_CACHE_HOME:-$HOME/.cache}
  is_plain "$caches" && mkdir -p "$caches" || caches=/var/tmp
  ln -sfn "$(mktemp -d "$caches/twinceptron-XXXXXX")" .toolchain
fi

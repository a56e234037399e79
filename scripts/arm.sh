#!/usr/bin/env bash
# Runs both selftests on emulated ARM64, with Debian's R and Python and the wheels for that processor.
# It needs root, mmdebstrap and qemu-user-static, but neither binfmt nor a chroot.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$(cd .toolchain && pwd -P)/arm64
r=$root/usr/lib/R
libraries=$root/usr/lib/aarch64-linux-gnu

if [ ! -e "$root/.ready" ]; then
  rm -rf "$root"
  packages=$(echo r-base-core libopenblas0-pthread python3 \
    r-cran-{catools,data.table,digest,generics,jsonlite,optparse,png,rann,utf8} | tr ' ' ,)
  sources=$(ls /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources 2>/dev/null | tail -n 1 || true)
  mmdebstrap --quiet --variant=extract --arch=arm64 --include="$packages" bookworm "$root" "$sources"
  .toolchain/bin/python -m pip install --quiet --root-user-action=ignore --target "$root/site" \
    --platform=manylinux{2014,_2_24,_2_27,_2_28}_aarch64 --python-version 3.11 --only-binary=:all: \
    numba polars scipy threadpoolctl tqdm
  # These links lead into the host's /etc.
  cp "$r/etc/Renviron.ucf" "$root/etc/R/Renviron"
  for file in "$root"/etc/R/*; do ln -sfn "$file" "$r/etc/"; done
  touch "$root/.ready"
fi

emulated() {
  env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE qemu-aarch64-static -cpu neoverse-n1 -L "$root" \
    -E LD_LIBRARY_PATH="$r/lib:$libraries/openblas-pthread" "$@"
}
python() {
  PYTHONHOME=$root/usr PYTHONPATH=$root/site:$PWD/python POLARS_SKIP_CPU_CHECK=1 \
    NUMBA_CACHE_DIR=$root/numba emulated "$root/usr/bin/python3.11" "$@"
}

R_HOME=$r R_SHARE_DIR=$root/usr/share/R/share R_LIBS_SITE=$r/site-library \
  emulated "$r/bin/exec/R" --no-echo --no-restore --file=r/run.R --args selftest &
in_r=$!
python -m twinceptron selftest
python -m twinceptron selftest --compiled
wait "$in_r"

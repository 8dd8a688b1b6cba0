#!/usr/bin/env bash
# Runs clang-format and clang-tidy on all C, or on the files given.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/setup.sh

if (($#)); then
  files=("$@")
else
  mapfile -t files < <(git ls-files --cached --others --exclude-standard '*.c' '*.h')
fi
clang-format-19 --dry-run --Werror "${files[@]}"

# Headers are checked through the files that include them.
configure build -DSPANGLE_TESTS=ON -DSPANGLE_BENCH=ON
cmake --build build >/dev/null # some headers are generated
for file in "${files[@]}"; do
  case $file in
    bench/gpu-cost/*) ;; # built by its own script, against the libraries of each driver
    web/*.c) echo -p build-wasm "$file" ;;
    *.c) echo -p build "$file" ;;
  esac
done |
  xargs -r -P "$(nproc)" -L 1 clang-tidy-19 --quiet 2>&1 |
  { grep -v 'warnings\? generated\.$' || true; }

#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh [SECONDS] [TARGET...]
# Runs each libFuzzer target for that long (default 600). Findings are left in build-fuzz/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || targets=(scene atlas image table text calls formula path)

CC=clang-19 cmake -S . -B build-fuzz -G Ninja -DCMAKE_BUILD_TYPE=None -DSPANGLE_FUZZ=ON \
  -DCMAKE_C_FLAGS='-O1 -g -DSPG_ONE_COPY -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
cmake --build build-fuzz --target "${targets[@]/%/_fuzz}"
sed -nE 's/^ *(X\(|ROW\(X, [A-Z_]*, )[a-z_]*, ("[a-zA-Z]*").*/\2/p' src/scene/fields.h \
  include/spangle/properties.h >build-fuzz/fields.dict

for target in "${targets[@]}"; do
  corpus=build-fuzz/corpus/$target
  mkdir -p "$corpus"
  case $target in
    scene) git ls-files -z '*scenes/*.json' 'tests/scene/*.json' | xargs -0 cp --parents -t "$corpus" ;;
    text) while IFS= read -r line; do
      printf %s "$line" >"$corpus/${line//[^a-z0-9]/}"
    done <tests/fuzz/seeds/text/words.txt ;;
    calls) for i in {1..20}; do head -c 4000 /dev/urandom >"$corpus/$i"; done ;;
    *) cp tests/fuzz/seeds/"$target"/* "$corpus" ;;
  esac
  "build-fuzz/tests/fuzz/${target}_fuzz" "$corpus" -max_total_time="$seconds" -timeout=20 \
    -dict=build-fuzz/fields.dict -artifact_prefix="build-fuzz/$target-"
done

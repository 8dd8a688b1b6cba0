#!/usr/bin/env bash
# Compiles for macOS on Linux, with the system headers that Zig carries (conda-forge has `zig`). The
# core is linked into a program. The rest is only compiled, with Debian's headers for its libraries.
# Run it after a native build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
out=build-macos
mkdir -p $out/include/spangle
cp build/drop-in/spangle.h $out/include/spangle
multiarch=/usr/include/$(cc -print-multiarch)
ln -sft $out/include /usr/include/{jansson{,_config},spng,libdeflate,j{peglib,error,morecfg}}.h \
  /usr/include/{lcms2,expat{,_external},gif_lib,csv}.h /usr/include/{libexif,webp} \
  "$multiarch"/{jconfig.h,SDL2}

for target in aarch64-macos x86_64-macos; do
  compile=(zig cc -target "$target" -O1 -Wall -Wextra -Wno-missing-field-initializers -Werror)
  "${compile[@]}" -I$out/include tests/package/tools/picture.c build/drop-in/spangle.c \
    -o "$out/picture-$target"
  compile+=(-std=c11 -Iinclude -Isrc -isystem "$out/include" -c -o "$out/object.o")
  for file in src/io/*.c src/base/*.c; do
    "${compile[@]}" "$file"
  done
  for file in cli/*.c cli/play/*.c; do
    "${compile[@]}" -Icli -isystem /usr/include/SDL2 -D_DARWIN_C_SOURCE -DWITHOUT_EGL \
      -DSDL_DISABLE_IMMINTRIN_H "$file"
  done
done
echo "Compiled for macOS."

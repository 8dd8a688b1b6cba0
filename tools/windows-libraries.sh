#!/usr/bin/env bash
# Cross-builds for Windows what the tests and spangle_io link, into the folder that it is given.
# Debian has only zlib ready-made for mingw-w64, so the rest come from its source packages. They are
# for tests: unoptimised, and compiled directly, which takes a fifth as long as configuring each.
set -euo pipefail
mkdir -p "$1"/{include/{libexif,webp},lib/pkgconfig,source/{lists/partial,cache}}
root=$(realpath "$1")
cd "$root/source"

# Unpacks each package into a folder of its name, leaving the machine's own lists as they are.
fetch() {
  local options=(-qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)")
  # shellcheck disable=SC2016 # the dollars are apt's
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' "Origin: $(dpkg-vendor --query Vendor)" | sort -u >sources.list
  apt-get "${options[@]}" update
  apt-get "${options[@]}" source --download-only "$@" >/dev/null
  for name; do
    rm -rf "$name"
    dpkg-source --no-check -x "$name"_*.dsc "$name" >/dev/null 2>&1
  done
}

# library NAME "MODULE..." VERSION "OPTION..." FILE...
library() {
  local name=$1 modules=$2 version=$3 flags=$4 module
  shift 4
  mkdir -p "objects/$name"
  # shellcheck disable=SC2086 # the flags are several words
  realpath "$@" | (cd "objects/$name" && xargs -P "$(nproc)" -n 6 \
    x86_64-w64-mingw32-gcc -c -w -I"$root/include" $flags)
  x86_64-w64-mingw32-ar rcs "$root/lib/lib$name.a" "objects/$name"/*.o
  for module in $modules; do
    printf '%s\n' "Name: $module" "Description: For Spangle's tests" "Version: $version" \
      "Cflags: -I$root/include -DSPNG_STATIC -DXML_STATIC" "Libs: -L$root/lib -l$name -lz" \
      >"$root/lib/pkgconfig/$module.pc"
  done
}

version_of() { dpkg-parsechangelog -l "$1/debian/changelog" -S Version | grep -oP '^(\d+:)?\K[\d.]+'; }

fetch cmocka jansson libspng libdeflate libjpeg-turbo libexif libwebp lcms2 expat giflib libcsv
include=$root/include

cp cmocka/include/cmocka.h "$include"
library cmocka cmocka "$(version_of cmocka)" "-I$PWD/cmocka/include -DHAVE_SIGNAL_H -DHAVE_MALLOC_H
  -DHAVE_INTTYPES_H -DHAVE_STRINGS_H -DHAVE_STRUCT_TIMESPEC -DHAVE_GCC_THREAD_LOCAL_STORAGE
  -DHAVE__SNPRINTF_S -DHAVE__VSNPRINTF_S" cmocka/src/cmocka.c

cp jansson/src/jansson.h "$include"
sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' jansson/src/jansson_config.h.in \
  >"$include/jansson_config.h"
touch jansson/src/jansson_private_config.h
library jansson jansson "$(version_of jansson)" -DHAVE_STDINT_H jansson/src/*.c

cp libspng/spng/spng.h "$include"
library spng spng "$(version_of libspng)" "-DSPNG_STATIC -DSPNG_DISABLE_OPT" libspng/spng/spng.c

cp libdeflate/libdeflate.h "$include"
library deflate libdeflate "$(version_of libdeflate)" -O1 libdeflate/lib/{,x86/}*.c

cp libexif/libexif/*.h "$include/libexif"
echo '#include <stdint.h>' | tee "$include/libexif/_stdint.h" >libexif/config.h
library exif libexif "$(version_of libexif)" "-I$PWD/libexif -DGETTEXT_PACKAGE=0" \
  libexif/libexif/{,*/}*.c

cp libwebp/src/webp/*.h "$include/webp"
library webp "libwebp libwebpdemux" "$(version_of libwebp)" "-I$PWD/libwebp -U__SSE2__ -U__SSE__" \
  libwebp/src/{dec,demux,dsp,utils}/*.c

cp lcms2/include/lcms2.h "$include"
library lcms2 lcms2 "$(version_of lcms2)" "-I$PWD/lcms2/include" lcms2/src/*.c

cp expat/expat/lib/expat{,_external}.h "$include"
printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' 'XML_GE 1' 'XML_DTD 1' 'XML_NS 1' \
  >expat/expat_config.h
library expat expat "$(version_of expat)" "-I$PWD/expat -DXML_STATIC" \
  expat/expat/lib/xml{parse,role,tok}.c

cp giflib/gif_lib.h "$include"
library gif "" 0 "" giflib/{dgif_lib,gif_err,gifalloc,openbsd-reallocarray}.c

cp libcsv/csv.h "$include"
library csv "" 0 "" libcsv/libcsv.c

# Only its own build knows which of its files to compile.
cmake -S libjpeg-turbo -B objects/jpeg -G Ninja -Wno-dev -DCMAKE_SYSTEM_NAME=Windows \
  -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_BUILD_TYPE=None \
  -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF -DENABLE_SHARED=OFF -DCMAKE_INSTALL_PREFIX="$root" \
  -DCMAKE_INSTALL_LIBDIR=lib >/dev/null
cmake --build objects/jpeg --target jpeg-static >/dev/null
cp objects/jpeg/libjpeg.a "$root/lib"
cp objects/jpeg/pkgscripts/libjpeg.pc "$root/lib/pkgconfig"
find libjpeg-turbo objects/jpeg -regextype egrep -regex '.*/j(peglib|error|morecfg|config)\.h' \
  -exec cp {} "$include" \;

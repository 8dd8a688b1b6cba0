# The second library: everything that reads or writes a file.
find_package(PkgConfig QUIET)
if(APPLE) # elsewhere the system's own library converts text
  set(iconv "-liconv:iconv.h libc6-dev libiconv")
endif()
spangle_find(spangle_codecs SPANGLE_IO
  "jansson>=2.14 libjansson-dev jansson"
  "spng libspng-dev libspng"
  "libdeflate libdeflate-dev libdeflate"
  "libjpeg>=2 libjpeg-dev jpeg-turbo"
  "libexif libexif-dev libexif"
  "libwebpdemux libwebp-dev webp"
  "libwebp libwebp-dev webp"
  "lcms2 liblcms2-dev little-cms2"
  "expat libexpat1-dev expat"
  "-lgif:gif_lib.h libgif-dev giflib"
  "-lcsv:csv.h libcsv-dev libcsv"
  ${iconv})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(spangle_io ${sources})
add_library(spangle::io ALIAS spangle_io)
spangle_configure(spangle_io)
spangle_use_base(spangle_io)
target_link_libraries(spangle_io PUBLIC spangle PRIVATE PkgConfig::spangle_codecs)

# A heavy library is used where it is found, unless its option says otherwise.
function(spangle_io_option name description entry)
  string(REGEX MATCH "^[^ ]+" module "${entry}")
  if(NOT DEFINED SPANGLE_${name})
    pkg_check_modules(spangle_has_${name} QUIET ${module})
    if(NOT spangle_has_${name}_FOUND)
      message(WARNING "${description} is left out: it needs ${module}. "
                      "-DSPANGLE_${name}=OFF silences this.")
      return()
    endif()
  endif()
  option(SPANGLE_${name} "${description}" ON)
  if(SPANGLE_${name})
    spangle_find(spangle_${name} SPANGLE_${name} "${entry}")
    target_link_libraries(spangle_io PRIVATE PkgConfig::spangle_${name})
    target_compile_definitions(spangle_io PRIVATE SPG_WITH_${name})
  endif()
endfunction()
spangle_io_option(SVG "Reading SVG" "librsvg-2.0>=2.46 librsvg2-dev librsvg")
spangle_io_option(TEXT "Drawing text" "pangocairo>=1.50 libpango1.0-dev pango")

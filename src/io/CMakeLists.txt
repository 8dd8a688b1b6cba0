# The second library: everything that reads or writes a file.
spangle_find(spangle_codecs SPANGLE_IO
  "jansson>=2.14 libjansson-dev jansson"
  "spng libspng-dev libspng"
  "libdeflate libdeflate-dev libdeflate"
  "libturbojpeg libturbojpeg0-dev jpeg-turbo"
  "libexif libexif-dev libexif"
  "libwebp libwebp-dev webp"
  "-lcsv:csv.h libcsv-dev libcsv")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(spangle_io ${sources})
add_library(spangle::io ALIAS spangle_io)
spangle_configure(spangle_io)
spangle_use_base(spangle_io)
target_link_libraries(spangle_io PUBLIC spangle PRIVATE PkgConfig::spangle_codecs)
if(APPLE)
  target_link_libraries(spangle_io PRIVATE iconv) # elsewhere the system's own library has it
endif()

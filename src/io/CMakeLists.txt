# The second library: everything that reads or writes a file.
find_package(PkgConfig REQUIRED)
pkg_check_modules(spangle_codecs REQUIRED IMPORTED_TARGET GLOBAL
  jansson spng libdeflate libturbojpeg libexif libwebp)
find_library(SPANGLE_CSV_LIBRARY csv REQUIRED)
find_package(Iconv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
if(BUILD_SHARED_LIBS)
  # The core does not export its utilities. They hold no state, so a second copy is harmless.
  file(GLOB utilities CONFIGURE_DEPENDS ../base/*.c)
  list(APPEND sources ${utilities})
endif()
add_library(spangle_io ${sources})
add_library(spangle::io ALIAS spangle_io)
spangle_configure(spangle_io)
target_link_libraries(spangle_io
  PUBLIC spangle
  PRIVATE PkgConfig::spangle_codecs ${SPANGLE_CSV_LIBRARY})
if(NOT Iconv_IS_BUILT_IN)
  target_include_directories(spangle_io PRIVATE ${Iconv_INCLUDE_DIRS})
  target_link_libraries(spangle_io PRIVATE ${Iconv_LIBRARIES})
endif()

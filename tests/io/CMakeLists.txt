if(NOT TARGET spangle_io)
  return()
endif()
if(NOT SPANGLE_EGL)
  set(left_out atlas_picture_test)
endif()
# libpng is the independent decoder. The others read atlases and make test images.
pkg_check_modules(references REQUIRED IMPORTED_TARGET libpng jansson libturbojpeg libwebp)
spangle_add_tests(scene_support $<TARGET_NAME_IF_EXISTS:spangle_headless> PkgConfig::references)

if(NOT TARGET spangle_io)
  return()
endif()
add_executable(draw_scene tools/draw_scene.c)
spangle_configure(draw_scene)
target_link_libraries(draw_scene PRIVATE spangle_io)

if(WIN32) # the other tests need POSIX, or reference libraries
  set(only "(files|atlas|csv)_test")
  spangle_add_tests(scene_support)
  return()
endif()
if(NOT SPANGLE_EGL)
  set(left_out atlas_picture_test)
endif()
# libpng is the independent decoder. The others read atlases and make test images.
pkg_check_modules(references REQUIRED IMPORTED_TARGET libpng jansson libturbojpeg libwebp)
spangle_add_tests(scene_support $<TARGET_NAME_IF_EXISTS:spangle_headless> PkgConfig::references)

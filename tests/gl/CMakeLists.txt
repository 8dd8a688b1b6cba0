if(NOT TARGET spangle_io OR NOT SPANGLE_EGL)
  return()
endif()
spangle_add_tests(core_support spangle_io spangle_headless)

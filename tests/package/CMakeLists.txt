# The library as a host program uses it. The tests of what is installed are *.test.js.
if(NOT SPANGLE_EGL)
  set(left_out context_test)
endif()
spangle_add_tests($<TARGET_NAME_IF_EXISTS:spangle_headless>)

add_executable(picture tools/picture.c)
spangle_configure(picture)
target_link_libraries(picture PRIVATE spangle)

# Built only for a target that links it, so the core needs no EGL headers.
add_library(spangle_headless STATIC EXCLUDE_FROM_ALL headless.c)
spangle_configure(spangle_headless)
target_link_libraries(spangle_headless PRIVATE ${CMAKE_DL_LIBS})

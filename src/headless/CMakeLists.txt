# GL with no window needs EGL, which macOS and Windows lack. Without this target, `spangle render`
# draws on the CPU. It is built only for a target that links it.
if(NOT APPLE AND NOT WIN32)
  find_path(SPANGLE_EGL_HEADERS EGL/egl.h)
  find_path(SPANGLE_GLES_HEADERS GLES3/gl3.h)
endif()
cmake_dependent_option(SPANGLE_EGL "Let `spangle render` draw with OpenGL" ON
                       "SPANGLE_EGL_HEADERS;SPANGLE_GLES_HEADERS" OFF)
if(SPANGLE_EGL)
  add_library(spangle_headless STATIC EXCLUDE_FROM_ALL headless.c)
  spangle_configure(spangle_headless)
  target_include_directories(spangle_headless SYSTEM PUBLIC
    ${SPANGLE_EGL_HEADERS} ${SPANGLE_GLES_HEADERS})
  target_link_libraries(spangle_headless PRIVATE ${CMAKE_DL_LIBS})
endif()

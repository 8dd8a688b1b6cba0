# The core library: everything under src/ but io/. It links only libc, libm and threads.
file(GLOB sources CONFIGURE_DEPENDS base/*.c anim/*.c stage/*.c render_cpu/*.c render_gl/*.c scene/*.c)
add_library(spangle ${sources})
add_library(spangle::spangle ALIAS spangle)
spangle_configure(spangle)
target_include_directories(spangle PUBLIC $<BUILD_INTERFACE:${spangle_SOURCE_DIR}/include>)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  find_package(Threads REQUIRED)
  target_link_libraries(spangle PUBLIC m PRIVATE Threads::Threads)
endif()

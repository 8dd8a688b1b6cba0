find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_libraries REQUIRED IMPORTED_TARGET sdl2>=2.26)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_executable(spangle_bench ${sources})
spangle_configure(spangle_bench)
set_target_properties(spangle_bench PROPERTIES
  OUTPUT_NAME spangle-bench RUNTIME_OUTPUT_DIRECTORY ${spangle_BINARY_DIR})
target_compile_definitions(spangle_bench PRIVATE _GNU_SOURCE)
target_link_libraries(spangle_bench PRIVATE
  spangle_io spangle spangle_headless PkgConfig::bench_libraries m)

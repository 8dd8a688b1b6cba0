# The tests of the program itself are *.test.js, which `npm test` runs.
if(NOT SPANGLE_CLI)
  return()
endif()

spangle_add_tests()
target_sources(cli_number_test PRIVATE ${spangle_SOURCE_DIR}/cli/number.c)
target_include_directories(cli_number_test PRIVATE ${spangle_SOURCE_DIR}/cli)
target_compile_definitions(cli_number_test PRIVATE _GNU_SOURCE)

pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
add_executable(decode_webp tools/decode_webp.c)
spangle_configure(decode_webp)
target_link_libraries(decode_webp PRIVATE PkgConfig::webpdemux)

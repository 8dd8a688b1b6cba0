spangle_find(cli_libraries SPANGLE_CLI
  "jansson libjansson-dev jansson"
  "libwebp libwebp-dev webp"
  "libdeflate libdeflate-dev libdeflate"
  "-lgif:gif_lib.h libgif-dev giflib")

# Embeds scenes/presets/*.json as the table that presets.h declares.
file(GLOB presets CONFIGURE_DEPENDS ${spangle_SOURCE_DIR}/scenes/presets/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets})
set(rows)
foreach(preset ${presets})
  get_filename_component(name ${preset} NAME_WLE)
  file(SIZE ${preset} size)
  file(READ ${preset} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}}, ${size}},\n")
endforeach()
file(CONFIGURE OUTPUT presets.c @ONLY
     CONTENT "#include \"presets.h\"\nconst preset presets[] = {\n@rows@{0}};\n")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(spangle_cli ${sources} ${CMAKE_CURRENT_BINARY_DIR}/presets.c)
spangle_configure(spangle_cli)
set_target_properties(spangle_cli PROPERTIES
  OUTPUT_NAME spangle RUNTIME_OUTPUT_DIRECTORY ${spangle_BINARY_DIR})
target_include_directories(spangle_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(spangle_cli PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(spangle_cli PRIVATE
  spangle_io spangle PkgConfig::cli_libraries)
if(SPANGLE_EGL)
  target_link_libraries(spangle_cli PRIVATE spangle_headless)
else()
  target_compile_definitions(spangle_cli PRIVATE WITHOUT_EGL)
endif()
spangle_use_base(spangle_cli)

find_package(PkgConfig REQUIRED)
pkg_check_modules(cli_sdl QUIET IMPORTED_TARGET sdl2>=2.26)
if(cli_sdl_FOUND)
  file(GLOB player CONFIGURE_DEPENDS play/*.c)
  target_sources(spangle_cli PRIVATE ${player})
  target_link_libraries(spangle_cli PRIVATE PkgConfig::cli_sdl)
else()
  message(WARNING "`spangle play` is left out: it needs SDL 2.26 or a later SDL 2. "
                  "Get it with `sudo apt install libsdl2-dev` or `brew install sdl2`.")
  target_compile_definitions(spangle_cli PRIVATE WITHOUT_PLAY)
endif()

# The core library: everything under src/ but io/ and headless/. It links only libc, libm and
# threads.
file(GLOB sources CONFIGURE_DEPENDS base/*.c formula/*.c anim/*.c items/*.c eval/*.c image/*.c
     tracks/*.c stage/*.c frame/*.c render_cpu/*.c render_gl/*.c scene/*.c)
file(GLOB lanes CONFIGURE_DEPENDS */*_lanes.c)

file(GLOB shader_sources CONFIGURE_DEPENDS kernel/*.h render_gl/*.glsl render_gl/bindings.h)
set(shaders ${CMAKE_CURRENT_BINARY_DIR}/generated/shaders.h)
add_custom_command(
  OUTPUT ${shaders}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=${shaders}
          -P ${spangle_SOURCE_DIR}/cmake/embed_shaders.cmake
  DEPENDS ${shader_sources} ${spangle_SOURCE_DIR}/cmake/embed_shaders.cmake
  COMMENT "Embedding shaders")

add_library(spangle ${sources} ${shaders})
add_library(spangle::spangle ALIAS spangle)
spangle_configure(spangle)
target_include_directories(spangle
  PUBLIC $<BUILD_INTERFACE:${spangle_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The inner loops are built again for each wider instruction set, and chosen at run time.
# Asking the compiler also gives the right answer when macOS builds for another processor, or two.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ stddef.h SPANGLE_X86)
if(SPANGLE_X86)
  target_compile_definitions(spangle PRIVATE SPG_SIMD_X86)
  foreach(entry ${SPANGLE_INSTRUCTION_SETS})
    string(REGEX MATCHALL "[^=,]+" flags ${entry})
    list(POP_FRONT flags set)
    list(TRANSFORM flags PREPEND -m)
    add_library(spangle_${set} OBJECT ${lanes})
    spangle_configure(spangle_${set})
    target_compile_definitions(spangle_${set} PRIVATE SPG_SIMD_X86 LANES_SET=${set})
    spangle_spell_options(options ${flags})
    target_compile_options(spangle_${set} PRIVATE ${options})
    target_sources(spangle PRIVATE $<TARGET_OBJECTS:spangle_${set}>)
  endforeach()
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  # The link optimises for size alone, so the inner loops take no part in it.
  set_source_files_properties(${lanes} PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")
else()
  # They are vectorised already, and compilers would turn their loads into slower gathers.
  spangle_spell_options(options -fno-tree-slp-vectorize)
  set_source_files_properties(${lanes} PROPERTIES COMPILE_OPTIONS ${options})
  if(NOT WIN32)
    find_package(Threads REQUIRED)
    target_link_libraries(spangle PUBLIC m PRIVATE Threads::Threads)
  endif()
endif()

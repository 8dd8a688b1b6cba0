# The language, warnings and include paths of every target in the project.
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  message(FATAL_ERROR "Spangle needs gcc or clang, for their vector types. In Visual Studio, install "
                      "\"C++ Clang tools for Windows\" and configure with -T ClangCL.")
endif()

# Sets `result` to options of gcc and clang, in the spelling of this compiler. Given bare, clang-cl
# would refuse some, and take -Wall for every warning that it has.
function(spangle_spell_options result)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

function(spangle_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL SPG_BUILDING_SHARED)
  target_include_directories(${target} PRIVATE
    ${spangle_SOURCE_DIR}/include ${spangle_SOURCE_DIR}/src)
  # Fused multiply-adds would make the picture depend on the instruction set.
  set(options -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
              -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # When gcc 12 does this to a pair of doubles, it loses their rounding to floats and back.
    list(APPEND options -fno-tree-slp-vectorize)
  endif()
  if(SPANGLE_WERROR)
    list(APPEND options -Werror)
  endif()
  spangle_spell_options(options ${options})
  target_compile_options(${target} PRIVATE ${options})
  if(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
endfunction()

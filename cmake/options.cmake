# The language, warnings and include paths of every target in the project.
function(spangle_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE
    ${spangle_SOURCE_DIR}/include ${spangle_SOURCE_DIR}/src)
  # Fused multiply-adds would make the picture depend on the instruction set.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
    -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
    $<$<BOOL:${SPANGLE_WERROR}>:-Werror>)
endfunction()

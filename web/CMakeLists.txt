# The WebAssembly modules that web/build.js embeds in the npm package.

function(spangle_add_wasm name)
  add_executable(${name} ${ARGN})
  spangle_configure(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm POSITION_INDEPENDENT_CODE OFF)
  # -O0 keeps clang from running wasm-opt by itself.
  target_link_options(${name} PRIVATE -nostartfiles -O0)
endfunction()

# A module exports the functions that the TypeScript interface in `declarations` names.
function(spangle_add_module name declarations)
  spangle_add_wasm(${name} ${ARGN} c/allocator.c c/libc.c)
  target_link_libraries(${name} PRIVATE spangle)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
  file(STRINGS ${declarations} exports REGEX "^  spg_")
  list(TRANSFORM exports REPLACE "^  ([a-z_]+).*" "--export=\\1")
  # Below 2 GiB a pointer is the same number signed or unsigned, so JavaScript need not convert it.
  # With the stack first, its overflow traps and corrupts nothing. Unless the constructors are
  # exported, every other export calls them.
  target_link_options(${name} PRIVATE
    LINKER:--no-entry,--export=__wasm_call_ctors,--export=malloc,--export=realloc,--export=free,--lto-O2,--max-memory=2147483648,--stack-first,-z,stack-size=524288
    "LINKER:$<JOIN:${exports},$<COMMA>>")
  # Across files, only a short function with one caller is inlined: LLVM credits those with 15000.
  # That is smaller, and browsers compile a function only when it is first called. Strength reduction
  # adds locals, where WebAssembly has offsets for free.
  target_link_options(${name} PRIVATE LINKER:-mllvm=-inline-threshold=-14000,-mllvm=-disable-lsr)
endfunction()

set_target_properties(spangle PROPERTIES POSITION_INDEPENDENT_CODE OFF)
spangle_add_module(core src/wasm/exports.ts c/callbacks.c)
file(GLOB csv_sources CONFIGURE_DEPENDS ../src/io/csv*.c)
spangle_add_module(csv src/wasm/csv-exports.ts ${csv_sources})
# The compiler emits calls to some of these functions only after link-time optimisation.
set_source_files_properties(c/allocator.c c/libc.c PROPERTIES COMPILE_OPTIONS -fno-lto)

spangle_add_wasm(layout c/layout.c)
target_link_options(layout PRIVATE LINKER:--entry=spg_web_layout)

spangle_add_wasm(unpack c/unpack.c)
target_compile_options(unpack PRIVATE -Os)
target_link_options(unpack PRIVATE
  LINKER:--no-entry,--export=spg_web_unpack,--strip-all,--compress-relocations)

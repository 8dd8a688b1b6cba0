# The toolchain of the browser build: plain clang and wasm-ld, with wasi-libc.
# WASI_SYSROOT names a sysroot other than Debian's and Ubuntu's.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
if(DEFINED ENV{WASI_SYSROOT})
  set(CMAKE_SYSROOT $ENV{WASI_SYSROOT})
endif()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -flto")
set(CMAKE_C_FLAGS_MINSIZEREL "-Oz -DNDEBUG" CACHE STRING "")
# Only an archiver of the compiler's own version can index its bitcode, and wasm-ld needs no index.
set(CMAKE_C_ARCHIVE_CREATE "<CMAKE_AR> qcS <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")

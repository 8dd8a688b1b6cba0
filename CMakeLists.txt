cmake_minimum_required(VERSION 3.21)
file(STRINGS include/spangle/base.h version_line REGEX "define SPG_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(spangle VERSION ${version} LANGUAGES C
        DESCRIPTION "Millions of points and sprites, animated with keyframes")

# Windows has no usual place to get other libraries from, so there the default is the core alone.
set(everything OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT WIN32)
  set(everything ON)
endif()
option(SPANGLE_TESTS "Build the tests" ${everything})
option(SPANGLE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The inner loops are built again for each of these on x86-64. Each holds those before it.
set(SPANGLE_INSTRUCTION_SETS sse4=sse4.1 avx2=avx2 avx512=avx512bw,avx512dq,avx512vl)

include(cmake/options.cmake)
add_subdirectory(src)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  add_subdirectory(web)
  return()
endif()
include(cmake/native.cmake)

if(SPANGLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

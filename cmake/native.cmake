# All that stands on the core outside the browser. A project that embeds Spangle gets none of it,
# and needs none of its libraries, unless it asks.
include(CMakeDependentOption)
option(SPANGLE_IO "Build spangle_io, which reads and writes files" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SPANGLE_CLI "Build the spangle program" ${PROJECT_IS_TOP_LEVEL}
                       SPANGLE_IO OFF)
option(SPANGLE_EXAMPLES "Build the examples whose libraries are found" ${PROJECT_IS_TOP_LEVEL})
option(SPANGLE_INSTALL "Make the install and package targets" ${PROJECT_IS_TOP_LEVEL})

add_subdirectory(src/headless)
if(SPANGLE_IO)
  add_subdirectory(src/io)
endif()
if(SPANGLE_CLI)
  add_subdirectory(cli)
endif()
if(SPANGLE_EXAMPLES)
  add_subdirectory(examples/c)
endif()
if(SPANGLE_INSTALL)
  include(${CMAKE_CURRENT_LIST_DIR}/install.cmake)
endif()

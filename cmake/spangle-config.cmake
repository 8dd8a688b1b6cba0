# find_package(spangle) gives spangle::spangle and, if it was built, spangle::io.
include(CMakeFindDependencyMacro)
if(NOT WIN32)
  find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/spangle-targets.cmake)

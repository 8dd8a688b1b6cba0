# find_package(spangle) gives spangle::spangle and, if it was built, spangle::io.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/spangle-targets.cmake)

# What `cmake --install` and `cpack` deliver. Every path is relative, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spangle)
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

if(APPLE)
  set(own_folder @loader_path)
else()
  set(own_folder $ORIGIN)
endif()

# Installs a library and its pkg-config file. `needs` are the linker flags of what it uses.
function(spangle_install_library target pc_description pc_requires needs)
  # Before 1.0, each minor version may change the ABI.
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} INSTALL_RPATH ${own_folder})
  install(TARGETS ${target} EXPORT spangle INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  if(BUILD_SHARED_LIBS)
    set(pc_libraries "-lm")
    set(pc_private_libraries "${needs}")
  else()
    set(pc_libraries "${needs} -lm")
  endif()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/spangle.pc.in ${target}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(NOT WIN32)
  set(threads -pthread)
endif()
spangle_install_library(spangle "${PROJECT_DESCRIPTION}" "" "${threads}")
install(DIRECTORY include/spangle TYPE INCLUDE)

if(SPANGLE_IO)
  # Users of the static library link its dependencies by name, and so need no pkg-config.
  get_target_property(dependencies spangle_io LINK_LIBRARIES)
  list(REMOVE_ITEM dependencies spangle -pthread)
  set(names)
  foreach(dependency ${dependencies})
    set(libraries ${dependency})
    if(TARGET ${dependency})
      get_target_property(libraries ${dependency} SPANGLE_NAMES)
    endif()
    list(APPEND names ${libraries})
  endforeach()
  if(NOT BUILD_SHARED_LIBS)
    list(TRANSFORM dependencies REPLACE ".+" "$<BUILD_INTERFACE:$<LINK_ONLY:\\0>>")
    list(TRANSFORM names REPLACE ".+" "$<INSTALL_INTERFACE:\\0>" OUTPUT_VARIABLE installed)
    set_property(TARGET spangle_io PROPERTY
                 INTERFACE_LINK_LIBRARIES spangle ${dependencies} ${installed})
  endif()
  list(JOIN names " -l" flags)
  set_target_properties(spangle_io PROPERTIES EXPORT_NAME io)
  spangle_install_library(spangle_io "Scene, image, atlas and table files for Spangle" spangle
                          "-l${flags}")
endif()

install(EXPORT spangle NAMESPACE spangle:: FILE spangle-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(spangle-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/spangle-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/spangle-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs/ TYPE DOC)
install(DIRECTORY examples/c/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples
        FILES_MATCHING PATTERN *.c)
if(SPANGLE_DROP_IN)
  install(DIRECTORY ${drop_in} DESTINATION ${CMAKE_INSTALL_DATADIR}/spangle)
endif()

if(SPANGLE_CLI)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(spangle_cli PROPERTIES INSTALL_RPATH ${own_folder}/${bin_to_lib})
  endif()
  install(TARGETS spangle_cli)
  configure_file(cli/spangle.1.in spangle.1 @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spangle.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Spangle contributors" CACHE STRING "The package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION
      "A C library and a command line that draw points and tinted sprites with OpenGL
or on the CPU, and turn scene files into pictures and video.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libegl1")
  include(CPack)
endif()

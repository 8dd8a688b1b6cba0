# spangle.c and spangle.h: the core as two files for any build. They are made from the library
# target's own list of sources, into the build folder's drop-in/.
file(GLOB tool_sources CONFIGURE_DEPENDS ${spangle_SOURCE_DIR}/tools/amalgamate/*.c)
add_executable(spangle_amalgamate ${tool_sources})
spangle_configure(spangle_amalgamate)

get_target_property(sources spangle SOURCES)
list(FILTER sources INCLUDE REGEX "\\.c$")
set(names)
foreach(source ${sources})
  file(RELATIVE_PATH name ${spangle_SOURCE_DIR}/src ${source})
  list(APPEND names ${name})
endforeach()
list(TRANSFORM SPANGLE_INSTRUCTION_SETS PREPEND -m OUTPUT_VARIABLE sets)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS
     ${spangle_SOURCE_DIR}/include/*.h ${spangle_SOURCE_DIR}/src/*.h)

set(drop_in ${spangle_BINARY_DIR}/drop-in)
file(MAKE_DIRECTORY ${drop_in})
add_custom_command(
  OUTPUT ${drop_in}/spangle.c ${drop_in}/spangle.h
  COMMAND spangle_amalgamate ${drop_in} -I${spangle_SOURCE_DIR}/include -I${spangle_SOURCE_DIR}/src
          -I${spangle_BINARY_DIR}/src/generated -I${spangle_SOURCE_DIR} ${sets} ${names}
  DEPENDS spangle_amalgamate spangle ${sources} ${headers}
  COMMENT "Joining the core into spangle.c and spangle.h")
add_custom_target(drop_in ALL DEPENDS ${drop_in}/spangle.c ${drop_in}/spangle.h)

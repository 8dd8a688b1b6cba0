if(NOT TARGET spangle_io)
  return()
endif()
if(NOT SPANGLE_SVG OR NOT SPANGLE_TEXT)
  set(left_out manual_test)
endif()
spangle_add_tests(test_support spangle_io)

if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_subdirectory(${spangle_SOURCE_DIR}/tools tools)
foreach(pair "schema;schema/scene.schema.json" "types;web/src/scene-types.ts")
  list(GET pair 0 kind)
  list(GET pair 1 file)
  # After a failure, build the target `schema`.
  add_test(NAME scene_${kind}_current
    COMMAND sh -c "\"$0\" ${kind} | diff \"$1\" -" $<TARGET_FILE:spangle_schema> ${spangle_SOURCE_DIR}/${file})
endforeach()

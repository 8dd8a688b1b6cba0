add_executable(spangle_schema schema.c)
spangle_configure(spangle_schema)

# `cmake --build build --target schema` rewrites the two committed files.
add_custom_target(schema
  COMMAND spangle_schema schema > ${spangle_SOURCE_DIR}/schema/scene.schema.json
  COMMAND spangle_schema types > ${spangle_SOURCE_DIR}/web/src/scene-types.ts)

# Joins the kernel and the GLSL around it into C strings, less comments, needless space and the
# argument `scope`.
# Run as: cmake -DSOURCE=<src folder> -DOUTPUT=<header> -P embed_shaders.cmake
set(common kernel/layout.h kernel/pipeline.h render_gl/bindings.h render_gl/dialect.glsl
           kernel/arithmetic.h kernel/color.h kernel/spot.h kernel/tone.h render_gl/spots.glsl
           render_gl/ink.glsl)
# For the vertex shaders that evaluate items.
set(kernel render_gl/scope.glsl kernel/random.h kernel/number.h kernel/timing.h kernel/keys.h
           kernel/look.h kernel/birthplace.h kernel/copies.h kernel/item.h kernel/heading.h
           kernel/place.h)
set(formulas kernel/inputs.h render_gl/formula.glsl kernel/operations.h kernel/noise.h
             kernel/formula.h)
set(evaluate kernel/evaluate.h)
set(stroke kernel/stroke.h)
set(line kernel/line.h kernel/link.h render_gl/lines.glsl)
set(ends kernel/ends.h)
# For the two stages of the program that draws trails.
set(knots kernel/knot.h render_gl/knots.glsl)
set(trail kernel/trail.h)
set(overlap kernel/overlap.h)
set(roles render_gl/evaluate.glsl render_gl/shapes.glsl render_gl/sprites.glsl render_gl/cover.glsl
          render_gl/density.glsl render_gl/links.glsl render_gl/trails.glsl)

set(header "// Made by cmake/embed_shaders.cmake.\n#pragma once\n")
foreach(shader common kernel formulas evaluate stroke line ends knots trail overlap roles)
  set(text "")
  foreach(file ${${shader}})
    file(READ ${SOURCE}/${file} content)
    string(APPEND text "${content}")
  endforeach()
  string(REGEX REPLACE "//[^\n]*|#pragma once" "" text "${text}")
  string(REGEX REPLACE " *\\\\\n *" " " text "${text}")
  string(REGEX REPLACE " *\n[ \n]*" "\n" text "${text}")
  string(REGEX REPLACE " *([,;{}=*<>&|?:^]) *" "\\1" text "${text}")
  string(REPLACE "LENT(scope)" "scope" text "${text}")
  string(REGEX REPLACE "\\(\n?(Scope )?scope,\n?" "(" text "${text}")
  string(REGEX REPLACE "\\((Scope )?scope\\)" "()" text "${text}")
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND header "static const char shader_${shader}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT} "${header}")

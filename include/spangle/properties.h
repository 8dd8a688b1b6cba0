// The one table of properties. spg_property, spg_values, the fields of scenes, the JSON Schema and
// the TypeScript types are all made from it.
//
// A row is ROW(X, constant, member of spg_values, name in scenes and JavaScript, salt, owners, the
// first and last column that it sets, rule, default, type, description). X is passed through for
// the macro that reads the row. Programs need only the first three and the description.
//
// The salt tells a property's random values from those of others. Saved scenes depend on it, so it
// never changes. A new property takes a free one from 20 to 31; anim/salt.h has the others.
#pragma once

// clang-format off
#define SPG_ITEM_PROPERTIES(ROW, X) \
    ROW(X, SPG_X, x, "x", 0, ITEMS | CAMERA | POINTER, PROPERTY_X, PROPERTY_X, POSITION, 0, "NumberValue", \
        "From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item.") \
    ROW(X, SPG_Y, y, "y", 1, ITEMS | CAMERA | POINTER, PROPERTY_Y, PROPERTY_Y, POSITION, 0, "NumberValue", \
        "From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item.") \
    ROW(X, SPG_SIZE, size, "size", 2, ITEMS, PROPERTY_SIZE, PROPERTY_SIZE, NOT_NEGATIVE, 4, "NumberValue", \
        "A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural).") \
    ROW(X, SPG_SCALE_X, scale_x, "scaleX", 3, ITEMS, PROPERTY_SCALE_X, PROPERTY_SCALE_X, NUMBER, 1, "NumberValue", \
        "Multiplies the size along this axis. A negative value flips the item. Default 1.") \
    ROW(X, SPG_SCALE_Y, scale_y, "scaleY", 4, ITEMS, PROPERTY_SCALE_Y, PROPERTY_SCALE_Y, NUMBER, 1, "NumberValue", \
        "Multiplies the size along this axis. A negative value flips the item. Default 1.") \
    ROW(X, SPG_ROTATION, rotation, "rotation", 5, ITEMS | CAMERA, PROPERTY_ROTATION, PROPERTY_ROTATION, NUMBER, 0, "NumberValue", \
        "Degrees clockwise about the anchor, after scaling. Default 0.") \
    ROW(X, SPG_ALPHA, alpha, "alpha", 6, ITEMS, PROPERTY_ALPHA, PROPERTY_ALPHA, UNIT, 1, "NumberValue", \
        "From 0 to 1 (the default); multiplies the colour's own alpha.") \
    ROW(X, SPG_FRAME, frame, "frame", 7, ITEMS, PROPERTY_FRAME, PROPERTY_FRAME, NOT_NEGATIVE, 0, "FrameValue", \
        "A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held.") \
    ROW(X, SPG_COLOR, color, "color", 8, ITEMS, PROPERTY_COLOR, PROPERTY_COLOR, COLOR, 0xffffff, "ColorValue", \
        "A shape's colour, or the tint that multiplies a sprite. Default white.") \
    ROW(X, SPG_SCALE, scale, "scale", 9, ITEMS, PROPERTY_SCALE_X, PROPERTY_SCALE_Y, NUMBER, 1, "NumberValue", \
        "Sets `scaleX` and `scaleY` alike.")

// A layer as a whole, the camera and the pointer are each kept as one item. Opacity is that item's
// alpha, zoom its scale, and so on, which lets tracks animate them like anything else.
#define SPG_LAYER_PROPERTIES(ROW, X) \
    ROW(X, SPG_OPACITY, opacity, "opacity", 10, LAYER, PROPERTY_ALPHA, PROPERTY_ALPHA, UNIT, 1, "NumberValue", \
        "The opacity of the whole layer, from 0 to 1 (the default).") \
    ROW(X, SPG_OFFSET_X, offset_x, "offsetX", 11, LAYER, PROPERTY_X, PROPERTY_X, NUMBER, 0, "NumberValue", \
        "Moves the whole layer right, in pixels.") \
    ROW(X, SPG_OFFSET_Y, offset_y, "offsetY", 12, LAYER, PROPERTY_Y, PROPERTY_Y, NUMBER, 0, "NumberValue", \
        "Moves the whole layer down, in pixels.") \
    ROW(X, SPG_ZOOM, zoom, "zoom", 13, LAYER | CAMERA, PROPERTY_SCALE_X, PROPERTY_SCALE_X, NOT_NEGATIVE, 1, "NumberValue", \
        "Magnifies about the middle of the stage. Default 1.") \
    ROW(X, SPG_ANGLE, angle, "angle", 14, LAYER, PROPERTY_ROTATION, PROPERTY_ROTATION, NUMBER, 0, "NumberValue", \
        "Turns the whole layer about the middle of the stage, in degrees clockwise.")

#define SPG_POINTER_PROPERTIES(ROW, X) \
    ROW(X, SPG_STRENGTH, strength, "strength", 15, POINTER, PROPERTY_STRENGTH, PROPERTY_STRENGTH, UNIT, 0, "NumberValue", \
        "How strongly the pointer pushes items and links to them, from 0 (the default) to 1.")
// clang-format on

#define SPG_PROPERTY_TABLE(ROW, X)                                                                 \
    SPG_ITEM_PROPERTIES(ROW, X) SPG_LAYER_PROPERTIES(ROW, X) SPG_POINTER_PROPERTIES(ROW, X)

// X(constant, name) for each property, in the order of spg_values.
#define SPG_PROPERTY_PAIR(X, constant, member, name, ...) X(constant, name)
#define SPG_PROPERTIES(X) SPG_PROPERTY_TABLE(SPG_PROPERTY_PAIR, X)

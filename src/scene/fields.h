// Every field of every description. The loader checks against these tables, and tools/schema.c
// makes the JSON Schema and the TypeScript types of them.
//
// A field is X(member, name, what the loader accepts, type, description). Types are written in the
// notation that tools/schema.c explains. The last two columns are not compiled into the library.
#pragma once

#include <spangle/properties.h>

// In the order of their enums.
#define SPG_SHAPE_NAMES "circle, glow, square, star, triangle"
#define SPG_BLEND_NAMES "normal, add, screen, multiply, density"
#define SPG_TONE_SCALE_NAMES "log, linear, sqrt"
#define SPG_FILTER_NAMES "linear, nearest"
#define SPG_FIT_NAMES "stretch, contain, cover"
#define SPG_ORIENT_NAMES "none, motion"
#define SPG_MODE_NAMES "replace, add, multiply"
#define SPG_COLOR_MAP_NAMES "viridis, magma, inferno, plasma, cividis, turbo, tableau"
#define SPG_SCALE_NAMES "linear, log, sqrt, category"
#define SPG_DIRECTION_NAMES "forward, reverse, pingpong, pingpong_reverse"

// clang-format off
#define SPG_SCENE_FIELDS(X) \
    X(schema, "$schema", TEXT, "string", "The JSON Schema that editors complete this file from.") \
    X(version, "version", WHOLE, "1", "The version of the scene format. Default 1.") \
    X(width, "width", POSITIVE, "positive", "In CSS pixels. Default 1280; on a page the canvas's size wins.") \
    X(height, "height", POSITIVE, "positive", "In CSS pixels. Default 720; on a page the canvas's size wins.") \
    X(background, "background", ANY, "Color|Background", "A colour or an image behind the layers. Default transparent.") \
    X(duration, "duration", AMOUNT, "amount", "The length of a render in milliseconds. Default: long enough for every finite track, and for one cycle of each endless one.") \
    X(seed, "seed", WHOLE, "whole", "The seed of all random values. Default 0.") \
    X(params, "params", OBJECT, "map<unknown>", "Named values, which `load` and `--set NAME=VALUE` can override. Use one as `{ param: name }`.") \
    X(images, "images", OBJECT, "map<ImageSource|Image|Param>", "Images and atlases, by the names that layers use.") \
    X(effects, "effects", OBJECT, "map<Effect|string|Param>", "Effects or their files, by the names that layers use.") \
    X(layers, "layers", TREES, "list<Layer>", "The layers, from back to front.") \
    X(camera, "camera", OBJECT, "Camera", "Pans, zooms and turns all layers.") \
    X(pointer, "pointer", OBJECT, "Pointer", "The point that layers with a `push` react to.") \
    X(labels, "labels", OBJECT, "map<number|Param>", "Named times on the stage's clock, which a `start` can give.") \
    X(compositions, "compositions", TREES, "list<Composition>", "Groups of tracks, each with a clock of its own.")

#define SPG_EFFECT_FIELDS(X) \
    X(schema, "$schema", TEXT, "string", "The JSON Schema that editors complete this file from.") \
    X(version, "version", WHOLE, "1", "The version of the scene format. Default 1.") \
    X(width, "width", POSITIVE, "positive", "Used only when the effect is loaded as a scene.") \
    X(height, "height", POSITIVE, "positive", "Used only when the effect is loaded as a scene.") \
    X(duration, "duration", AMOUNT, "amount", "The length of one play, in milliseconds. Default: until its last item has gone, or its last track has ended.") \
    X(params, "params", OBJECT, "map<unknown>", "The effect's own named values. Without any, it uses the scene's.") \
    X(images, "images", OBJECT, "map<ImageSource|Image|Param>", "Images and atlases, which are added to the stage's.") \
    X(effects, "effects", OBJECT, "map<Effect|string|Param>", "Effects or their files, by the names that its layers use.") \
    X(layers, "layers", TREES, "list<Layer>", "The layers, from back to front, in pixels around 0, 0.")

#define SPG_BACKGROUND_FIELDS(X) \
    X(color, "color", ANY, "Color", "The colour under the image. Default transparent.") \
    X(image, "image", TEXT, "string", "A name from `images`, or a file.") \
    X(fit, "fit", TEXT, "enum<cover, contain, auto, stretch>|string", "As CSS `background-size`, in px or %. Default `auto`.") \
    X(position, "position", TEXT, "string", "As CSS `background-position`, such as `right bottom`. Default `left top`.")

// These three lists come from spangle/properties.h.
#define SPG_PROPERTY_FIELD(X, constant, member, name, salt, owners, first, last, rule, initial, type, text) \
    X(member, name, ANY, type, text)
#define SPG_ITEM_FIELDS(X) SPG_ITEM_PROPERTIES(SPG_PROPERTY_FIELD, X)
#define SPG_WHOLE_FIELDS(X) SPG_LAYER_PROPERTIES(SPG_PROPERTY_FIELD, X)
#define SPG_STRENGTH_FIELD(X) SPG_POINTER_PROPERTIES(SPG_PROPERTY_FIELD, X)
#define SPG_PROPERTY_FIELDS(X) SPG_ITEM_FIELDS(X) SPG_WHOLE_FIELDS(X) SPG_STRENGTH_FIELD(X)

#define SPG_STYLE_FIELDS(X) \
    X(shape, "shape", TEXT, "enum<" SPG_SHAPE_NAMES ">", "What items look like in a layer with no image. Default `circle`.") \
    X(blend, "blend", TEXT, "enum<" SPG_BLEND_NAMES ">", "How items combine with what is behind them. Default `normal`. `density` counts the items on each pixel, and colours the count by `tone`.") \
    X(tone, "tone", OBJECT, "Tone", "The colours of a layer whose `blend` is `density`.") \
    X(filter, "filter", TEXT, "enum<" SPG_FILTER_NAMES ">", "How the image is sampled. Default `linear`; `nearest` suits pixel art.") \
    X(hidden, "hidden", FLAG, "boolean", "A hidden layer is neither drawn nor picked.") \
    X(anchor, "anchor", LIST, "Pair", "The point of an item that lies at its x, y, as fractions of the untrimmed frame. Default: the atlas's pivot, else the centre.") \
    X(view, "view", ANY, "Rect|enum<data>|FittedView|false", "The range of x and y that fills the stage, as `[left, top, right, bottom]`. It can be flipped. `data` fits it to the items. Sizes stay in pixels.") \
    X(fit, "fit", TEXT, "enum<" SPG_FIT_NAMES ">", "How `view` fills a stage of another shape. Default `stretch`.") \
    X(parallax, "parallax", NUMBER, "number", "The fraction of the camera's movement that applies to this layer. Default 1.") \
    X(wrap, "wrap", ANY, "boolean|Rect", "`true` brings items that leave the stage in at the other side. A rectangle repeats positions with exactly its size.") \
    X(orient, "orient", TEXT, "enum<" SPG_ORIENT_NAMES ">", "`motion` adds each item's direction of travel to its rotation. An item at rest faces the way that it last moved.") \
    X(stretch, "stretch", AMOUNT, "amount", "Stretches each item into a streak that reaches back to where it was this many milliseconds ago.") \
    X(trail, "trail", ANY, "Trail|boolean", "A line through where each item has been.") \
    X(links, "links", ANY, "Links|boolean", "Lines between items that are near each other, or between given ones.") \
    X(stroke, "stroke", ANY, "Stroke|boolean", "An outline on shapes, centred on their edge.") \
    X(push, "push", ANY, "Push|false", "Makes items flee or follow the pointer.")

#define SPG_DATA_FIELD(X) \
    X(data, "data", ANY, "Table", "A table with one item per row, for `column` values. A layer keeps the last one that it was given.")

#define SPG_COUNT_FIELD(X) \
    X(start, "start", ANY, "TimeValue|string", "With `effect`: when each instance plays, as a time or a label. Default: 0 in a scene, else now.") \
    X(count, "count", WHOLE, "whole", "The number of items. Default: the length of the arrays or the table; otherwise 1, or 0 for a layer that gives no position.")

#define SPG_TRACKS_FIELD(X) \
    X(tracks, "tracks", TREES, "list<Track>", "Tracks that animate it. A layer's tracks also animate items that are added later, unless they contain arrays.")

#define SPG_SETUP_FIELDS(X) \
    X(name, "name", TEXT, "string", "For `stage.layer` and for targets in compositions. It also seeds the layer's random values.") \
    X(image, "image", TEXT, "string", "A name from `images`, or a file. Items are then sprites.") \
    X(key, "key", TEXT, "string", "A column of `data`. There is one item for each distinct value, in order of first appearance.") \
    X(effect, "effect", ANY, "Effect|string", "An effect, a name from `effects`, or a file. Each item is then an instance of it, which plays once and is freed.") \
    X(repeat, "repeat", POSITIVE, "positive", "With `effect`: replays each instance at this interval in milliseconds, for ever.") \
    X(density, "density", AMOUNT, "amount", "Instead of `count`: items per million square pixels. The count follows the stage's size.")

#define SPG_ITEMS_FIELDS(X) SPG_ITEM_FIELDS(X) SPG_DATA_FIELD(X) SPG_COUNT_FIELD(X)
#define SPG_ITEM_CHANGE_FIELDS(X) SPG_ITEM_FIELDS(X) SPG_DATA_FIELD(X)
#define SPG_LAYER_CHANGE_FIELDS(X) SPG_ITEM_CHANGE_FIELDS(X) SPG_WHOLE_FIELDS(X) SPG_STYLE_FIELDS(X)
#define SPG_LAYER_FIELDS(X) SPG_SETUP_FIELDS(X) SPG_COUNT_FIELD(X) SPG_LAYER_CHANGE_FIELDS(X) SPG_TRACKS_FIELD(X)

#define SPG_CAMERA_CHANGE_FIELDS(X) \
    X(x, "x", ANY, "number", "Pans right, in pixels.") \
    X(y, "y", ANY, "number", "Pans down, in pixels.") \
    X(zoom, "zoom", ANY, "number", "Magnifies about the middle of the stage. Default 1.") \
    X(rotation, "rotation", ANY, "number", "Turns about the middle of the stage, in degrees.")
#define SPG_CAMERA_FIELDS(X) SPG_CAMERA_CHANGE_FIELDS(X) SPG_TRACKS_FIELD(X)

#define SPG_POINTER_CHANGE_FIELDS(X) \
    X(x, "x", ANY, "number", "From the stage's left, in pixels.") \
    X(y, "y", ANY, "number", "From the stage's top, in pixels.") \
    SPG_STRENGTH_FIELD(X)
#define SPG_POINTER_FIELDS(X) SPG_POINTER_CHANGE_FIELDS(X) SPG_TRACKS_FIELD(X)

// Layers, items, the camera and the pointer each take a part of these.
#define SPG_TARGET_FIELDS(X) \
    SPG_PROPERTY_FIELDS(X) SPG_DATA_FIELD(X) SPG_COUNT_FIELD(X) SPG_STYLE_FIELDS(X) \
    SPG_SETUP_FIELDS(X) SPG_TRACKS_FIELD(X)

#define SPG_VIEW_FIELDS(X) \
    X(padding, "padding", AMOUNT, "amount", "Room on each side, as a fraction of the items' extent. Default 0.05.") \
    X(flip_x, "flipX", FLAG, "boolean", "x grows to the left.") \
    X(flip_y, "flipY", FLAG, "boolean", "y grows upwards, as in charts and maps.")

#define SPG_TONE_FIELDS(X) \
    X(range, "range", RANGE, "Range", "The colours for counts from 0 to `max`, or the name of a colour map. Default `viridis`.") \
    X(scale, "scale", TEXT, "enum<" SPG_TONE_SCALE_NAMES ">", "How counts are spread over the range. Default `log`.") \
    X(max, "max", POSITIVE, "positive", "The count that gets the last colour. Default: that of the densest pixel in view.")

#define SPG_PUSH_FIELDS(X) \
    X(radius, "radius", AMOUNT, "amount", "Items within this many pixels of the pointer move. Default 100.") \
    X(distance, "distance", NUMBER, "number", "How many pixels they move away at most. A negative distance attracts them. Default 40.")

#define SPG_TRAIL_FIELDS(X) \
    X(duration, "duration", AMOUNT, "amount", "How far back it reaches, in milliseconds. Default 300.") \
    X(width, "width", AMOUNT, "amount", "In pixels. Default: the item's size.") \
    X(taper, "taper", FLAG, "boolean", "It narrows to a point at its tail. Default true.") \
    X(fade, "fade", FLAG, "boolean", "It fades out towards its tail. Default true.")

#define SPG_STROKE_FIELDS(X) \
    X(width, "width", AMOUNT, "amount", "In pixels. Default 1.") \
    X(color, "color", ANY, "Color", "Default black.")

#define SPG_LINKS_FIELDS(X) \
    X(distance, "distance", AMOUNT, "amount", "Items nearer than this many pixels are linked. The links fade as the items move apart. Default 100, or 0 with `pointer`.") \
    X(pointer, "pointer", AMOUNT, "amount", "The same for lines to the pointer. Default 0.") \
    X(from, "from", ANY, "NumberValue", "In place of `distance`: for each line, the index of the item where it starts.") \
    X(to, "to", ANY, "NumberValue", "The index of the item where it ends.") \
    X(width, "width", ANY, "NumberValue", "In pixels; one number for links by distance. Default 1.") \
    X(color, "color", ANY, "ColorValue", "One colour for links by distance. Default: the mean of the two items' colours.") \
    X(count, "count", WHOLE, "whole", "The number of lines by index. Default: the length of the arrays or the table.") \
    X(data, "data", ANY, "Table", "A table with one line per row, for `column` values.")

#define SPG_CYCLE_FIELDS(X) \
    X(loop, "loop", LOOP, "boolean|positive", "`true` for ever, or a number of cycles, which may be fractional. Default 1.") \
    X(yoyo, "yoyo", FLAG, "boolean", "Every second cycle runs backwards.")

#define SPG_TRACK_FIELDS(X) \
    X(keys, "keys", OBJECT, "Keys", "Keyframes: for each property, a list of `[time, value]` or `[time, value, ease]`.") \
    X(time, "time", OBJECT, "Column", "Turns each row of the table into a keyframe at this time. `keys` then names a column for each property. The layer needs a `key`.") \
    X(to, "to", OBJECT, "Properties", "A tween, instead of `keys`: each property moves from its current value to the one given.") \
    X(formula, "formula", OBJECT, "Formulas", "In place of `keys`: for each property, an expression such as `x + 9 * sin(tau * u)`.") \
    X(let, "let", OBJECT, "Let", "Variables for its formulas. `track.set` changes those that are numbers.") \
    X(path, "path", TEXT, "string", "SVG path data, which x and y follow at a constant speed unless `ease` varies it. With `mode: add` it is relative to the item's position.") \
    X(arc, "arc", ANY, "NumberValue", "Curves a tween of x and y. Half way along, the item is to the left of the straight line by this fraction of the distance.") \
    X(duration, "duration", ANY, "TimeValue", "The length of one cycle, in milliseconds. It does not stretch keyframes. Default: the last keyframe's time, 300 for `to`, or 1000 for a formula or a path.") \
    SPG_CYCLE_FIELDS(X) \
    X(start, "start", ANY, "TimeValue|string", "A time or a label on its composition's clock. Default: 0 in a scene, now in `animate`.") \
    X(delay, "delay", ANY, "TimeValue", "Added to `start`. `spread` and `distance` stagger the items.") \
    X(speed, "speed", ANY, "TimeValue", "The playback rate, above 0. Default 1.") \
    X(ease, "ease", EASE, "Ease", "The easing of a tween, or of keyframes that have none of their own. Default `linear`.") \
    X(mode, "mode", TEXT, "enum<" SPG_MODE_NAMES ">", "How it combines with the base value and with other tracks. Default `replace`.") \
    X(rest, "rest", AMOUNT, "amount", "A pause between cycles, in milliseconds.") \
    X(animation, "animation", TEXT, "string", "Plays this animation of the layer's image, stretched to `duration` if that is given.") \
    X(launch, "launch", OBJECT, "Launch", "A ballistic throw, which restarts in each cycle and is added to x and y.") \
    X(source, "source", ANY, "string|js<{ get(): unknown }>", "Emits the items from something that moves: a layer's name, `pointer`, or items. Its position at the start of an item's cycle is added to the item's x and y. If it has several items, they take turns.") \
    X(inherit, "inherit", NUMBER, "number", "The fraction of the source's velocity that is added to the launch. Default 0.") \
    X(full_speed, "fullSpeed", AMOUNT, "amount", "Below this speed, in units per second, the source emits fewer particles, and at rest it emits none.") \
    X(transient, "transient", FLAG, "boolean", "Its items exist only while it runs.") \
    X(fresh, "fresh", FLAG, "boolean", "Random values and picks are drawn again in each cycle, so that an emitter does not repeat itself.") \
    X(prewarm, "prewarm", FLAG, "boolean", "Starts an emitter with all of its particles already in flight.") \
    X(stop, "stop", TIME, "number|string", "A time or a label from which no new cycle begins.") \
    SPG_DATA_FIELD(X)

#define SPG_CHILD_FIELDS(X) \
    X(target, "target", TEXT, "enum<camera, pointer>|string", "A layer's name, `camera` or `pointer`.") \
    SPG_TRACK_FIELDS(X)

#define SPG_UPDATE_FIELDS(X) \
    X(data, "data", ANY, "Table", "The layer's new table.") \
    X(duration, "duration", AMOUNT, "amount", "In milliseconds. Default 300.") \
    X(ease, "ease", EASE, "Ease", "Default `linear`.") \
    X(delay, "delay", ANY, "TimeValue", "The delay before each item moves. A column is read from the new table.") \
    X(enter, "enter", OBJECT, "ItemProperties", "The values that new items start from. Default `{ alpha: 0 }`.") \
    X(exit, "exit", OBJECT, "ItemProperties", "The values that departing items tween to before they are freed. Default `{ alpha: 0 }`.")

#define SPG_LAUNCH_FIELDS(X) \
    X(angle, "angle", ANY, "NumberValue", "In degrees: 0 is to the right, -90 is up.") \
    X(speed, "speed", ANY, "NumberValue", "In units of x and y per second.") \
    X(gravity, "gravity", ANY, "NumberValue", "In units per second squared, towards greater y.") \
    X(drag, "drag", ANY, "NumberValue", "Air resistance. Without gravity, speed falls as exp(-drag * seconds).")

#define SPG_COMPOSITION_FIELDS(X) \
    X(name, "name", TEXT, "string", "The name that `stage.composition` finds it by.") \
    X(start, "start", TIME, "number|string", "A time or a label on its parent's clock. Default: 0 in a scene, now in `compose`.") \
    X(duration, "duration", POSITIVE, "positive", "One cycle, in milliseconds. Default: long enough for all its children.") \
    SPG_CYCLE_FIELDS(X) \
    X(speed, "speed", POSITIVE, "positive", "Default 1.") \
    X(paused, "paused", FLAG, "boolean", "Its clock does not run until it is played.") \
    X(labels, "labels", OBJECT, "map<number|Param>", "Named times on its clock, which a child's `start` can give.") \
    X(children, "children", TREES, "list<ChildTrack|Composition>", "Tracks, each with a `target`, and other compositions.")

// The forms of a value. Each is known by its first field.
#define SPG_ID_FIELD(X) \
    X(id, "id", KEY, "string|whole", "Random values and picks with the same id use the same random number.")

#define SPG_RESAMPLE_FIELD(X) \
    X(resample, "resample", FLAG, "boolean", "Repeats or skips elements to give one for each item, so that sets of unequal size morph.")

#define SPG_RANDOM_FIELDS(X) \
    X(head, "random", LIST, "[Scalar,Scalar]", "Uniform between these two, and the same on every platform.") \
    SPG_ID_FIELD(X)

#define SPG_PICK_FIELDS(X) \
    X(head, "pick", LIST, "list<Scalar>|Numbers", "One of these, at random.") \
    SPG_ID_FIELD(X)

#define SPG_SPREAD_FIELDS(X) \
    X(head, "spread", LIST, "[Scalar,Scalar]", "Evenly from the first item to the last.")

#define SPG_DISTANCE_FIELDS(X) \
    X(head, "distance", LIST, "Pair", "The point, in the layer's x and y, from which items are measured.") \
    X(range, "range", LIST, "Pair", "The value at that point, and at the farthest item.")

#define SPG_PACKED_FIELDS(X) \
    X(head, "packed", PACKED, "whole|list<whole>|js<Uint32Array>", "Colours as `packColor` makes them.")

#define SPG_ARRAY_FIELDS(X) \
    X(head, "array", LIST, "list<Scalar|null>|Numbers", "Elements, of which each item takes one.") \
    X(offset, "offset", WHOLE, "whole", "The first item's element. Default 0.") \
    X(stride, "stride", WHOLE, "whole", "Elements from one item to the next, for interleaved data. Default 1.") \
    SPG_RESAMPLE_FIELD(X)

#define SPG_COLUMN_FIELDS(X) \
    X(head, "column", TEXT, "string", "A column of `data`, in any letter case. An empty cell hides its item.") \
    X(domain, "domain", LIST, "list<Scalar>", "The cells that `range` stands for: two numbers or dates, one for each of `range`, or texts. Default: the column's extent, or its texts as they first appear.") \
    X(range, "range", RANGE, "Range", "Numbers in the column map to it, clamped; texts take its values in turn.") \
    X(scale, "scale", TEXT, "enum<" SPG_SCALE_NAMES ">", "How cells are spaced: `category` is for numbers that are labels. Default `linear`, or `category` for texts that give colours or frames.") \
    X(decimal, "decimal", TEXT, "enum<point, comma>", "The decimal mark, for a column whose cells, such as `1.234`, do not show it.") \
    X(day_first, "dayFirst", FLAG, "boolean", "Whether `01/02/2024` is in February, for a column whose cells do not show it.") \
    SPG_RESAMPLE_FIELD(X)

#define SPG_FORMULA_FIELDS(X) \
    X(head, "formula", TEXT, "string", "An expression, such as `width * i / n`.") \
    X(let, "let", OBJECT, "Let", "Variables that only this formula can use.") \
    X(range, "range", RANGE, "Range", "Numbers or colours, onto which a result from 0 to 1 is mapped.")

#define SPG_SAMPLE_FIELDS(X) \
    X(head, "sample", TEXT, "string", "An image whose opaque pixels give `x`, `y` or `color`, spread over however many items there are.") \
    X(frame, "frame", KEY, "string|whole", "The frame to sample. Default: the first.") \
    X(range, "range", LIST, "Pair", "Where the image's two edges go. Default: 0 and its size.") \
    X(center, "center", NUMBER, "number", "In place of `range`: where the image's middle goes.")

#define SPG_PIXELS_FIELDS(X) \
    X(data, "data", BYTES, "js<Uint8Array | Uint8ClampedArray>|list<whole>", "R, G, B and A of each pixel, top row first.") \
    X(width, "width", WHOLE, "whole", "In pixels.") \
    X(height, "height", WHOLE, "whole", "In pixels.") \
    X(premultiplied, "premultiplied", FLAG, "boolean", "Default: straight alpha, as in ImageData.") \
    X(durations, "durations", LIST, "Numbers", "For an animation: the milliseconds of each frame. `data` then holds one frame after another.") \
    X(resolution, "resolution", POSITIVE, "positive", "Image pixels per stage pixel. Default 1.")

#define SPG_IMAGE_FIELDS(X) \
    X(image, "image", FILE, "ImageSource", "The picture. With `atlas`, it replaces the first page that the atlas names.") \
    X(atlas, "atlas", FILE, "string|js<object>|map<unknown>", "A TexturePacker (hash or array), Phaser multi-atlas or Aseprite JSON file, or its content; or a Starling XML file.") \
    X(text, "text", KEY, "string|whole", "In place of `image`: text to draw, each line centred. It is never markup.") \
    X(font, "font", TEXT, "string", "For `text`: as CSS `font`, with a size in px, pt or rem. Default `bold 96px sans-serif`.") \
    X(color, "color", ANY, "Color", "For `text`. Default white, which a layer's `color` then tints.") \
    X(line_height, "lineHeight", POSITIVE, "positive", "For `text`: from one baseline to the next, in heights of the font. Default 1.") \
    X(resolution, "resolution", POSITIVE, "positive", "For `text` and SVG: the pixels drawn for each CSS pixel. Default 2, or more for an SVG under 256 pixels.") \
    X(grid, "grid", OBJECT, "Grid", "Cuts `image` into equal frames, numbered along each row.") \
    X(scale, "scale", POSITIVE, "positive", "Image pixels per stage pixel. Default: the atlas's, else 2 for `@2x` in the file's name and so on, else 1.") \
    X(animations, "animations", OBJECT, "map<ImageAnimation>", "Animations beside the atlas's own and `all`, which plays every frame.")

#define SPG_GRID_FIELDS(X) \
    X(width, "width", WHOLE, "whole", "The width of a frame, in pixels. Default: the image's width divided among `columns`.") \
    X(height, "height", WHOLE, "whole", "The height of a frame, in pixels. Default: the image's height divided among `rows`.") \
    X(columns, "columns", WHOLE, "whole", "Default: as many as fit.") \
    X(rows, "rows", WHOLE, "whole", "Default: as many as fit.") \
    X(margin, "margin", WHOLE, "whole", "Pixels around the whole grid.") \
    X(spacing, "spacing", WHOLE, "whole", "Pixels between frames.") \
    X(count, "count", WHOLE, "whole", "The number of frames, if the last row is not full.")

#define SPG_FLIPBOOK_FIELDS(X) \
    X(frames, "frames", LIST, "list<string|whole>", "Names or numbers of frames.") \
    X(prefix, "prefix", TEXT, "string", "In place of `frames`: those whose names begin so, in the order of the number that follows.") \
    X(from, "from", WHOLE, "whole", "In place of `frames`: the number of the first. Default 0.") \
    X(to, "to", WHOLE, "whole", "The number of the last. Default: the image's last.") \
    X(direction, "direction", TEXT, "enum<" SPG_DIRECTION_NAMES ">", "Default `forward`.") \
    X(fps, "fps", POSITIVE, "positive", "Frames per second. Default: the atlas's durations, else 10.")
// clang-format on

// F(constant, name of its struct, fields). The forms of a value come first.
#define SPG_FORMS(F)                                                                               \
    F(RANDOM, random, SPG_RANDOM_FIELDS)                                                           \
    F(PICK, pick, SPG_PICK_FIELDS)                                                                 \
    F(SPREAD, spread, SPG_SPREAD_FIELDS)                                                           \
    F(DISTANCE, distance, SPG_DISTANCE_FIELDS)                                                     \
    F(PACKED, packed, SPG_PACKED_FIELDS)                                                           \
    F(ARRAY, array, SPG_ARRAY_FIELDS)                                                              \
    F(COLUMN, column, SPG_COLUMN_FIELDS)                                                           \
    F(FORMULA, formula, SPG_FORMULA_FIELDS)                                                        \
    F(SAMPLE, sample, SPG_SAMPLE_FIELDS)                                                           \
    F(SCENE, scene, SPG_SCENE_FIELDS)                                                              \
    F(EFFECT, effect, SPG_EFFECT_FIELDS)                                                           \
    F(BACKGROUND, background, SPG_BACKGROUND_FIELDS)                                               \
    F(TARGET, target, SPG_TARGET_FIELDS)                                                           \
    F(VIEW, view, SPG_VIEW_FIELDS)                                                                 \
    F(TONE, tone, SPG_TONE_FIELDS)                                                                 \
    F(TRAIL, trail, SPG_TRAIL_FIELDS)                                                              \
    F(STROKE, stroke, SPG_STROKE_FIELDS)                                                           \
    F(LINKS, links, SPG_LINKS_FIELDS)                                                              \
    F(PUSH, push, SPG_PUSH_FIELDS)                                                                 \
    F(TRACK, track, SPG_CHILD_FIELDS)                                                              \
    F(UPDATE, update, SPG_UPDATE_FIELDS)                                                           \
    F(LAUNCH, launch, SPG_LAUNCH_FIELDS)                                                           \
    F(COMPOSITION, composition, SPG_COMPOSITION_FIELDS)                                            \
    F(PIXELS, pixels, SPG_PIXELS_FIELDS)                                                           \
    F(IMAGE, image, SPG_IMAGE_FIELDS)                                                              \
    F(GRID, grid, SPG_GRID_FIELDS)                                                                 \
    F(FLIPBOOK, flipbook, SPG_FLIPBOOK_FIELDS)

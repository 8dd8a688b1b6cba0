// Generated from src/scene/fields.h by tools/schema.c.

/** A stage's whole content. */
export interface Scene {
  /** The JSON Schema that editors complete this file from. */
  $schema?: string | Param;
  /** The version of the scene format. Default 1. */
  version?: 1 | Param;
  /** In CSS pixels. Default 1280; on a page the canvas's size wins. */
  width?: number | Param;
  /** In CSS pixels. Default 720; on a page the canvas's size wins. */
  height?: number | Param;
  /** A colour or an image behind the layers. Default transparent. */
  background?: Color | Background | Param;
  /** The length of a render in milliseconds. Default: long enough for every finite track, and for one cycle of each endless one. */
  duration?: number | Param;
  /** The seed of all random values. Default 0. */
  seed?: number | Param;
  /** Named values, which `load` and `--set NAME=VALUE` can override. Use one as `{ param: name }`. */
  params?: Readonly<Record<string, unknown>> | Param;
  /** Images and atlases, by the names that layers use. */
  images?: Readonly<Record<string, ImageSource | Image | Param>> | Param;
  /** Effects or their files, by the names that layers use. */
  effects?: Readonly<Record<string, Effect | string | Param>> | Param;
  /** The layers, from back to front. */
  layers?: readonly (Layer)[];
  /** Pans, zooms and turns all layers. */
  camera?: Camera | Param;
  /** The point that layers with a `push` react to. */
  pointer?: Pointer | Param;
  /** Named times on the stage's clock, which a `start` can give. */
  labels?: Readonly<Record<string, number | Param>> | Param;
  /** Groups of tracks, each with a clock of its own. */
  compositions?: readonly (Composition)[];
}

/** A scene with no background, around 0, 0, of which a layer plays copies. */
export interface Effect {
  /** The JSON Schema that editors complete this file from. */
  $schema?: string | Param;
  /** The version of the scene format. Default 1. */
  version?: 1 | Param;
  /** Used only when the effect is loaded as a scene. */
  width?: number | Param;
  /** Used only when the effect is loaded as a scene. */
  height?: number | Param;
  /** The length of one play, in milliseconds. Default: until its last item has gone, or its last track has ended. */
  duration?: number | Param;
  /** The effect's own named values. Without any, it uses the scene's. */
  params?: Readonly<Record<string, unknown>> | Param;
  /** Images and atlases, which are added to the stage's. */
  images?: Readonly<Record<string, ImageSource | Image | Param>> | Param;
  /** Effects or their files, by the names that its layers use. */
  effects?: Readonly<Record<string, Effect | string | Param>> | Param;
  /** The layers, from back to front, in pixels around 0, 0. */
  layers?: readonly (Layer)[];
}

/** An image behind the layers, placed as in CSS. */
export interface Background {
  /** The colour under the image. Default transparent. */
  color?: Color | Param;
  /** A name from `images`, or a file. */
  image?: string | Param;
  /** As CSS `background-size`, in px or %. Default `auto`. */
  fit?: 'cover' | 'contain' | 'auto' | 'stretch' | (string & {}) | Param;
  /** As CSS `background-position`, such as `right bottom`. Default `left top`. */
  position?: string | Param;
}

/** Ordered items of one shape or one image. */
export interface Layer {
  /** For `stage.layer` and for targets in compositions. It also seeds the layer's random values. */
  name?: string | Param;
  /** A name from `images`, or a file. Items are then sprites. */
  image?: string | Param;
  /** A column of `data`. There is one item for each distinct value, in order of first appearance. */
  key?: string | Param;
  /** An effect, a name from `effects`, or a file. Each item is then an instance of it, which plays once and is freed. */
  effect?: Effect | string | Param;
  /** With `effect`: replays each instance at this interval in milliseconds, for ever. */
  repeat?: number | Param;
  /** Instead of `count`: items per million square pixels. The count follows the stage's size. */
  density?: number | Param;
  /** With `effect`: when each instance plays, as a time or a label. Default: 0 in a scene, else now. */
  start?: TimeValue | string | Param;
  /** The number of items. Default: the length of the arrays or the table; otherwise 1, or 0 for a layer that gives no position. */
  count?: number | Param;
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: FrameValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: ColorValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: NumberValue | Param;
  /** A table with one item per row, for `column` values. A layer keeps the last one that it was given. */
  data?: Table | Param;
  /** The opacity of the whole layer, from 0 to 1 (the default). */
  opacity?: NumberValue | Param;
  /** Moves the whole layer right, in pixels. */
  offsetX?: NumberValue | Param;
  /** Moves the whole layer down, in pixels. */
  offsetY?: NumberValue | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: NumberValue | Param;
  /** Turns the whole layer about the middle of the stage, in degrees clockwise. */
  angle?: NumberValue | Param;
  /** What items look like in a layer with no image. Default `circle`. */
  shape?: 'circle' | 'glow' | 'square' | 'star' | 'triangle' | Param;
  /** How items combine with what is behind them. Default `normal`. `density` counts the items on each pixel, and colours the count by `tone`. */
  blend?: 'normal' | 'add' | 'screen' | 'multiply' | 'density' | Param;
  /** The colours of a layer whose `blend` is `density`. */
  tone?: Tone | Param;
  /** How the image is sampled. Default `linear`; `nearest` suits pixel art. */
  filter?: 'linear' | 'nearest' | Param;
  /** A hidden layer is neither drawn nor picked. */
  hidden?: boolean | Param;
  /** The point of an item that lies at its x, y, as fractions of the untrimmed frame. Default: the atlas's pivot, else the centre. */
  anchor?: Pair | Param;
  /** The range of x and y that fills the stage, as `[left, top, right, bottom]`. It can be flipped. `data` fits it to the items. Sizes stay in pixels. */
  view?: Rect | 'data' | FittedView | false | Param;
  /** How `view` fills a stage of another shape. Default `stretch`. */
  fit?: 'stretch' | 'contain' | 'cover' | Param;
  /** The fraction of the camera's movement that applies to this layer. Default 1. */
  parallax?: number | Param;
  /** `true` brings items that leave the stage in at the other side. A rectangle repeats positions with exactly its size. */
  wrap?: boolean | Rect | Param;
  /** `motion` adds each item's direction of travel to its rotation. An item at rest faces the way that it last moved. */
  orient?: 'none' | 'motion' | Param;
  /** Stretches each item into a streak that reaches back to where it was this many milliseconds ago. */
  stretch?: number | Param;
  /** A line through where each item has been. */
  trail?: Trail | boolean | Param;
  /** Lines between items that are near each other, or between given ones. */
  links?: Links | boolean | Param;
  /** An outline on shapes, centred on their edge. */
  stroke?: Stroke | boolean | Param;
  /** Makes items flee or follow the pointer. */
  push?: Push | false | Param;
  /** Tracks that animate it. A layer's tracks also animate items that are added later, unless they contain arrays. */
  tracks?: readonly (Track)[];
}

/** What can be set on a layer. */
export interface LayerChange {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: FrameValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: ColorValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: NumberValue | Param;
  /** A table with one item per row, for `column` values. A layer keeps the last one that it was given. */
  data?: Table | Param;
  /** The opacity of the whole layer, from 0 to 1 (the default). */
  opacity?: NumberValue | Param;
  /** Moves the whole layer right, in pixels. */
  offsetX?: NumberValue | Param;
  /** Moves the whole layer down, in pixels. */
  offsetY?: NumberValue | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: NumberValue | Param;
  /** Turns the whole layer about the middle of the stage, in degrees clockwise. */
  angle?: NumberValue | Param;
  /** What items look like in a layer with no image. Default `circle`. */
  shape?: 'circle' | 'glow' | 'square' | 'star' | 'triangle' | Param;
  /** How items combine with what is behind them. Default `normal`. `density` counts the items on each pixel, and colours the count by `tone`. */
  blend?: 'normal' | 'add' | 'screen' | 'multiply' | 'density' | Param;
  /** The colours of a layer whose `blend` is `density`. */
  tone?: Tone | Param;
  /** How the image is sampled. Default `linear`; `nearest` suits pixel art. */
  filter?: 'linear' | 'nearest' | Param;
  /** A hidden layer is neither drawn nor picked. */
  hidden?: boolean | Param;
  /** The point of an item that lies at its x, y, as fractions of the untrimmed frame. Default: the atlas's pivot, else the centre. */
  anchor?: Pair | Param;
  /** The range of x and y that fills the stage, as `[left, top, right, bottom]`. It can be flipped. `data` fits it to the items. Sizes stay in pixels. */
  view?: Rect | 'data' | FittedView | false | Param;
  /** How `view` fills a stage of another shape. Default `stretch`. */
  fit?: 'stretch' | 'contain' | 'cover' | Param;
  /** The fraction of the camera's movement that applies to this layer. Default 1. */
  parallax?: number | Param;
  /** `true` brings items that leave the stage in at the other side. A rectangle repeats positions with exactly its size. */
  wrap?: boolean | Rect | Param;
  /** `motion` adds each item's direction of travel to its rotation. An item at rest faces the way that it last moved. */
  orient?: 'none' | 'motion' | Param;
  /** Stretches each item into a streak that reaches back to where it was this many milliseconds ago. */
  stretch?: number | Param;
  /** A line through where each item has been. */
  trail?: Trail | boolean | Param;
  /** Lines between items that are near each other, or between given ones. */
  links?: Links | boolean | Param;
  /** An outline on shapes, centred on their edge. */
  stroke?: Stroke | boolean | Param;
  /** Makes items flee or follow the pointer. */
  push?: Push | false | Param;
}

/** Items to add to a layer. */
export interface NewItems {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: FrameValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: ColorValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: NumberValue | Param;
  /** A table with one item per row, for `column` values. A layer keeps the last one that it was given. */
  data?: Table | Param;
  /** With `effect`: when each instance plays, as a time or a label. Default: 0 in a scene, else now. */
  start?: TimeValue | string | Param;
  /** The number of items. Default: the length of the arrays or the table; otherwise 1, or 0 for a layer that gives no position. */
  count?: number | Param;
}

/** What can be set on items. */
export interface ItemChange {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: FrameValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: ColorValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: NumberValue | Param;
  /** A table with one item per row, for `column` values. A layer keeps the last one that it was given. */
  data?: Table | Param;
}

/** A view that fits the items. */
export interface FittedView {
  /** Room on each side, as a fraction of the items' extent. Default 0.05. */
  padding?: number | Param;
  /** x grows to the left. */
  flipX?: boolean | Param;
  /** y grows upwards, as in charts and maps. */
  flipY?: boolean | Param;
}

/** How a density layer colours the ink that it counts. */
export interface Tone {
  /** The colours for counts from 0 to `max`, or the name of a colour map. Default `viridis`. */
  range?: Range | Param;
  /** How counts are spread over the range. Default `log`. */
  scale?: 'log' | 'linear' | 'sqrt' | Param;
  /** The count that gets the last colour. Default: that of the densest pixel in view. */
  max?: number | Param;
}

/** A line through where each item has been. */
export interface Trail {
  /** How far back it reaches, in milliseconds. Default 300. */
  duration?: number | Param;
  /** In pixels. Default: the item's size. */
  width?: number | Param;
  /** It narrows to a point at its tail. Default true. */
  taper?: boolean | Param;
  /** It fades out towards its tail. Default true. */
  fade?: boolean | Param;
}

/** An outline on shapes. */
export interface Stroke {
  /** In pixels. Default 1. */
  width?: number | Param;
  /** Default black. */
  color?: Color | Param;
}

/** Lines between items. */
export interface Links {
  /** Items nearer than this many pixels are linked. The links fade as the items move apart. Default 100, or 0 with `pointer`. */
  distance?: number | Param;
  /** The same for lines to the pointer. Default 0. */
  pointer?: number | Param;
  /** In place of `distance`: for each line, the index of the item where it starts. */
  from?: NumberValue | Param;
  /** The index of the item where it ends. */
  to?: NumberValue | Param;
  /** In pixels; one number for links by distance. Default 1. */
  width?: NumberValue | Param;
  /** One colour for links by distance. Default: the mean of the two items' colours. */
  color?: ColorValue | Param;
  /** The number of lines by index. Default: the length of the arrays or the table. */
  count?: number | Param;
  /** A table with one line per row, for `column` values. */
  data?: Table | Param;
}

/** How items react to the pointer. */
export interface Push {
  /** Items within this many pixels of the pointer move. Default 100. */
  radius?: number | Param;
  /** How many pixels they move away at most. A negative distance attracts them. Default 40. */
  distance?: number | Param;
}

/** Pans, zooms and turns all layers. */
export interface Camera {
  /** Pans right, in pixels. */
  x?: number | Param;
  /** Pans down, in pixels. */
  y?: number | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: number | Param;
  /** Turns about the middle of the stage, in degrees. */
  rotation?: number | Param;
  /** Tracks that animate it. A layer's tracks also animate items that are added later, unless they contain arrays. */
  tracks?: readonly (Track)[];
}

/** What can be set on the camera. */
export interface CameraChange {
  /** Pans right, in pixels. */
  x?: number | Param;
  /** Pans down, in pixels. */
  y?: number | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: number | Param;
  /** Turns about the middle of the stage, in degrees. */
  rotation?: number | Param;
}

/** The point that layers with a `push` react to. */
export interface Pointer {
  /** From the stage's left, in pixels. */
  x?: number | Param;
  /** From the stage's top, in pixels. */
  y?: number | Param;
  /** How strongly the pointer pushes items and links to them, from 0 (the default) to 1. */
  strength?: NumberValue | Param;
  /** Tracks that animate it. A layer's tracks also animate items that are added later, unless they contain arrays. */
  tracks?: readonly (Track)[];
}

/** What can be set on the pointer. */
export interface PointerChange {
  /** From the stage's left, in pixels. */
  x?: number | Param;
  /** From the stage's top, in pixels. */
  y?: number | Param;
  /** How strongly the pointer pushes items and links to them, from 0 (the default) to 1. */
  strength?: NumberValue | Param;
}

/** Keyframes for properties of a target, with timing. */
export interface Track {
  /** Keyframes: for each property, a list of `[time, value]` or `[time, value, ease]`. */
  keys?: Keys | Param;
  /** Turns each row of the table into a keyframe at this time. `keys` then names a column for each property. The layer needs a `key`. */
  time?: Column | Param;
  /** A tween, instead of `keys`: each property moves from its current value to the one given. */
  to?: Properties | Param;
  /** In place of `keys`: for each property, an expression such as `x + 9 * sin(tau * u)`. */
  formula?: Formulas | Param;
  /** Variables for its formulas. `track.set` changes those that are numbers. */
  let?: Let | Param;
  /** SVG path data, which x and y follow at a constant speed unless `ease` varies it. With `mode: add` it is relative to the item's position. */
  path?: string | Param;
  /** Curves a tween of x and y. Half way along, the item is to the left of the straight line by this fraction of the distance. */
  arc?: NumberValue | Param;
  /** The length of one cycle, in milliseconds. It does not stretch keyframes. Default: the last keyframe's time, 300 for `to`, or 1000 for a formula or a path. */
  duration?: TimeValue | Param;
  /** `true` for ever, or a number of cycles, which may be fractional. Default 1. */
  loop?: boolean | number | Param;
  /** Every second cycle runs backwards. */
  yoyo?: boolean | Param;
  /** A time or a label on its composition's clock. Default: 0 in a scene, now in `animate`. */
  start?: TimeValue | string | Param;
  /** Added to `start`. `spread` and `distance` stagger the items. */
  delay?: TimeValue | Param;
  /** The playback rate, above 0. Default 1. */
  speed?: TimeValue | Param;
  /** The easing of a tween, or of keyframes that have none of their own. Default `linear`. */
  ease?: Ease | Param;
  /** How it combines with the base value and with other tracks. Default `replace`. */
  mode?: 'replace' | 'add' | 'multiply' | Param;
  /** A pause between cycles, in milliseconds. */
  rest?: number | Param;
  /** Plays this animation of the layer's image, stretched to `duration` if that is given. */
  animation?: string | Param;
  /** A ballistic throw, which restarts in each cycle and is added to x and y. */
  launch?: Launch | Param;
  /** Emits the items from something that moves: a layer's name, `pointer`, or items. Its position at the start of an item's cycle is added to the item's x and y. If it has several items, they take turns. */
  source?: string | { get(): unknown } | Param;
  /** The fraction of the source's velocity that is added to the launch. Default 0. */
  inherit?: number | Param;
  /** Below this speed, in units per second, the source emits fewer particles, and at rest it emits none. */
  fullSpeed?: number | Param;
  /** Its items exist only while it runs. */
  transient?: boolean | Param;
  /** Random values and picks are drawn again in each cycle, so that an emitter does not repeat itself. */
  fresh?: boolean | Param;
  /** Starts an emitter with all of its particles already in flight. */
  prewarm?: boolean | Param;
  /** A time or a label from which no new cycle begins. */
  stop?: number | string | Param;
  /** A table with one item per row, for `column` values. A layer keeps the last one that it was given. */
  data?: Table | Param;
}

/** A track in a composition. */
export interface ChildTrack {
  /** A layer's name, `camera` or `pointer`. */
  target: 'camera' | 'pointer' | (string & {}) | Param;
  /** Keyframes: for each property, a list of `[time, value]` or `[time, value, ease]`. */
  keys?: Keys | Param;
  /** Turns each row of the table into a keyframe at this time. `keys` then names a column for each property. The layer needs a `key`. */
  time?: Column | Param;
  /** A tween, instead of `keys`: each property moves from its current value to the one given. */
  to?: Properties | Param;
  /** In place of `keys`: for each property, an expression such as `x + 9 * sin(tau * u)`. */
  formula?: Formulas | Param;
  /** Variables for its formulas. `track.set` changes those that are numbers. */
  let?: Let | Param;
  /** SVG path data, which x and y follow at a constant speed unless `ease` varies it. With `mode: add` it is relative to the item's position. */
  path?: string | Param;
  /** Curves a tween of x and y. Half way along, the item is to the left of the straight line by this fraction of the distance. */
  arc?: NumberValue | Param;
  /** The length of one cycle, in milliseconds. It does not stretch keyframes. Default: the last keyframe's time, 300 for `to`, or 1000 for a formula or a path. */
  duration?: TimeValue | Param;
  /** `true` for ever, or a number of cycles, which may be fractional. Default 1. */
  loop?: boolean | number | Param;
  /** Every second cycle runs backwards. */
  yoyo?: boolean | Param;
  /** A time or a label on its composition's clock. Default: 0 in a scene, now in `animate`. */
  start?: TimeValue | string | Param;
  /** Added to `start`. `spread` and `distance` stagger the items. */
  delay?: TimeValue | Param;
  /** The playback rate, above 0. Default 1. */
  speed?: TimeValue | Param;
  /** The easing of a tween, or of keyframes that have none of their own. Default `linear`. */
  ease?: Ease | Param;
  /** How it combines with the base value and with other tracks. Default `replace`. */
  mode?: 'replace' | 'add' | 'multiply' | Param;
  /** A pause between cycles, in milliseconds. */
  rest?: number | Param;
  /** Plays this animation of the layer's image, stretched to `duration` if that is given. */
  animation?: string | Param;
  /** A ballistic throw, which restarts in each cycle and is added to x and y. */
  launch?: Launch | Param;
  /** Emits the items from something that moves: a layer's name, `pointer`, or items. Its position at the start of an item's cycle is added to the item's x and y. If it has several items, they take turns. */
  source?: string | { get(): unknown } | Param;
  /** The fraction of the source's velocity that is added to the launch. Default 0. */
  inherit?: number | Param;
  /** Below this speed, in units per second, the source emits fewer particles, and at rest it emits none. */
  fullSpeed?: number | Param;
  /** Its items exist only while it runs. */
  transient?: boolean | Param;
  /** Random values and picks are drawn again in each cycle, so that an emitter does not repeat itself. */
  fresh?: boolean | Param;
  /** Starts an emitter with all of its particles already in flight. */
  prewarm?: boolean | Param;
  /** A time or a label from which no new cycle begins. */
  stop?: number | string | Param;
  /** A table with one item per row, for `column` values. A layer keeps the last one that it was given. */
  data?: Table | Param;
}

/** For each property, its keys in order of time. */
export interface Keys {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: readonly (readonly [number | Param, FrameValue | Param] | readonly [number | Param, FrameValue | Param, Ease | Param])[] | Column | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: readonly (readonly [number | Param, ColorValue | Param] | readonly [number | Param, ColorValue | Param, Ease | Param])[] | Column | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** The opacity of the whole layer, from 0 to 1 (the default). */
  opacity?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Moves the whole layer right, in pixels. */
  offsetX?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Moves the whole layer down, in pixels. */
  offsetY?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** Turns the whole layer about the middle of the stage, in degrees clockwise. */
  angle?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
  /** How strongly the pointer pushes items and links to them, from 0 (the default) to 1. */
  strength?: readonly (readonly [number | Param, NumberValue | Param] | readonly [number | Param, NumberValue | Param, Ease | Param])[] | Column | Param;
}

/** For each property, an expression or an object with one. */
export interface Formulas {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: string | NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: string | NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: string | NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: string | NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: string | NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: string | NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: string | NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: string | NumberValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: string | NumberValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: string | NumberValue | Param;
  /** The opacity of the whole layer, from 0 to 1 (the default). */
  opacity?: string | NumberValue | Param;
  /** Moves the whole layer right, in pixels. */
  offsetX?: string | NumberValue | Param;
  /** Moves the whole layer down, in pixels. */
  offsetY?: string | NumberValue | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: string | NumberValue | Param;
  /** Turns the whole layer about the middle of the stage, in degrees clockwise. */
  angle?: string | NumberValue | Param;
  /** How strongly the pointer pushes items and links to them, from 0 (the default) to 1. */
  strength?: string | NumberValue | Param;
}

/** Values and formulas by name. Each formula may use the names before it. */
export type Let = Readonly<Record<string, string | boolean | NumberValue | Param>>;

/** A value for each property. */
export interface Properties {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: FrameValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: ColorValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: NumberValue | Param;
  /** The opacity of the whole layer, from 0 to 1 (the default). */
  opacity?: NumberValue | Param;
  /** Moves the whole layer right, in pixels. */
  offsetX?: NumberValue | Param;
  /** Moves the whole layer down, in pixels. */
  offsetY?: NumberValue | Param;
  /** Magnifies about the middle of the stage. Default 1. */
  zoom?: NumberValue | Param;
  /** Turns the whole layer about the middle of the stage, in degrees clockwise. */
  angle?: NumberValue | Param;
  /** How strongly the pointer pushes items and links to them, from 0 (the default) to 1. */
  strength?: NumberValue | Param;
}

/** A value for each property of items. */
export interface ItemProperties {
  /** From the left, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  x?: NumberValue | Param;
  /** From the top, in pixels or in the units of `view`. Default 0. An empty position hides its item. */
  y?: NumberValue | Param;
  /** A shape's width (default 4), or the untrimmed width of a sprite's base frame (default: natural). */
  size?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleX?: NumberValue | Param;
  /** Multiplies the size along this axis. A negative value flips the item. Default 1. */
  scaleY?: NumberValue | Param;
  /** Degrees clockwise about the anchor, after scaling. Default 0. */
  rotation?: NumberValue | Param;
  /** From 0 to 1 (the default); multiplies the colour's own alpha. */
  alpha?: NumberValue | Param;
  /** A frame of the image. Between keyframes, numbers are interpolated and rounded down, and names are held. */
  frame?: FrameValue | Param;
  /** A shape's colour, or the tint that multiplies a sprite. Default white. */
  color?: ColorValue | Param;
  /** Sets `scaleX` and `scaleY` alike. */
  scale?: NumberValue | Param;
}

/** A new table for a layer, and how its items get there. */
export interface Update {
  /** The layer's new table. */
  data?: Table | Param;
  /** In milliseconds. Default 300. */
  duration?: number | Param;
  /** Default `linear`. */
  ease?: Ease | Param;
  /** The delay before each item moves. A column is read from the new table. */
  delay?: TimeValue | Param;
  /** The values that new items start from. Default `{ alpha: 0 }`. */
  enter?: ItemProperties | Param;
  /** The values that departing items tween to before they are freed. Default `{ alpha: 0 }`. */
  exit?: ItemProperties | Param;
}

/** A throw under gravity and drag. */
export interface Launch {
  /** In degrees: 0 is to the right, -90 is up. */
  angle?: NumberValue | Param;
  /** In units of x and y per second. */
  speed?: NumberValue | Param;
  /** In units per second squared, towards greater y. */
  gravity?: NumberValue | Param;
  /** Air resistance. Without gravity, speed falls as exp(-drag * seconds). */
  drag?: NumberValue | Param;
}

/** Tracks and other compositions on a clock of their own. */
export interface Composition {
  /** The name that `stage.composition` finds it by. */
  name?: string | Param;
  /** A time or a label on its parent's clock. Default: 0 in a scene, now in `compose`. */
  start?: number | string | Param;
  /** One cycle, in milliseconds. Default: long enough for all its children. */
  duration?: number | Param;
  /** `true` for ever, or a number of cycles, which may be fractional. Default 1. */
  loop?: boolean | number | Param;
  /** Every second cycle runs backwards. */
  yoyo?: boolean | Param;
  /** Default 1. */
  speed?: number | Param;
  /** Its clock does not run until it is played. */
  paused?: boolean | Param;
  /** Named times on its clock, which a child's `start` can give. */
  labels?: Readonly<Record<string, number | Param>> | Param;
  /** Tracks, each with a `target`, and other compositions. */
  children?: readonly (ChildTrack | Composition)[];
}

/** An image that is cut into frames, scaled, or drawn from text. */
export interface Image {
  /** The picture. With `atlas`, it replaces the first page that the atlas names. */
  image?: ImageSource | Param;
  /** A TexturePacker (hash or array), Phaser multi-atlas or Aseprite JSON file, or its content; or a Starling XML file. */
  atlas?: string | object | Readonly<Record<string, unknown>> | Param;
  /** In place of `image`: text to draw, each line centred. It is never markup. */
  text?: string | number | Param;
  /** For `text`: as CSS `font`, with a size in px, pt or rem. Default `bold 96px sans-serif`. */
  font?: string | Param;
  /** For `text`. Default white, which a layer's `color` then tints. */
  color?: Color | Param;
  /** For `text`: from one baseline to the next, in heights of the font. Default 1. */
  lineHeight?: number | Param;
  /** For `text` and SVG: the pixels drawn for each CSS pixel. Default 2, or more for an SVG under 256 pixels. */
  resolution?: number | Param;
  /** Cuts `image` into equal frames, numbered along each row. */
  grid?: Grid | Param;
  /** Image pixels per stage pixel. Default: the atlas's, else 2 for `@2x` in the file's name and so on, else 1. */
  scale?: number | Param;
  /** Animations beside the atlas's own and `all`, which plays every frame. */
  animations?: Readonly<Record<string, ImageAnimation>> | Param;
}

/** Raw pixels. */
export interface Pixels {
  /** R, G, B and A of each pixel, top row first. */
  data: Uint8Array | Uint8ClampedArray | readonly (number)[] | Param;
  /** In pixels. */
  width: number | Param;
  /** In pixels. */
  height: number | Param;
  /** Default: straight alpha, as in ImageData. */
  premultiplied?: boolean | Param;
  /** For an animation: the milliseconds of each frame. `data` then holds one frame after another. */
  durations?: Numbers | Param;
  /** Image pixels per stage pixel. Default 1. */
  resolution?: number | Param;
}

/** Equal frames in rows and columns. */
export interface Grid {
  /** The width of a frame, in pixels. Default: the image's width divided among `columns`. */
  width?: number | Param;
  /** The height of a frame, in pixels. Default: the image's height divided among `rows`. */
  height?: number | Param;
  /** Default: as many as fit. */
  columns?: number | Param;
  /** Default: as many as fit. */
  rows?: number | Param;
  /** Pixels around the whole grid. */
  margin?: number | Param;
  /** Pixels between frames. */
  spacing?: number | Param;
  /** The number of frames, if the last row is not full. */
  count?: number | Param;
}

/** Frames that a track plays as its `animation`. */
export interface ImageAnimation {
  /** Names or numbers of frames. */
  frames?: readonly (string | number)[] | Param;
  /** In place of `frames`: those whose names begin so, in the order of the number that follows. */
  prefix?: string | Param;
  /** In place of `frames`: the number of the first. Default 0. */
  from?: number | Param;
  /** The number of the last. Default: the image's last. */
  to?: number | Param;
  /** Default `forward`. */
  direction?: 'forward' | 'reverse' | 'pingpong' | 'pingpong_reverse' | Param;
  /** Frames per second. Default: the atlas's durations, else 10. */
  fps?: number | Param;
}

/** A random value for each item. */
export interface Random {
  /** Uniform between these two, and the same on every platform. */
  random: readonly [Scalar, Scalar] | Param;
  /** Random values and picks with the same id use the same random number. */
  id?: string | number | Param;
}

/** A random choice for each item. */
export interface Choice {
  /** One of these, at random. */
  pick: readonly (Scalar)[] | Numbers | Param;
  /** Random values and picks with the same id use the same random number. */
  id?: string | number | Param;
}

/** Values spread evenly over the items. */
export interface Spread {
  /** Evenly from the first item to the last. */
  spread: readonly [Scalar, Scalar] | Param;
}

/** A time by each item's distance from a point. */
export interface Distance {
  /** The point, in the layer's x and y, from which items are measured. */
  distance: Pair | Param;
  /** The value at that point, and at the farthest item. */
  range: Pair | Param;
}

/** Colours that hold their alpha. */
export interface Packed {
  /** Colours as `packColor` makes them. */
  packed: number | readonly (number)[] | Uint32Array | Param;
}

/** An array that is interleaved, or of another length. */
export interface Strided {
  /** Elements, of which each item takes one. */
  array: readonly (Scalar | null)[] | Numbers | Param;
  /** The first item's element. Default 0. */
  offset?: number | Param;
  /** Elements from one item to the next, for interleaved data. Default 1. */
  stride?: number | Param;
  /** Repeats or skips elements to give one for each item, so that sets of unequal size morph. */
  resample?: boolean | Param;
}

/** Values from a table. */
export interface Column {
  /** A column of `data`, in any letter case. An empty cell hides its item. */
  column: string | Param;
  /** The cells that `range` stands for: two numbers or dates, one for each of `range`, or texts. Default: the column's extent, or its texts as they first appear. */
  domain?: readonly (Scalar)[] | Param;
  /** Numbers in the column map to it, clamped; texts take its values in turn. */
  range?: Range | Param;
  /** How cells are spaced: `category` is for numbers that are labels. Default `linear`, or `category` for texts that give colours or frames. */
  scale?: 'linear' | 'log' | 'sqrt' | 'category' | Param;
  /** The decimal mark, for a column whose cells, such as `1.234`, do not show it. */
  decimal?: 'point' | 'comma' | Param;
  /** Whether `01/02/2024` is in February, for a column whose cells do not show it. */
  dayFirst?: boolean | Param;
  /** Repeats or skips elements to give one for each item, so that sets of unequal size morph. */
  resample?: boolean | Param;
}

/** An expression. As a Value, it is worked out once for each item. */
export interface Formula {
  /** An expression, such as `width * i / n`. */
  formula: string | Param;
  /** Variables that only this formula can use. */
  let?: Let | Param;
  /** Numbers or colours, onto which a result from 0 to 1 is mapped. */
  range?: Range | Param;
}

/** Points from an image's opaque pixels. */
export interface Sample {
  /** An image whose opaque pixels give `x`, `y` or `color`, spread over however many items there are. */
  sample: string | Param;
  /** The frame to sample. Default: the first. */
  frame?: string | number | Param;
  /** Where the image's two edges go. Default: 0 and its size. */
  range?: Pair | Param;
  /** In place of `range`: where the image's middle goes. */
  center?: number | Param;
}

/** Stands for an entry of the scene's `params`. */
export interface Param {
  /** The entry's name. */
  param: string;
}

/** A CSS colour (hex, a name, rgb(), hsl(), oklch(), color() and so on), or the whole number 0xRRGGBB. */
export type Color = string | number;

/** A number, a date, a colour or a frame's name. */
export type Scalar = number | string | Param;

/** Evenly spaced numbers or colours, or the name of a colour map. */
export type Range = readonly (Scalar)[] | 'viridis' | 'magma' | 'inferno' | 'plasma' | 'cividis' | 'turbo' | 'tableau';

/** Two numbers. */
export type Pair = readonly [number | Param, number | Param];

/** Left, top, right and bottom, as numbers or ISO dates. */
export type Rect = readonly [Scalar, Scalar, Scalar, Scalar];

/** A number for each item. */
export type Numbers = readonly (number | null | Param)[] | Float32Array | Float64Array | Int8Array | Int16Array | Int32Array | Uint8Array | Uint16Array | Uint32Array;

/** One number, or a number for each item. */
export type NumberValue = number | Numbers | Random | Choice | Spread | Strided | Column | Formula | Sample;

/** One time or speed, or one for each item. */
export type TimeValue = number | Numbers | Random | Choice | Spread | Strided | Column | Formula | Distance;

/** One colour, or a colour for each item. */
export type ColorValue = Color | readonly (Color | Param)[] | Numbers | Random | Choice | Spread | Strided | Column | Formula | Packed | Sample;

/** One frame, or a frame for each item, by number or name. */
export type FrameValue = Scalar | readonly (Scalar)[] | Numbers | Random | Choice | Spread | Strided | Column | Formula;

/** Any CSS easing, a classic one, `spring` or `spring(bounce)`. In JavaScript also a function, which is sampled once. */
export type Ease = 'linear' | 'ease' | 'ease-in' | 'ease-out' | 'ease-in-out' | 'step-start' | 'step-end' | 'sine-in' | 'sine-out' | 'sine-in-out' | 'quad-in' | 'quad-out' | 'quad-in-out' | 'cubic-in' | 'cubic-out' | 'cubic-in-out' | 'quart-in' | 'quart-out' | 'quart-in-out' | 'quint-in' | 'quint-out' | 'quint-in-out' | 'expo-in' | 'expo-out' | 'expo-in-out' | 'circ-in' | 'circ-out' | 'circ-in-out' | 'back-in' | 'back-out' | 'back-in-out' | 'elastic-in' | 'elastic-out' | 'elastic-in-out' | 'bounce-in' | 'bounce-out' | 'bounce-in-out' | 'spring' | (string & {}) | ((fraction: number) => number);

/** A CSV, JSON or NDJSON file, a list of rows, an object of columns, or an Arrow table. */
export type Table = string | readonly (object | Readonly<Record<string, unknown>>)[] | Readonly<Record<string, readonly (unknown)[] | Numbers | Iterable<unknown> | { doubt: string }>> | URL | Blob | { getChild(name: never): unknown };

/** A PNG, JPEG, WebP, GIF or SVG file, or pixels. */
export type ImageSource = string | Pixels | URL | ImageBitmapSource;

// The options and results of the JavaScript interface. Descriptions are in scene-types.ts.
import type { Items } from './items.js';
import type * as scene from './scene-types.js';

/** What `createStage` takes besides its canvas. */
export interface StageOptions {
  /** Default `auto`: `gl` on a real GPU, and `cpu` where WebGL2 is missing or runs in software. */
  backend?: 'auto' | 'gl' | 'cpu';
  /** With `false` the clock does not run until you call `play`. Edits are still drawn. */
  autoplay?: boolean;
  /** Device pixels per CSS pixel. Default: the screen's current ratio, or 1 outside a page. */
  pixelRatio?: number;
  /** Default transparent, so that the page shows through. */
  background?: scene.Color | scene.Background;
  /** The seed of all random values. Default 0. */
  seed?: number;
  /** The highest frame rate. Default: the screen's rate. */
  maxFps?: number;
  /** Default `still`: under `prefers-reduced-motion`, show a still until `play` is called. */
  reducedMotion?: 'still' | 'ignore';
  /** How many pixels `pick` and the pointer's events may miss an item by. Default 0. */
  pickRadius?: number;
  /** `parseCsv` from `spangle/csv`, for scenes that name CSV files. */
  csv?: CsvReader;
  /** Your own `fetch`, for example to add headers. The stage reads every file through it. */
  fetch?: (url: string) => Promise<Response>;
  /** For tests: use only what every GPU guarantees. */
  minimumLimits?: boolean;
}

/** Turns a CSV file into columns. */
export type CsvReader = (file: Blob, warn: (message: string) => void) => Promise<scene.Table>;

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}

/** In CSS pixels from the stage's top left, unless a call says otherwise. */
export interface Point {
  x: number;
  y: number;
}

/**
 * Which items `select` gives: the visible ones whose centres are inside a shape, or those at some
 * indices.
 */
export type Query =
  | { polygon: ArrayLike<Point | readonly number[] | number> }
  | { rect: readonly [left: number, top: number, right: number, bottom: number] }
  | { indices: ArrayLike<number> };

export interface FlightOptions {
  /** In milliseconds. Default 800. */
  duration?: number;
  /** Pixels to spare around the items' centres. Default 20. */
  padding?: number;
  /** The highest zoom. A single item is shown at this zoom, or without it at the current zoom. */
  maxZoom?: number;
}

/** A picture in device pixels: R, G, B and straight alpha, top row first, as in `ImageData`. */
export interface Frame {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** An item as it is now, with its tracks applied. */
export interface ItemState {
  /** Counted from 0 in its layer, and never reused. */
  number: number;
  x: number;
  y: number;
  size: number;
  scaleX: number;
  scaleY: number;
  rotation: number;
  alpha: number;
  /** The index of its frame in the layer's image. */
  frame: number;
  /** `#rrggbb`, or `#rrggbbaa` if the colour has an alpha of its own. */
  color: string;
  /** False without a position, and outside the run of a transient track. */
  visible: boolean;
}

/** The camera as it is now. */
export type CameraState = Record<keyof scene.CameraChange, number>;

/** The pointer as it is now. */
export type PointerState = Record<keyof scene.PointerChange, number>;

/** A layer as a whole, as it is now. */
export type LayerState = Record<'opacity' | 'offsetX' | 'offsetY' | 'zoom' | 'angle', number>;

/** Points of an image, ready for `layer.add` or a tween. */
export interface Samples {
  x: Float32Array;
  y: Float32Array;
  color: { packed: Uint32Array };
}

/** Statistics of the last frame. */
export interface Stats {
  drawCalls: number;
  /** Compiled so far. */
  shaders: number;
  /** Items, tracks and images sent to the GPU. */
  bytesUploaded: number;
  /** In main memory and on the GPU together. */
  bytesHeld: number;
  /** The part of `bytesHeld` that is on the GPU. */
  gpuBytesHeld: number;
  /** Milliseconds of script that drawing it took. */
  drawTime: number;
}

/** Where the pointer is on a stage, and what lies there. */
export interface StagePointerEvent extends Point {
  /** The topmost item there, or null. For `leave`, the item that was left. */
  readonly item: Items | null;
  /** The browser's own event. */
  readonly event: MouseEvent;
}

/** What a track or a composition reports. */
export interface PlaybackEvents {
  /** Its clock played across its start. A seek does not count. */
  start: void;
  /** Its clock played into another cycle. A seek does not count. */
  loop: void;
  /** Its clock came to or past its end, by a seek too. */
  finish: void;
  /** It is gone: cancelled, taken over, freed after its run, or its target was removed. */
  remove: void;
}

/** What a stage reports. */
export interface StageEvents extends PlaybackEvents {
  click: StagePointerEvent;
  move: StagePointerEvent;
  /** An item came under the pointer, whichever of the two moved. */
  enter: StagePointerEvent & { readonly item: Items };
  leave: StagePointerEvent & { readonly item: Items };
  /** The stage drew a frame by itself, at this time. */
  frame: number;
  resize: Size;
  /** A warning, such as a count of empty cells. Default: `console.warn`. */
  warning: string;
  /** A frame could not be drawn. Default: an uncaught error. */
  error: Error;
}

/** The names of an object's properties that hold numbers. */
export type NumberKeys<T> = { [Name in keyof T]-?: T[Name] extends number ? Name : never }[keyof T];

/** A track on the numbers of a plain object. */
export interface ObjectTrack<T> extends Omit<
  scene.Track,
  | 'keys'
  | 'to'
  | 'formula'
  | 'path'
  | 'arc'
  | 'animation'
  | 'launch'
  | 'transient'
  | 'fresh'
  | 'prewarm'
  | 'data'
> {
  /** For each property, a list of `[time, value]` or `[time, value, ease]`. */
  keys?: { [Name in NumberKeys<T>]?: readonly (readonly [number, number, scene.Ease?])[] };
  /** A tween, instead of `keys`: each property moves from its current value to the one given. */
  to?: { [Name in NumberKeys<T>]?: number };
  /** In place of `keys`: for each property, an expression, in which its name is its own value. */
  formula?: { [Name in NumberKeys<T>]?: string | scene.Formula };
}

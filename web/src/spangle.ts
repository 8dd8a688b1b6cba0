// The package's main entry point. Importing it does nothing: the first stage compiles the module.
export { createStage } from './create.js';
export { packColor, unpackColor } from './color.js';

/** @internal For the presets, which would otherwise hold a copy. */
export { boundsOf, lineage, matrixOf, toCanvas } from './page/geometry.js';
/** @internal The same. */
export { isLent, lendStyle } from './page/style.js';

export type { Composition } from './composition.js';
export type { ErrorCode, SpangleError } from './error.js';
export type { StageImage } from './image.js';
export type { Items } from './items.js';
export type { Layer } from './layer.js';
export type { Track } from './playback.js';
export type { Selection } from './selection.js';
export type { Camera, Stage, StagePointer } from './stage.js';
export type * from './types.js';

// Descriptions keep their plain names, except where the object that they make has that name.
export type * from './scene-types.js';
export type {
  Camera as CameraDescription,
  Composition as CompositionDescription,
  Image as ImageDescription,
  Layer as LayerDescription,
  Track as TrackDescription,
} from './scene-types.js';

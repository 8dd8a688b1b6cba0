// The `spangle/presets` entry point: one call for each effect. Importing it does nothing.
export { constellation, fireworks, flow, rain, snow, starfield, warp } from './presets/ambient.js';
export { confetti } from './presets/confetti.js';
export { fire } from './presets/fire.js';
export { globe } from './presets/globe.js';
export { particleText } from './presets/lettering.js';
export { playScene } from './presets/play.js';
export { scenes } from './generated/presets.js';
export { sparkles } from './presets/sparkles.js';

export type {
  ConstellationOptions,
  FlowOptions,
  RainOptions,
  SnowOptions,
  StarfieldOptions,
} from './presets/ambient.js';
export type { ConfettiOptions } from './presets/confetti.js';
export type { ConfettiOrigin } from './presets/origin.js';
export type {
  Effect,
  EffectOptions,
  EffectTarget,
  Preset,
  StartOptions,
} from './presets/effect.js';
export type { FireOptions } from './presets/fire.js';
export type { GlobeOptions, Place } from './presets/globe.js';
export type { SkyOptions } from './presets/look.js';
export type { ParticleTextOptions, TextEffect } from './presets/lettering.js';
export type { SceneOptions } from './presets/play.js';
export type { PresetName } from './generated/presets.js';
export type { SparkleOptions } from './presets/sparkles.js';

// The `spangle/presets` entry point: one call for each effect. Importing it does nothing.
export { fireworks, snow, starfield } from './presets/ambient.js';
export { confetti } from './presets/confetti.js';
export { particleText } from './presets/lettering.js';
export { scenes } from './presets/scenes.js';
export { sparkles } from './presets/sparkles.js';

export type { SkyOptions, SnowOptions, StarfieldOptions } from './presets/ambient.js';
export type { ConfettiOptions, ConfettiOrigin } from './presets/confetti.js';
export type { Effect, EffectOptions, EffectTarget } from './presets/effect.js';
export type { ParticleTextOptions, TextEffect } from './presets/lettering.js';
export type { PresetName } from './presets/scenes.js';
export type { SparkleOptions } from './presets/sparkles.js';

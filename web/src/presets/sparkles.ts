// The sparkles scene, with the real pointer in place of its own looping path.
import { startEffect, type Preset, type EffectOptions } from './effect.js';
import { sparkles as scene } from '../generated/preset-files.js';
import { defined, positive } from './options.js';

export interface SparkleOptions extends EffectOptions {
  /** Scales how many there are. Default 1. */
  amount?: number;
  /** Scales how large they are. Default 1. */
  size?: number;
}

// Up to this many pixels a second, sparkles are shed by the distance that the pointer moves.
const FULL_SPEED = 1200;
const ON_LIGHT = ['#f5a400', '#f07c00', '#e0b000', '#f0509f', '#2f9fe8'];

/** A trail of sparkles behind the mouse or a finger, within an element or on the whole page. */
export const sparkles: Preset<SparkleOptions> = (...given) =>
  startEffect<SparkleOptions>(given, {
    name: 'sparkles',
    rules: { amount: positive, size: positive },
    depth: () => 'over',
    async show({ stage, options, tone }) {
      const { colors = tone === 'dark' ? undefined : ON_LIGHT, amount = 1, size } = options;
      await stage.load({ ...scene, pointer: {} } as object, {
        ...defined({ colors, size }),
        stars: Math.round(scene.params.stars * amount),
        dust: Math.round(scene.params.dust * amount),
        fullSpeed: FULL_SPEED,
        background: 'transparent',
        blend: 'normal', // added light would be lost on a white page
      });
    },
  });

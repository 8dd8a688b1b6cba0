import { startEffect, type Preset } from './effect.js';
import { fire as scene } from '../generated/preset-files.js';
import { behindOrSky, overUnlessOpaque, rangeOf, showScene, type SkyOptions } from './look.js';
import { any, flag, number, positive } from './options.js';

export interface FireOptions extends Omit<SkyOptions, 'density'> {
  /** Its position, as fractions of the width and the height. Default 0.5 and 0.88. */
  x?: number;
  y?: number;
  /** Whether it follows the mouse or a finger, and so lies over the content. Default false. */
  follow?: boolean;
  /** Scales it. Default 1, or 0.5 when it follows. */
  size?: number;
  /** How far it leans to the right, as a fraction of its height. Default 0. */
  wind?: number;
  /** Default true. */
  smoke?: boolean;
}

const FOLLOWING_SIZE = 0.5;

/** Flames, smoke and embers. Its `colors` run from the hottest to the coolest. */
export const fire: Preset<FireOptions> = (...given) =>
  startEffect<FireOptions>(given, {
    name: 'fire',
    rules: {
      x: number,
      y: number,
      size: positive,
      wind: number,
      smoke: flag,
      follow: flag,
      speed: positive,
      background: any,
    },
    pixelRatio: 1,
    depth: (options) => (options.follow ? overUnlessOpaque : behindOrSky)(options),
    async show(run) {
      const { stage, options } = run;
      const { x = scene.params.x, y = scene.params.y, size, wind, smoke = true, follow } = options;
      const place = follow ? { x: 0, y: 0, source: 'pointer' } : { x, y };
      const last = stage.pointer.get();
      await showScene(run, scene, {
        onLight: ['#ffe45c', '#ffa412', '#f4511e', '#c62208'],
        params: {
          ...place,
          size: size ?? (follow ? FOLLOWING_SIZE : 1),
          wind,
          colors: rangeOf(options.colors),
        },
      });
      stage.layer('smoke').set({ hidden: !smoke });
      if (!follow) return;
      // Until the pointer comes, it burns where it would have stood.
      stage.pointer.set(last.strength ? last : { x: x * stage.width, y: y * stage.height });
    },
  });

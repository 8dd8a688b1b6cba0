import { startEffect, type Preset } from './effect.js';
import { fire as scene } from './files.js';
import { behindOrSky, rangeOf, showScene, type SkyOptions } from './look.js';
import { any, flag, number, positive } from './options.js';

export interface FireOptions extends Omit<SkyOptions, 'density'> {
  /** Where it stands, as shares of the width and the height. Default 0.5 and 0.88. */
  x?: number;
  y?: number;
  /** Scales it. Default 1. */
  size?: number;
  /** How far it leans to the right, as a share of its height. Default 0. */
  wind?: number;
  /** Default true. */
  smoke?: boolean;
}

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
      speed: positive,
      background: any,
    },
    pixelRatio: 1,
    depth: behindOrSky,
    async show(run) {
      const { x, y, size, wind, smoke = true, colors } = run.options;
      await showScene(run, scene, {
        onLight: ['#ffe45c', '#ffa412', '#f4511e', '#c62208'],
        params: { x, y, size, wind, ...(colors && { colors: rangeOf(colors) }) },
      });
      run.stage.layer('smoke').set({ hidden: !smoke });
    },
  });

// The effects that only load their scene and play it.
import { startEffect, type Preset } from './effect.js';
import * as scenes from '../generated/preset-files.js';
import {
  behindOrSky,
  isOnLight,
  overUnlessOpaque,
  rangeOf,
  showScene,
  SKY_RULES,
  type SkyOptions,
} from './look.js';
import { flag, number, positive } from './options.js';

export interface StarfieldOptions extends SkyOptions {
  /** Default true. */
  shootingStars?: boolean;
}

export interface SnowOptions extends SkyOptions {
  /** How far a flake drifts to the right as it falls, as a fraction of the width. Default 0.12. */
  wind?: number;
}

export interface RainOptions extends SkyOptions {
  /** The pixels that a drop moves to the right for each that it falls. Default 0.16. */
  wind?: number;
}

export interface ConstellationOptions extends SkyOptions {
  /** Dots closer than this many pixels are linked. Default 125. */
  distance?: number;
}

export interface FlowOptions extends SkyOptions {
  /** Scales how far its threads bend. Default 1. */
  swirl?: number;
}

/** Stars that twinkle and drift by depth, behind an element's content or the whole page. */
export const starfield: Preset<StarfieldOptions> = (...given) =>
  startEffect<StarfieldOptions>(given, {
    name: 'starfield',
    rules: { ...SKY_RULES, shootingStars: flag },
    depth: () => 'sky',
    show: (run) =>
      showScene(run, scenes.starfield, {
        sky: true,
        onLight: ['#3b4bc8', '#5a67d8', '#7c4dd6', '#2b7fd0', '#d08a1e'],
        params: { shootingStars: +(run.options.shootingStars ?? true) },
      }),
  });

/** Snow that falls over an element or the whole page. */
export const snow: Preset<SnowOptions> = (...given) =>
  startEffect<SnowOptions>(given, {
    name: 'snow',
    rules: { ...SKY_RULES, wind: number },
    depth: overUnlessOpaque,
    show: (run) =>
      showScene(run, scenes.snow, {
        onLight: ['#5b93d6', '#7fb0e6'],
        params: { wind: run.options.wind },
      }),
  });

/** Rockets and bursts over an element or the whole page. */
export const fireworks: Preset<SkyOptions> = (...given) =>
  startEffect<SkyOptions>(given, {
    name: 'fireworks',
    rules: SKY_RULES,
    depth: overUnlessOpaque,
    show(run) {
      const { density = 34000, ...options } = run.options;
      return showScene({ ...run, options }, scenes.fireworks, {
        onLight: ['#f08c00', '#f0246e', '#0a9be0', '#8446f0', '#f04e1c', '#08b56c'],
        params: {
          sparks: Math.round((scenes.fireworks.params.sparks * density) / 34000),
          blend: isOnLight(run) ? 'normal' : 'add',
        },
      });
    },
  });

/** Stars that streak past, behind an element's content or the whole page. */
export const warp: Preset<SkyOptions> = (...given) =>
  startEffect<SkyOptions>(given, {
    name: 'warp',
    rules: SKY_RULES,
    depth: () => 'sky',
    show: (run) =>
      showScene(run, scenes.warp, { sky: true, onLight: ['#7f9cf5', '#a78bfa', '#4cb5f0'] }),
  });

/** Rain that falls over an element or the whole page, and splashes at the bottom. */
export const rain: Preset<RainOptions> = (...given) =>
  startEffect<RainOptions>(given, {
    name: 'rain',
    rules: { ...SKY_RULES, wind: number },
    depth: overUnlessOpaque,
    show: (run) =>
      showScene(run, scenes.rain, {
        onLight: ['#2f6bb8', '#4a7fc4'],
        params: { wind: run.options.wind },
      }),
  });

/** A ribbon of threads that drift and fold, behind an element's content or the whole page. */
export const flow: Preset<FlowOptions> = (...given) =>
  startEffect<FlowOptions>(given, {
    name: 'flow',
    rules: { ...SKY_RULES, swirl: number },
    depth: behindOrSky,
    show: (run) =>
      showScene(run, scenes.flow, {
        busy: true,
        params: { swirl: run.options.swirl, colors: rangeOf(run.options.colors) },
      }),
  });

/**
 * Drifting dots that link to their neighbours and to the pointer, and move away from the pointer.
 */
export const constellation: Preset<ConstellationOptions> = (...given) =>
  startEffect<ConstellationOptions>(given, {
    name: 'constellation',
    rules: { ...SKY_RULES, distance: positive },
    depth: behindOrSky,
    show: (run) =>
      showScene(run, scenes.constellation, {
        onLight: ['#3b82e0', '#6366e8', '#9560e0'],
        params: { distance: run.options.distance },
      }),
  });

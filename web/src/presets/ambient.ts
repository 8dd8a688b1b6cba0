// The effects that only load their scene and play it.
import type { Background, Color } from '../spangle.js';
import { startEffect, type Preset, type EffectOptions, type Run } from './effect.js';
import * as scenes from './files.js';
import { any, defined, flag, number, positive } from './options.js';
import type { Depth } from './placement/place.js';

export interface SkyOptions extends EffectOptions {
  /** Particles a million square pixels. */
  density?: number;
  /** How fast it plays. Default 1. */
  speed?: number;
  /** Default transparent, but for a night sky behind stars where that hides no dark text. */
  background?: Color | Background;
}

export interface StarfieldOptions extends SkyOptions {
  /** Default true. */
  shootingStars?: boolean;
}

export interface SnowOptions extends SkyOptions {
  /** The share of the width that a flake drifts to the right as it falls. Default 0.12. */
  wind?: number;
}

const NIGHT_SKY =
  'radial-gradient(at 100% 0,#1e133e,#0000 55%),radial-gradient(at 0 90%,#0a1d3e,#0000 55%),' +
  'linear-gradient(to bottom right,#040614 10%,#0e153a,#040614 90%)';

/** @internal */
export const SKY_RULES = { density: positive, speed: positive, background: any };

/** @internal Weather lies over the content, unless it has a background that would hide that. */
export const overUnlessOpaque = ({ background }: SkyOptions): Depth =>
  background === undefined || background === 'transparent' ? 'over' : 'sky';

/** @internal */
export interface Look {
  /** Colours that show on a light page, where the scene's own would not. */
  onLight?: readonly Color[];
  /** Whether it has a night sky, where that hides nothing. */
  sky?: boolean;
  params?: Record<string, unknown>;
}

/** @internal Loads a scene in colours that suit the page. Returns whether it has a night sky. */
export async function showScene(run: Run<SkyOptions>, scene: object, look: Look): Promise<boolean> {
  const { stage, tone, options } = run;
  const { density, colors, background, speed = 1, over } = options;
  const sky = !!look.sky && background === undefined && !over && tone !== 'light';
  const clear = !sky && (background === undefined || background === 'transparent');
  const onLight = clear && tone !== 'dark';
  // The browser paints a gradient off the main thread, which nearly halves the time to a first frame.
  const cssSky = sky && !run.ownCanvas;
  await stage.load(scene, {
    ...defined({ colors: onLight ? look.onLight : undefined, ...look.params }),
    ...defined({ density, colors, background: clear || cssSky ? 'transparent' : background }),
  });
  if (!run.ownCanvas) run.canvas.style.background = cssSky ? NIGHT_SKY : '';
  // Added light would be lost on white.
  if (onLight) for (const layer of stage.layers) layer.set({ blend: 'normal' });
  stage.speed = speed;
  return sky;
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
    show: (run) =>
      showScene(run, scenes.fireworks, {
        onLight: ['#f08c00', '#f0246e', '#0a9be0', '#8446f0', '#f04e1c', '#08b56c'],
      }),
  });

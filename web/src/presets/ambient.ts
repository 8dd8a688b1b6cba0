// The effects that only load their scene and play it.
import type { Background, Color } from '../spangle.js';
import { startEffect, type Effect, type EffectOptions, type EffectTarget } from './effect.js';
import * as scenes from './files.js';
import { any, flag, given, number, positive } from './options.js';

export interface SkyOptions extends EffectOptions {
  /** Particles a million square pixels. */
  density?: number;
  /** How fast it plays. Default 1. */
  speed?: number;
  /** Default: a night sky for the starfield, else transparent. */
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

const SKY_RULES = { density: positive, speed: positive, background: any };

function loader(scene: object, options: SkyOptions, params: Record<string, unknown>) {
  const { density, colors, background, speed = 1 } = options;
  return async (stage: Effect['stage']): Promise<void> => {
    await stage.load(scene, {
      ...given(params),
      ...given({ density, colors, background }),
    });
    stage.speed = speed;
  };
}

/** Stars that twinkle and drift by depth, behind an element's content or the whole page. */
export function starfield(target?: EffectTarget, options: StarfieldOptions = {}): Promise<Effect> {
  return startEffect(target, options, {
    name: 'starfield',
    rules: { ...SKY_RULES, shootingStars: flag },
    over: false,
    setUp: loader(scenes.starfield, options, { shootingStars: +(options.shootingStars ?? true) }),
  });
}

/** Snow that falls over an element or the whole page. */
export function snow(target?: EffectTarget, options: SnowOptions = {}): Promise<Effect> {
  return startEffect(target, options, {
    name: 'snow',
    rules: { ...SKY_RULES, wind: number },
    over: options.background === undefined,
    setUp: loader(scenes.snow, options, { background: 'transparent', wind: options.wind }),
  });
}

/** Rockets and bursts over an element or the whole page. */
export function fireworks(target?: EffectTarget, options: SkyOptions = {}): Promise<Effect> {
  return startEffect(target, options, {
    name: 'fireworks',
    rules: SKY_RULES,
    over: options.background === undefined,
    // Added light would be lost on a white page.
    setUp: loader(scenes.fireworks, options, {
      background: 'transparent',
      blend: options.background === undefined ? 'normal' : 'add',
    }),
  });
}

// What the lasting effects share: a canvas, a stage, and the handle that their callers get.
import { createStage, type Color, type Stage, type StageOptions } from '../spangle.js';
import { any, checkColors, checkOptions, flag, list, positive, type Rule } from './options.js';
import { findElement, place, type Placement } from './placement.js';

/** An element or a selector. A canvas is drawn on; any other element is filled with a new one. */
export type EffectTarget = Element | string;

export interface EffectOptions extends Pick<
  StageOptions,
  'backend' | 'autoplay' | 'pixelRatio' | 'maxFps' | 'reducedMotion'
> {
  /** In place of the preset's own. */
  colors?: readonly Color[];
  /** Whether it lies over its element's content rather than behind. Clicks pass through it. */
  over?: boolean;
}

/** A running effect. */
export interface Effect {
  /** For anything else, such as `speed` or layers of your own. */
  readonly stage: Stage;
  /** Also true under `prefers-reduced-motion`, until `play` is called. */
  readonly paused: boolean;
  play(): void;
  pause(): void;
  /** Frees everything, and leaves the page as it was found. */
  destroy(): void;
}

/** @internal */
export interface Recipe {
  name: string;
  /** For its options beside those of EffectOptions. */
  rules: Record<string, Rule>;
  /** The default of `over`. */
  over: boolean;
  /** Fills the stage. `signal` is aborted when the effect is destroyed. */
  setUp(stage: Stage, placement: Placement, signal: AbortSignal): Promise<void> | void;
}

/** @internal */
export async function startEffect(
  target: EffectTarget | undefined,
  options: EffectOptions,
  recipe: Recipe,
): Promise<Effect> {
  const { name, rules } = recipe;
  const { backend, autoplay, pixelRatio, maxFps, reducedMotion, over = recipe.over } = options;
  checkOptions(name, options, {
    ...rules,
    colors: list,
    over: flag,
    backend: any,
    autoplay: flag,
    pixelRatio: positive,
    maxFps: positive,
    reducedMotion: any,
  });
  const placement = place(target === undefined ? null : findElement(name, target), over);
  const life = new AbortController();
  let stage: Stage;
  life.signal.onabort = () => {
    stage?.destroy();
    placement.remove();
  };
  try {
    const settings = { backend, autoplay, pixelRatio, maxFps, reducedMotion };
    stage = await createStage(placement.canvas, settings);
    checkColors(name, stage, options.colors);
    await recipe.setUp(stage, placement, life.signal);
  } catch (error) {
    life.abort();
    throw error;
  }
  return {
    stage,
    get paused() {
      return stage.paused;
    },
    play: () => stage.play(),
    pause: () => stage.pause(),
    destroy: () => life.abort(),
  };
}

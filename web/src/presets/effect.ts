// What the lasting effects share: a canvas, a stage, and the handle that their callers get.
import { fail, type SpangleError } from '../error.js';
import { createStage, type Color, type Stage, type StageOptions } from '../spangle.js';
import { any, checkColors, checkOptions, flag, list, positive, type Rule } from './options.js';
import { place, type Depth, type Placement } from './placement/place.js';
import { skies, toneOf, type Tone } from './placement/tone.js';
import { throttle, watchPage } from './placement/watch.js';
import { findElement, isPlain } from './target.js';

/** An element or a selector. A canvas is drawn on; any other element is filled with a new one. */
export type EffectTarget = Element | string;

/** The options that are fixed once an effect has started. */
export interface StartOptions extends Pick<
  StageOptions,
  'backend' | 'autoplay' | 'pixelRatio' | 'maxFps' | 'reducedMotion' | 'csv'
> {
  /** Whether it lies over its element's content rather than behind. Clicks pass through it. */
  over?: boolean;
}

export interface EffectOptions extends StartOptions {
  /** Default: the preset's own colours, which it chooses to suit a light or a dark page. */
  colors?: readonly Color[];
}

/** A running effect. */
export interface Effect<Options extends EffectOptions = EffectOptions> {
  /** For anything else, such as `speed` or layers of your own. */
  readonly stage: Stage;
  /** Also true under `prefers-reduced-motion`, until `play` is called. */
  readonly paused: boolean;
  play(): void;
  pause(): void;
  /** Changes options, and continues from the same time. `undefined` restores a default. */
  set(options: Omit<Options, keyof StartOptions>): Promise<void>;
  /** Frees everything, and leaves the page as it was found. */
  destroy(): void;
}

/** Starts an effect on an element, or without one on the whole page. */
export type Preset<Options extends EffectOptions> = (
  ...given: [target?: EffectTarget | null, options?: Options] | [options: Options]
) => Promise<Effect<Options>>;

/** @internal A running effect, as its recipe sees it. */
export interface Run<Options> extends Placement {
  stage: Stage;
  options: Options;
  tone: Tone;
  /** Whether it is drawn on the caller's own canvas. */
  ownCanvas: boolean;
  /** Aborted when the effect is destroyed. */
  signal: AbortSignal;
}

/** @internal */
export interface Recipe<Options> {
  name: string;
  /** For its options beside those of EffectOptions. */
  rules: Record<string, Rule>;
  /** The default of `pixelRatio`, for an effect that is too soft to gain from the screen's. */
  pixelRatio?: number;
  /** Where it goes unless `over` says otherwise. */
  depth(options: Options): Depth;
  /** Fills the stage anew, at first and after each change. True means that it painted a night sky. */
  show(run: Run<Options>): Promise<boolean | void>;
  /** The time to go on from after `show`. Default: the time at which it stood before. */
  timeAfter?(run: Run<Options>, before: Options | undefined, time: number): number;
  /** Is called once, before the first `show`. */
  listen?(run: Run<Options>): void;
}

const START_RULES = {
  over: flag,
  backend: any,
  autoplay: flag,
  pixelRatio: positive,
  maxFps: positive,
  reducedMotion: any,
  csv: any,
};

// While it draws, an effect looks this often, in milliseconds, whether its element has moved.
const FOLLOW_INTERVAL = 250;

/** @internal */
export async function startEffect<Options extends EffectOptions>(
  given: Parameters<Preset<Options>>,
  recipe: Recipe<Options>,
): Promise<Effect<Options>> {
  const [target, options = {} as Options] = (isPlain(given[0]) ? [undefined, ...given] : given) as [
    EffectTarget?,
    Options?,
  ];
  const { name } = recipe;
  const rules = { ...recipe.rules, colors: list, ...START_RULES };
  checkOptions(name, options, rules);
  const { backend, autoplay, maxFps, reducedMotion, csv, over } = options;
  const { pixelRatio = recipe.pixelRatio } = options;
  const element = target === undefined ? document.documentElement : findElement(name, target);
  const usual = recipe.depth(options);
  const depth = over ? 'over' : over === false && usual === 'over' ? 'behind' : usual;
  const life = new AbortController();
  const { signal } = life;
  try {
    const placement = place(name, element, depth, signal);
    const { canvas, host, follow } = placement;
    const settings = { backend, autoplay, pixelRatio, maxFps, reducedMotion, csv };
    const readTone = (): Tone => toneOf(host(), depth === 'over', canvas);
    const stage = await createStage(canvas, settings);
    signal.addEventListener('abort', () => (skies.delete(canvas), stage.destroy()));
    const ownCanvas = canvas === element;
    const run = { ...placement, stage, options, tone: readTone(), ownCanvas, signal };
    let layers = 0;
    let shown: Options | undefined;
    let clock: [time: number, readAt: number] | undefined;
    const show = async (options: Options): Promise<void> => {
      checkColors(name, stage, options.colors);
      // A load resets the clock, so changes that overlap share the reading of the first.
      const [before, began] = (clock ??= [shown ? stage.time : 0, performance.now()]);
      run.options = options;
      try {
        if (await recipe.show(run)) skies.set(canvas, host());
        else skies.delete(canvas);
      } catch (error) {
        if (run.options !== options && (error as SpangleError).code === 'aborted') return;
        if (run.options === options) [run.options, clock] = [shown!, undefined];
        throw error;
      }
      if (run.options !== options || signal.aborted) return; // a later change has overtaken it
      const now = before && before + (stage.paused ? 0 : (performance.now() - began) * stage.speed);
      const time = recipe.timeAfter?.(run, shown, now) ?? now;
      if (time) stage.seek(time);
      shown = options;
      clock = undefined;
      layers = stage.layers.length;
    };
    // Layers that the caller has added would be lost, so then it keeps its colours.
    const retone = (): void => {
      if (stage.destroyed || stage.layers.length !== layers) return;
      const tone = run.tone;
      if ((run.tone = readTone()) !== tone) show(run.options).catch(reportError);
    };
    recipe.listen?.(run);
    await show(options);
    watchPage(host, signal, retone);
    if (follow) stage.on('frame', throttle(follow, signal, FOLLOW_INTERVAL));
    return {
      stage,
      get paused() {
        return stage.paused;
      },
      play: () => stage.play(),
      pause: () => stage.pause(),
      async set(changes) {
        checkOptions(name, changes, rules);
        const fixed = Object.keys(changes).find((option) => option in START_RULES);
        if (fixed) fail(`${name}: ${fixed} cannot change once the effect has started`);
        await show({ ...run.options, ...changes });
      },
      destroy: () => life.abort(),
    };
  } catch (error) {
    life.abort();
    throw error;
  }
}

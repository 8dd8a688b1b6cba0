import { createElement, useEffect, useRef, useState } from 'react';
import type { HTMLAttributes, ReactElement } from 'react';
import { fail } from '../error.js';
import { playScene } from '../presets.js';
import type { Effect, EffectOptions, Preset, SceneOptions, StartOptions } from '../presets.js';
import type { Stage } from '../spangle.js';
import { report, useLatest, useResource, useStable } from './hooks.js';

interface CommonProps
  extends Omit<HTMLAttributes<HTMLDivElement>, 'onError'>, Omit<StartOptions, 'autoplay'> {
  paused?: boolean;
  /** Called when it has started, and again after each change of its scene or params. */
  onReady?: (stage: Stage) => void;
  /** Default: the error is reported as uncaught. After a bad change, the last good picture stays. */
  onError?: (error: Error) => void;
}

export type SpangleProps<Options extends EffectOptions = EffectOptions> = CommonProps &
  (
    | (Pick<SceneOptions, 'scene' | 'params'> & { preset?: never })
    | {
        /** Any preset from `spangle/presets` except `confetti`, such as `snow`. */
        preset: Preset<Options>;
        /** Its options. */
        params?: NoInfer<Omit<Options, keyof StartOptions>>;
        scene?: never;
      }
  );

// Where CSS gives the box no height, the canvas's own shape does.
const CANVAS = {
  width: 640,
  height: 360,
  style: { display: 'block', width: '100%', height: '100%' },
};

/** A `<div>` that shows a scene or a preset, over or behind its children. */
export function Spangle<Options extends EffectOptions>(props: SpangleProps<Options>): ReactElement {
  const { scene, preset, params, paused, onReady, onError, children, ...others } = props;
  const { backend, pixelRatio, maxFps, reducedMotion, csv, over, ...attributes } = others;
  const [target, setTarget] = useState<HTMLElement | null>(null);
  const start = useStable({ backend, pixelRatio, maxFps, reducedMotion, csv, over });
  const stableScene = useStable(scene instanceof URL ? scene.href : scene);
  const options = useStable<object>((preset ? params : { scene: stableScene, params }) ?? {});
  const latest = useLatest({ options, paused, onReady, onError });
  const shown = useRef(options);
  // Undefined for each option that has been given, so that one that is left out is reset.
  const defaults = useRef<Record<string, undefined>>({});
  // Counts the changes made while nothing runs, each of which is a reason to try again.
  const [attempt, setAttempt] = useState(0);
  const failed = useRef(false);

  const create = (): Promise<Effect> | null => {
    const { options, paused } = latest.current;
    shown.current = options;
    if (typeof preset === 'string')
      fail(`preset: import it, and write preset={${preset as string}}`);
    const begin = (preset ?? playScene) as Preset<EffectOptions>;
    defaults.current = {};
    return target && begin(target, { ...options, ...start, autoplay: !paused });
  };
  const onFailure = (error: Error): void => {
    if (shown.current === options) failed.current = true;
    else setAttempt(attempt + 1);
    report(error, onError);
  };
  const effect = useResource(create, onFailure, [target, preset, start, attempt]);

  useEffect(() => {
    if (failed.current) setAttempt((attempt) => attempt + 1);
    failed.current = false;
  }, [options]);

  useEffect(() => {
    if (!effect) return;
    let current = true;
    for (const name in shown.current) defaults.current[name] = undefined;
    const changed = shown.current !== options && effect.set({ ...defaults.current, ...options });
    shown.current = options;
    Promise.resolve(changed)
      .then(() => current && latest.current.onReady?.(effect.stage))
      .catch((error) => current && report(error, latest.current.onError));
    return () => void (current = false);
  }, [effect, options]);

  // Only a change from paused plays it, since `play` also overrides a wish for reduced motion.
  const held = useRef(false);
  useEffect(() => {
    if (paused) effect?.pause();
    else if (held.current && effect) effect.play();
    held.current = !!paused || (held.current && !effect);
  }, [effect, paused]);

  return children === undefined
    ? createElement('div', attributes, createElement('canvas', { ...CANVAS, ref: setTarget }))
    : createElement('div', { ...attributes, ref: setTarget }, children);
}

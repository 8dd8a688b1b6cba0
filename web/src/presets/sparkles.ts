// The sparkles scene, with the real pointer in place of its own looping path.
import type { Point, Stage } from '../spangle.js';
import { startEffect, type Effect, type EffectOptions, type EffectTarget } from './effect.js';
import { sparkles as scene } from './files.js';
import { positive } from './options.js';
import { layersOf } from './scenes.js';

export interface SparkleOptions extends EffectOptions {
  /** Scales how many there are. Default 1. */
  amount?: number;
  /** Scales how large they are. Default 1. */
  size?: number;
}

// A layer's density over this is how many it sheds for each pixel that the pointer moves.
const PATH_LENGTH = 4000;
// After a longer rest in milliseconds the pointer may have jumped, and its path is unknown.
const LONGEST_REST = 200;

function addTrails(stage: Stage, { colors, amount = 1, size = 1 }: SparkleOptions) {
  // Added light would be lost on a white page.
  return layersOf(scene, { colors, blend: 'normal', view: false }).map((description) => {
    const { density, tracks, ...look } = description;
    const layer = stage.addLayer(look);
    const { launch, keys } = tracks![0];
    const resize = { keys: { size: [[0, size]] }, mode: 'multiply' } as const;
    stage.animate(layer, resize);
    let owed = 0;
    return (from: Point, to: Point): void => {
      owed +=
        (Math.hypot(to.x - from.x, to.y - from.y) * amount * (density as number)) / PATH_LENGTH;
      const count = Math.floor(owed);
      if (!count) return;
      owed -= count;
      const items = layer.add({
        count,
        x: { spread: [to.x, from.x] },
        y: { spread: [to.y, from.y] },
      });
      stage.animate(items, { launch, keys, transient: true });
    };
  });
}

/** A trail of sparkles behind the pointer, within an element or on the whole page. */
export function sparkles(target?: EffectTarget, options: SparkleOptions = {}): Promise<Effect> {
  return startEffect(target, options, {
    name: 'sparkles',
    rules: { amount: positive, size: positive },
    over: true,
    setUp(stage, { canvas, host }, signal) {
      const trails = addTrails(stage, options);
      let last: Point & { time: number; pointerId: number };
      const follow = (event: Event): void => {
        if (stage.destroyed || stage.paused) return;
        const { clientX, clientY, timeStamp: time, pointerId } = event as PointerEvent;
        const box = canvas.getBoundingClientRect();
        const x = ((clientX - box.left) * stage.width) / box.width;
        const y = ((clientY - box.top) * stage.height) / box.height;
        if (!Number.isFinite(x + y)) return;
        const continues = last?.pointerId === pointerId && time - last.time < LONGEST_REST;
        if (continues) trails.forEach((shed) => shed(last, { x, y }));
        last = { x, y, time, pointerId };
      };
      (host ?? window).addEventListener('pointermove', follow, { signal, capture: true });
    },
  });
}

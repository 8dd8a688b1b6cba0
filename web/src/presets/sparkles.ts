// The sparkles scene, with the real pointer in place of its own looping path.
import { toCanvas } from '../page/geometry.js';
import { watchPointer } from '../page/input.js';
import type { Point } from '../spangle.js';
import { startEffect, type Preset, type EffectOptions, type Run } from './effect.js';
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

const ON_LIGHT = ['#f5a400', '#f07c00', '#e0b000', '#f0509f', '#2f9fe8'];

// For each running effect, what sheds each layer's sparkles along a step of the pointer.
const trails = /* @__PURE__ */ new WeakMap<object, ((from: Point, to: Point) => void)[]>();

function addTrails({ stage, options, tone }: Run<SparkleOptions>) {
  const { colors = tone === 'dark' ? undefined : ON_LIGHT, amount = 1, size = 1 } = options;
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

/** A trail of sparkles behind the mouse or a finger, within an element or on the whole page. */
export const sparkles: Preset<SparkleOptions> = (...given) =>
  startEffect<SparkleOptions>(given, {
    name: 'sparkles',
    rules: { amount: positive, size: positive },
    depth: () => 'over',
    async show(run) {
      trails.delete(run);
      await run.stage.load({});
      trails.set(run, addTrails(run));
    },
    listen(run) {
      const { stage, canvas, signal } = run;
      let last: (Point & { time: number }) | undefined;
      const follow = (at?: MouseEvent | Touch): void => {
        const from = last;
        last = undefined;
        if (!at || stage.destroyed || stage.paused) return;
        const { x, y } = toCanvas(canvas, { x: at.clientX, y: at.clientY });
        if (!(x >= 0 && y >= 0 && x < stage.width && y < stage.height)) return;
        last = { x, y, time: performance.now() };
        if (!from || last.time - from.time > LONGEST_REST) return;
        trails.get(run)?.forEach((shed) => shed(from, { x, y }));
      };
      watchPointer(canvas.ownerDocument, follow, signal);
    },
  });

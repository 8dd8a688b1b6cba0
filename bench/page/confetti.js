// canvas-confetti, on the page's thread, where its work can be timed.
import confetti from '../node_modules/canvas-confetti/dist/confetti.module.mjs';
import * as bench from '../input.js';

export function open(canvas, { count }) {
  canvas.getContext('2d', { willReadFrequently: false });
  const fire = confetti.create(canvas);
  // It draws only in frame callbacks, so the benchmark calls those itself.
  const callbacks = [];
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  return {
    build() {},
    draw(frame) {
      const origin = bench.burstOrigin(frame);
      if (origin) {
        fire({
          particleCount: count / bench.BURSTS,
          origin,
          spread: 70,
          ticks: bench.BURSTS * bench.BURST_FRAMES,
          shapes: ['square'],
          colors: bench.CONFETTI_COLORS,
        });
      }
      for (const callback of callbacks.splice(0)) callback(bench.frameTime(frame));
    },
  };
}

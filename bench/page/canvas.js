// Canvas 2D. It cannot tint an image cheaply, so its sprites are untinted.
import * as bench from '../input.js';
import { addForChurn, itemSize, plainLoop } from './plain-loop.js';

export function open(canvas, job) {
  // Without this, reading a pixel would move the canvas off the GPU.
  const context = canvas.getContext('2d', { willReadFrequently: false });
  const { workload, count, input, image } = job;
  const items = [];
  const add = (i) =>
    items.push({ x: input.x[i], y: input.y[i], half: itemSize(job, i) / 2, rotation: 0, alpha: 1 });
  const painters = {
    sprites({ x, y, half, rotation }) {
      const cosine = Math.cos(rotation);
      const sine = Math.sin(rotation);
      context.setTransform(cosine, sine, -sine, cosine, x, y);
      context.drawImage(image, -half, -half);
    },
    stream({ x, y, half }) {
      context.drawImage(image, x - half, y - half);
    },
    circle({ x, y, half, alpha }) {
      context.globalAlpha = alpha;
      context.beginPath();
      context.arc(x, y, half, 0, 2 * Math.PI);
      context.fill();
    },
  };
  const paint = painters[workload] ?? painters.circle;
  let move;
  context.fillStyle = `#${bench.STAR_COLOR.toString(16)}`;
  return {
    build() {
      for (let i = 0; i < count; i++) add(i);
      move = plainLoop(items, job);
    },
    draw(frame) {
      if (workload === 'churn') {
        items.splice(0, count / bench.CHURN_SHARE);
        addForChurn(job, frame, add);
      }
      move(frame);
      context.resetTransform();
      context.clearRect(0, 0, bench.WIDTH, bench.HEIGHT);
      items.forEach(paint);
    },
  };
}

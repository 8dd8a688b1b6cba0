// Links and trails on Canvas 2D, written as well as it allows.
import * as bench from '../input.js';

const SHADES = 32; // links of about one opacity share a path
const color = `#${bench.STAR_COLOR.toString(16)}`;

function drawDots(context, xs, ys) {
  context.globalAlpha = 1;
  for (let i = 0; i < xs.length; i++) {
    context.beginPath();
    context.arc(xs[i], ys[i], 1, 0, 2 * Math.PI);
    context.fill();
  }
}

// Each item looks at the earlier ones in the nine cells around it.
function links(context, { input, count }, xs, ys) {
  const reach = bench.LINK_DISTANCE;
  const across = Math.ceil(bench.WIDTH / reach) + 8;
  const last = new Int32Array(across * (Math.ceil(bench.HEIGHT / reach) + 8));
  const earlier = new Int32Array(count);
  const around = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => y * across + x));
  const shades = Array.from({ length: SHADES }, () => []);
  context.strokeStyle = color;
  return (time) => {
    last.fill(-1);
    for (const pairs of shades) pairs.length = 0;
    for (let i = 0; i < count; i++) {
      const way = bench.thereAndBack(time - input.start[i]);
      const x = (xs[i] = input.x[i] + (input.x2[i] - input.x[i]) * way);
      const y = (ys[i] = input.y[i] + (input.y2[i] - input.y[i]) * way);
      const cell = Math.floor(y / reach + 4) * across + Math.floor(x / reach + 4);
      for (const step of around) {
        for (let j = last[cell + step]; j >= 0; j = earlier[j]) {
          const share = Math.sqrt((xs[j] - x) ** 2 + (ys[j] - y) ** 2) / reach;
          if (share < 1) shades[Math.floor(share * SHADES)].push(i, j);
        }
      }
      earlier[i] = last[cell];
      last[cell] = i;
    }
    shades.forEach((pairs, shade) => {
      context.globalAlpha = bench.LINK_ALPHA * (1 - (shade + 0.5) / SHADES);
      context.beginPath();
      for (let i = 0; i < pairs.length; i += 2) {
        context.moveTo(xs[pairs[i]], ys[pairs[i]]);
        context.lineTo(xs[pairs[i + 1]], ys[pairs[i + 1]]);
      }
      context.stroke();
    });
  };
}

// Any stretch of a parabola is one quadratic curve, which one gradient fades.
function trails(context, { input: { x, y, x2, y2, start }, count }, xs, ys) {
  const at = (i, way) => {
    const aside = 4 * way * (1 - way) * bench.ARC;
    const [across, down] = [x2[i] - x[i], y2[i] - y[i]];
    return [x[i] + across * way + down * aside, y[i] + down * way - across * aside];
  };
  context.lineWidth = 2;
  return (time) => {
    for (let i = 0; i < count; i++) {
      const way = ((time - start[i]) % bench.PERIOD) / bench.PERIOD;
      const back = Math.min(way, bench.TRAIL / bench.PERIOD);
      const [head, middle, tail] = [at(i, way), at(i, way - back / 2), at(i, way - back)];
      const fading = context.createLinearGradient(...head, ...tail);
      fading.addColorStop(0, color);
      fading.addColorStop(1, `rgb(222 235 255 / ${1 - (back * bench.PERIOD) / bench.TRAIL})`);
      context.strokeStyle = fading;
      context.beginPath();
      context.moveTo(...head);
      const pull = middle.map((value, axis) => 2 * value - (head[axis] + tail[axis]) / 2);
      context.quadraticCurveTo(...pull, ...tail);
      context.stroke();
      [xs[i], ys[i]] = head;
    }
  };
}

export function open(canvas, job) {
  const context = canvas.getContext('2d', { willReadFrequently: false });
  const [xs, ys] = [0, 1].map(() => new Float32Array(job.count));
  let drawLines;
  context.fillStyle = color;
  return {
    build() {
      drawLines = { links, trails }[job.workload](context, job, xs, ys);
    },
    draw(frame) {
      context.clearRect(0, 0, bench.WIDTH, bench.HEIGHT);
      drawLines(bench.frameTime(frame));
      drawDots(context, xs, ys);
    },
  };
}

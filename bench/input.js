// The workloads and their input, for Node and the page. native/job.h and native/input.c hold the
// same, which the comparison of pictures confirms.
export const WIDTH = 1280;
export const HEIGHT = 720;
export const PERIOD = 2000; // of a twinkle, and of a sprite's way from one point to the other
export const FLIGHT = 1000; // of a morph
export const CHURN_SHARE = 100; // one in so many stars is replaced in each frame
export const BURSTS = 5; // in the air at once
export const BURST_FRAMES = 12; // from one burst to the next
export const ORBIT = 20000; // the time that a point of the flow takes to go round
export const FAINT_ALPHA = 0.01;
export const LINK_DISTANCE = 50;
export const LINK_ALPHA = 0.4;
export const DRIFT = 60; // the most that a linked dot moves along each axis
export const TRAIL = 400; // its duration
export const ARC = 0.2;
export const SPARKS = 200; // of one spawned effect
export const SPARK_LIFE = 1000;
export const SPARK_SIZE = 3;
export const MOST_ITEMS = 2 ** 24; // in a layer, in the browser
export const STAR_COLOR = 0xdeebff;
export const CONFETTI_COLORS = ['#26ccff', '#ff5e7e', '#fcff42'];
export const FIRST_PICTURE = 3; // the frame whose picture is compared

export const usualCounts = {
  stars: 100_000,
  sprites: 20_000,
  clicks: 100_000,
  'clicks-unique': 100_000,
  morph: 500_000,
  stream: 100_000,
  churn: 100_000,
  confetti: 1000,
  flow: 200_000,
  faint: 1_000_000,
  density: 10_000_000,
  links: 5000,
  trails: 10_000,
  spawn: 240_000,
};
export const sizes = { small: 0.01, usual: 1, large: 10 };

export const frameTime = (frame) => (frame < 0 ? 0 : 400 + (frame * 1000) / 60);
export const frameStep = (frame) => frameTime(frame) - frameTime(frame - 1);
export const morphTurns = (frame) => frame % 20 === 2;
export const isHeap = (workload) => workload === 'faint' || workload === 'density';
export const hasImage = (workload) => workload === 'sprites' || workload === 'stream';

// The first of the input's items that a frame of churn adds.
export const churnFirst = (frame, count) =>
  ((frame + CHURN_SHARE) % (2 * CHURN_SHARE)) * (count / CHURN_SHARE);

// Where the burst that a frame fires comes from, as fractions of the stage; null between bursts.
export const burstOrigin = (frame) =>
  frame % BURST_FRAMES ? null : { x: 0.3 + 0.1 * ((frame / BURST_FRAMES) % BURSTS), y: 0.8 };

// Gives a function that calls spawn(copy, burst) for each burst that has begun by a frame. The
// first frame brings those of the second before it, so that `count` sparks always fly.
export function spawner(count, { x, y, turn }, spawn) {
  const frameOf = (copy) => Math.floor((copy * 60 * SPARKS) / count) - 59;
  let copy = 0;
  return (frame) => {
    for (; frameOf(copy) <= frame; copy++) {
      const i = copy % count;
      const start = frameTime(0) + (frameOf(copy) * 1000) / 60;
      spawn(copy, { x: x[i], y: y[i], rotation: turn[i], start });
    }
  };
}

// From 0 to 1 and back, with a PERIOD for each way.
export function thereAndBack(time) {
  const ways = time / PERIOD;
  return 1 - Math.abs(ways - 2 * Math.floor(ways / 2) - 1);
}

// How far a twinkle has dipped, from 0 to 1, at a time in its cycle.
export const dip = (at, dipTime) =>
  Math.max(0, 1 - (at - dipTime) / ((at < dipTime ? 500 : 1500) - dipTime));

function hash(item, column) {
  let bits = item * 16 + column + 1;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function createInput(workload, count) {
  const length = workload === 'churn' ? 2 * count : count;
  const unique = workload === 'clicks-unique';
  const uniform = (column, low, high) =>
    new Float32Array(length).map((_, i) => low + (high - low) * (hash(i, column) / 2 ** 32));
  if (isHeap(workload)) {
    // The mean of three numbers is densest in the middle.
    const sum = (i, column) => hash(i, column) + hash(i, column + 2) + hash(i, column + 4);
    const heap = (column, side) =>
      new Float32Array(length).map((_, i) => (sum(i, column) / 2 ** 32) * (side / 3));
    return { x: heap(0, WIDTH), y: heap(1, HEIGHT) };
  }
  if (workload === 'spawn') {
    const [angle, speed] = [uniform(2, 0, 360), uniform(3, 20, 120)].map((all) =>
      all.slice(0, SPARKS),
    );
    return {
      x: uniform(0, 0, WIDTH),
      y: uniform(1, 0, HEIGHT),
      turn: uniform(4, 0, 360),
      angle,
      speed,
    };
  }
  if (workload === 'links') {
    const [x, y] = [uniform(0, 0, WIDTH), uniform(1, 0, HEIGHT)];
    const near = (from, column) => uniform(column, -DRIFT, DRIFT).map((way, i) => from[i] + way);
    return { x, y, x2: near(x, 2), y2: near(y, 3), start: uniform(5, -PERIOD, 0) };
  }
  return {
    x: uniform(0, 0, WIDTH),
    y: uniform(1, 0, HEIGHT),
    x2: uniform(2, 0, WIDTH),
    y2: uniform(3, 0, HEIGHT),
    size: uniform(4, 2, 7),
    start: uniform(5, -PERIOD, 0),
    dipTime: unique ? uniform(6, 700, 1300) : new Float32Array(length).fill(1000),
    dipTo: unique ? uniform(7, 0, 0.3) : new Float32Array(length),
    tint: new Uint32Array(length).map((_, i) => (hash(i, 8) | 0x404040) & 0xffffff),
  };
}

// What the workload's items look like, for those who need a texture: straight RGBA.
export function createImage(workload) {
  const side = workload === 'sprites' ? 16 : 8;
  const radius = side / 2;
  const data = new Uint8ClampedArray(side * side * 4);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const grey = hasImage(workload) ? 255 - (128 * x) / side : 255;
      const inside = radius + 0.5 - Math.hypot(x + 0.5 - radius, y + 0.5 - radius);
      data.set([grey, grey, grey, 255 * inside], (y * side + x) * 4);
    }
  }
  return { width: side, height: side, data };
}

// Spangle's tracks for stars and sprites. The arguments are values as a scene gives them.
export const twinkleTrack = (start, dipTime = 1000, dipTo = 0) => ({
  keys: {
    alpha: [
      [500, 1],
      [dipTime, dipTo],
      [1500, 1],
    ],
  },
  duration: PERIOD,
  loop: true,
  start,
});

export const random = (low, high) => ({ random: [low, high] });

export const span = (from, to, duration = PERIOD) => [
  [0, from],
  [duration, to],
];

export const travelTrack = ({ x, y, x2, y2, start }) => ({
  keys: { x: span(x, x2), y: span(y, y2), rotation: span(0, 360) },
  loop: true,
  yoyo: true,
  start,
});

// An orbit, bent by two octaves of noise in each axis. plain-loop.js has the same maths.
export const flowTrack = ({ x2, y2 }) => ({
  let: {
    r: x2,
    phase: y2,
    a: 'tau * u + phase',
    X: '640 + 0.45 * r * cos(a)',
    Y: '360 + 0.25 * r * sin(a)',
    z: 't / 4000',
  },
  formula: {
    x: 'X + 40 * noise(X / 300, Y / 300, z) + 12 * noise(X / 100, Y / 100, z)',
    y: 'Y + 40 * noise(Y / 300, X / 300, z) + 12 * noise(Y / 100, X / 100, z)',
  },
  duration: ORBIT,
  loop: true,
});

// Inputs that nothing was tuned to, as scene files that the native program and the page both load.
import { writeFileSync } from 'node:fs';
import * as bench from './input.js';
import { execute, folder, writeTable } from './native.js';

const { span, WIDTH, HEIGHT } = bench;
const { random } = bench;
const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const start = random(-bench.PERIOD, 0);
const places = { x: random(0, WIDTH), y: random(0, HEIGHT) };
const twinkle = bench.twinkleTrack(start);
const travel = bench.travelTrack({ ...places, x2: places.x, y2: places.y, start });
const swing = (keys, more) => ({ keys, loop: true, yoyo: true, start, ...more });
const color = { pick: ['#4cc9f0', '#f72585', '#ffd166'] };

const stars = (count, more) => ({
  count,
  ...places,
  size: random(2, 7),
  color: bench.STAR_COLOR,
  tracks: [twinkle],
  ...more,
});
const starScene = (more) => (count) => ({ layers: [stars(count, more)] });

function writeJson(name, content) {
  writeFileSync(`${folder}/${name}.json`, JSON.stringify(content));
  return `${folder}/${name}.json`;
}

const spriteScene = (size) => (count) => {
  const layer = (shape, size) => ({ shape, size, x: 128, y: 128 });
  const art = { width: 256, height: 256, layers: [layer('glow', 256), layer('star', 240)] };
  execute('build/spangle', ['render', writeJson('art', art), '-o', `${folder}/art.png`]);
  return { layers: [{ image: 'art.png', count, size, color, tracks: [travel] }] };
};

const easings = ['elastic-out', 'cubic-bezier(1, 0, 0, 1)', 'spring', 'bounce-out'];

// `scene` makes a case's scene for a count of items.
export const wideCases = {
  plain: { what: 'Stars, for comparison', count: 100_000, scene: starScene() },
  glows: {
    what: 'Glows of 100 to 300 px',
    count: 1000,
    scene: starScene({ shape: 'glow', size: random(100, 300), color }),
  },
  additive: {
    what: 'Additive glows of 4 to 14 px',
    count: 100_000,
    scene: starScene({ shape: 'glow', blend: 'add', size: random(4, 14), color }),
  },
  'large-sprites': { what: 'Turning sprites of 256 px', count: 200, scene: spriteScene(256) },
  shrunken: {
    what: 'The same image at 6 to 24 px',
    count: 20_000,
    scene: spriteScene(random(6, 24)),
  },
  '4k': { what: 'Stars at 3840×2160', count: 100_000, scene: starScene(), scale: 3 },
  layers: {
    what: 'Stars in 200 layers',
    count: 100_000,
    scene: (count) => ({ layers: list(200, () => stars(count / 200)) }),
  },
  compositions: {
    what: '1,000 compositions, a layer each',
    count: 100_000,
    scene: (count) => ({
      layers: list(1000, (i) => stars(count / 1000, { name: `l${i}`, tracks: [] })),
      compositions: list(1000, (i) => ({
        speed: 0.5 + i / 1000,
        children: [{ ...twinkle, target: `l${i}` }],
      })),
    }),
  },
  keys: {
    what: 'A track of 200 keys',
    count: 100_000,
    scene: starScene({ tracks: [swing({ alpha: list(200, (i) => [i * 10, (i % 7) / 6]) })] }),
  },
  easings: {
    what: 'Elastic, Bézier, spring and bounce',
    count: 100_000,
    scene: starScene({
      tracks: [swing({ size: list(5, (i) => [i * 500, i % 2 ? 7 : 2, easings[i % 4]]) })],
    }),
  },
  tracks: {
    what: 'Eight tracks on each star',
    count: 100_000,
    scene: starScene({
      tracks: [
        twinkle,
        swing({ scale: span(0.8, 1.2, 900) }),
        ...list(6, (i) => swing({ ['xy'[i % 2]]: span(-9, 9, 500 + 170 * i) }, { mode: 'add' })),
      ],
    }),
  },
  zoom: {
    what: 'Zoomed 50 times, most off screen',
    count: 1_000_000,
    scene: (count) => ({ camera: { zoom: 50 }, layers: [stars(count, { size: 0.3 })] }),
  },
  'one-tile': {
    what: 'All within 16×16 px',
    count: 100_000,
    scene: starScene({ x: random(648, 664), y: random(360, 376) }),
  },
  pick: {
    what: 'One `pick` that misses, in place of a frame',
    count: 1_000_000,
    scene: starScene({ y: random(0, HEIGHT - 6) }),
    action: 'pick',
  },
  csv: {
    what: 'Stars from a CSV file',
    count: 1_000_000,
    csv: true,
    scene(count) {
      const columns = writeTable('wide.csv', bench.createInput('stars', count), ['x', 'y', 'size']);
      return { layers: [stars(count, { data: 'wide.csv', ...columns })] };
    },
  },
  png: {
    what: 'Encoding a PNG, in place of a frame',
    count: 100_000,
    scene: starScene(),
    action: 'png',
    nativeOnly: true,
  },
  'first-frame': { what: 'A small scene, for its first frame', count: 1000, scene: starScene() },
};

// Writes a case's files, and gives the job that loads them.
export function wideJob(name, size) {
  const { scene, count: usual, scale, action, csv } = wideCases[name];
  const count = usual * bench.sizes[size];
  const file = writeJson(`wide-${name}`, scene(count));
  return { workload: name, size, count, scene: file, scale, action, csv };
}

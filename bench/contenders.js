// Who is measured, through which interface, and on which workloads.
import { availableParallelism } from 'node:os';
import { usualCounts } from './input.js';

const all = Object.keys(usualCounts);
const without = (workloads, ...names) => workloads.filter((name) => !names.includes(name));
const uncounted = without(all, 'density'); // which takes software GL too long
// Those that most peers draw, and those that 0.1.0 can.
export const COMMON = ['stars', 'sprites', 'clicks', 'clicks-unique', 'morph', 'stream', 'churn'];
export const PLAIN = [...COMMON, 'confetti'];

const page = (label, module, workloads, more) => ({
  label,
  via: 'js',
  module,
  workloads,
  peer: module !== 'spangle',
  ...more,
});
const native = (label, name, workloads, ...args) => ({
  label,
  via: 'c',
  args: ['--with', name, ...args],
  workloads,
  peer: name !== 'cpu' && name !== 'gl',
});

const manyCores = availableParallelism() > 2;

// In the order in which they run and are listed. One with `before` is that contender as another
// checkout has built it.
export const contenders = {
  js: page('Spangle, default back end', 'spangle', all, { backend: 'auto' }),
  'js-before': page('The other checkout, default back end', 'spangle', PLAIN, {
    backend: 'auto',
    before: 'js',
  }),
  'js-gl': page('Spangle, `gl` forced', 'spangle', uncounted, { backend: 'gl' }),
  'js-gl-before': page('The other checkout, `gl` forced', 'spangle', PLAIN, {
    backend: 'gl',
    before: 'js-gl',
  }),
  pixi: page('PixiJS, plain loop', 'pixi', [...COMMON, 'flow', 'faint']),
  'pixi-spawn': page('PixiJS, a pool in a plain loop', 'pixi-spawn', ['spawn']),
  gsap: page('PixiJS with GSAP', 'gsap', without(COMMON, 'stream')),
  phaser: page('Phaser SpriteGPULayer', 'phaser', COMMON),
  canvas: page('Canvas 2D', 'canvas', COMMON, { untinted: true }),
  'canvas-lines': page('Canvas 2D, a grid or gradients', 'canvas-lines', ['links', 'trails']),
  tsparticles: page('tsParticles slim', 'tsparticles', ['links'], { ownRandom: true }),
  confetti: page('canvas-confetti', 'confetti', ['confetti'], { ownRandom: true }),
  cpu: native('Spangle C, CPU, all threads', 'cpu', all),
  'cpu-before': { ...native('The other checkout, C, CPU', 'cpu', PLAIN), before: 'cpu' },
  'cpu-2': native('Spangle C, CPU, two threads', 'cpu', manyCores ? all : [], '--threads', '2'),
  'cpu-1': native('Spangle C, CPU, one thread', 'cpu', all, '--threads', '1'),
  gl: native('Spangle C, GL', 'gl', uncounted),
  'sdl-software': native('SDL2, software', 'sdl-software', COMMON),
  'sdl-gles2': native('SDL2, GLES2', 'sdl-gles2', COMMON),
  instanced: native('Instanced quads, 168 bytes', 'instanced', []),
  datashader: { label: 'Datashader', via: 'python', workloads: ['density'], peer: true },
  cli: { label: 'Spangle, command line', via: 'cli', workloads: ['stars', 'sprites'] },
};

// Spangle's libraries, through each interface and renderer.
export const SPANGLES = ['js', 'js-gl', 'cpu', 'cpu-1', 'gl'];

export const inBrowser = (name) => contenders[name].via === 'js';

// The measured rows of one workload and size, by contender.
export function cell(rows, workload, size) {
  const found = rows.filter((row) => row.workload === workload && row.size === size && row.frames);
  return Object.fromEntries(found.map((row) => [row.contender, row]));
}

export function fastestPeer(rowsByName, browser) {
  return Object.values(rowsByName)
    .filter(({ contender }) => contenders[contender].peer && inBrowser(contender) === browser)
    .sort((a, b) => a.median - b.median)[0];
}

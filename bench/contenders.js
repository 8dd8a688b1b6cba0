// Who is measured, through which interface, and on which workloads.
import { availableParallelism } from 'node:os';
import { hasLines, isBrowserOnly, isHeap, usualCounts } from './input.js';

const lined = Object.keys(usualCounts).filter(hasLines); // which have peers only in the browser
const all = Object.keys(usualCounts).filter((name) => !isBrowserOnly(name));
const common = all.filter((name) => !isHeap(name) && name !== 'flow'); // which most peers draw
const except = (...names) => common.filter((name) => !names.includes(name));
const uncounted = all.filter((name) => name !== 'density'); // which takes software GL too long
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

// In the order in which they run and are listed.
export const contenders = {
  js: page('Spangle, default back end', 'spangle', [...all, ...lined, 'spawn'], {
    backend: 'auto',
  }),
  'js-gl': page('Spangle, `gl` forced', 'spangle', [...uncounted, ...lined, 'spawn'], {
    backend: 'gl',
  }),
  pixi: page('PixiJS, plain loop', 'pixi', [...except('confetti'), 'flow', 'faint']),
  'pixi-spawn': page('PixiJS, a pool in a plain loop', 'pixi-spawn', ['spawn']),
  gsap: page('PixiJS with GSAP', 'gsap', except('confetti', 'stream')),
  phaser: page('Phaser SpriteGPULayer', 'phaser', except('confetti')),
  canvas: page('Canvas 2D', 'canvas', except('confetti'), { untinted: true }),
  'canvas-lines': page('Canvas 2D, a grid or gradients', 'canvas-lines', lined),
  tsparticles: page('tsParticles slim', 'tsparticles', ['links'], { ownRandom: true }),
  confetti: page('canvas-confetti', 'confetti', ['confetti'], { ownRandom: true }),
  cpu: native('Spangle C, CPU, all threads', 'cpu', all),
  'cpu-2': native('Spangle C, CPU, two threads', 'cpu', manyCores ? all : [], '--threads', '2'),
  'cpu-1': native('Spangle C, CPU, one thread', 'cpu', all, '--threads', '1'),
  gl: native('Spangle C, GL', 'gl', uncounted),
  'sdl-software': native('SDL2, software', 'sdl-software', except('confetti')),
  'sdl-gles2': native('SDL2, GLES2', 'sdl-gles2', except('confetti')),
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

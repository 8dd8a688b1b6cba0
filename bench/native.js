// Measurements of build/spangle-bench and of the command line, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import * as bench from './input.js';
import { thumbnail } from './picture.js';

export const folder = 'build/bench';

export function execute(program, args, options) {
  const run = spawnSync(program, args.map(String), { maxBuffer: 2 ** 26, ...options });
  if (run.status !== 0) {
    throw new Error(run.error?.message ?? `${program}: ${run.signal ?? run.stderr}`.trim());
  }
  return run.stdout;
}

export function measureNative({ args, before }, job) {
  const { workload, count, budget, scene, scale = 1, action, against } = job;
  const file = `${folder}/picture.rgba`;
  const result = execute(`${before ? against : '.'}/build/spangle-bench`, [
    ...(scene ? [scene] : [workload, '--count', count]),
    ...[...args, '--budget', budget, '--scale', scale, '--action', action ?? 'render'],
    ...['--picture', file, '--json'],
  ]);
  const size = { width: bench.WIDTH * scale, height: bench.HEIGHT * scale };
  const picture = thumbnail({ ...size, data: readFileSync(file) }, action === 'png');
  return { ...JSON.parse(result), picture };
}

// Datashader is optional. DATASHADER_PYTHON names a Python that has it, if `python3` does not.
export function measureDatashader({ count, budget }) {
  const python = process.env.DATASHADER_PYTHON ?? 'python3';
  if (spawnSync(python, ['-c', 'import datashader']).status !== 0) {
    return { skipped: 'Datashader is not installed' };
  }
  const file = `${folder}/picture.rgba`;
  const result = execute(python, ['bench/datashader_peer.py', count, budget, file]);
  const size = { width: bench.WIDTH, height: bench.HEIGHT };
  return { ...JSON.parse(result), picture: thumbnail({ ...size, data: readFileSync(file) }, true) };
}

// Writes columns of the input as a CSV file, and gives the values that name them.
export function writeTable(name, input, names) {
  const rows = Array.from(input.x, (_, i) => names.map((key) => +input[key][i].toFixed(3)).join());
  writeFileSync(`${folder}/${name}`, `${names.join()}\n${rows.join('\n')}\n`);
  return Object.fromEntries(names.map((column) => [column, { column }]));
}

function writeScene(workload, count) {
  const input = bench.createInput(workload, count);
  const data = `${workload}.csv`;
  const image = bench.createImage(workload);
  let layer;
  if (workload === 'stars') {
    const { start, ...values } = writeTable(data, input, ['x', 'y', 'size', 'start']);
    layer = { data, ...values, color: bench.STAR_COLOR, tracks: [bench.twinkleTrack(start)] };
  } else {
    const columns = writeTable(data, input, ['x', 'y', 'x2', 'y2', 'start', 'tint']);
    layer = { data, image: 'sprite', color: columns.tint, tracks: [bench.travelTrack(columns)] };
  }
  const images = { sprite: { ...image, data: [...image.data] } };
  writeFileSync(`${folder}/${workload}.json`, JSON.stringify({ images, layers: [layer] }));
  return `${folder}/${workload}.json`;
}

// Seen from outside, a frame's time is what more frames add to a run of one: a mean, with no worst.
export function measureCommandLine({ workload, count, budget }) {
  const scene = writeScene(workload, count);
  const render = (args, options) => {
    const began = performance.now();
    const data = execute('build/spangle', ['render', scene, '-o', '-', ...args], options);
    return { data, time: performance.now() - began };
  };
  const { data } = render(['--time', bench.frameTime(bench.FIRST_PICTURE)]);
  const timeOf = (frames) =>
    render(['--fps', 60, '--frames', `0:${frames}`], { stdio: ['ignore', 'ignore', 'pipe'] }).time;
  const setup = timeOf(1);
  let frames = 8;
  let added;
  do added = timeOf(1 + (frames *= 4)) - setup;
  while (added < Math.max(budget, setup) / 2);
  const picture = thumbnail({ width: bench.WIDTH, height: bench.HEIGHT, data }, true);
  return { median: added / frames, setup, frames, picture };
}

// Motion blur, against what the integral gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Folder, assertNear, pixelAt, swarm } from './support.js';

const size = { width: 400, height: 24 };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// A square that crosses the stage at `speed` pixels a millisecond, from x = 20 at time 0.
function runner(speed, side, color = 'white') {
  const x = [
    [0, 20],
    [1000, 20 + 1000 * speed],
  ];
  return {
    ...size,
    layers: [{ shape: 'square', size: side, y: 12, color, tracks: [{ keys: { x } }] }],
  };
}

// The mean cover of pixel column x by a square whose middle goes steadily from `from` to `to`.
function meanCover(x, side, from, to) {
  const ramp = (at) => clamp(at, 0, 1) ** 2 / 2 + Math.max(at - 1, 0); // the integral of clamp
  const edge = (offset) => (ramp(to + offset - x) - ramp(from + offset - x)) / (to - from);
  return edge(side / 2) - edge(-side / 2);
}

function row(scene, options, frame = 0) {
  const { bytes } = new Folder({ 's.json': scene }).run(`spangle render s.json -o - ${options}`);
  return Array.from({ length: size.width }, (_, x) => pixelAt(bytes, size, x, 12, frame));
}

for (const backend of ['cpu', 'gl']) {
  test(`a streak is the mean over the shutter from the frame's time on, on ${backend}`, () => {
    for (const [speed, side, degrees] of [
      [0.02, 16, 180],
      [0.4, 16, 90],
      [1, 16, 360],
      [3, 4, 270],
    ]) {
      const options = `--fps 10 --shutter ${degrees} --time 20 --backend ${backend}`;
      const [from, to] = [20, 20 + degrees / 3.6].map((time) => 20 + speed * time);
      row(runner(speed, side), options).forEach(([, , , alpha], x) =>
        assertNear([alpha], [255 * meanCover(x, side, from, to)], 2.5, `x ${x} at speed ${speed}`),
      );
    }
  });
}

test('a small, fast item leaves an unbroken streak in its own colour', () => {
  const streak = row(runner(3.5, 4, 'gold'), '--fps 10 --shutter 360 --time 0').slice(24, 366);
  for (const pixel of streak) assertNear(pixel, [255, 215, 0, (255 * 4) / 350], 2);
  assert.ok(streak.every((pixel) => pixel[3] > 1));
});

test('each frame of a video has its own interval, over the matte', () => {
  const options = '--fps 10 --shutter 180 --frames 1:3 --matte #0000ff';
  for (const frame of [0, 1]) {
    const from = 20 + 100 * (frame + 1);
    row(runner(1, 16, 'red'), options, frame).forEach((pixel, x) => {
      const cover = 255 * meanCover(x, 16, from, from + 50);
      assertNear(pixel, [cover, 0, 255 - cover, 255], 3, `x ${x} of frame ${frame}`);
    });
  }
});

test('colours are averaged premultiplied', () => {
  const color = [
    [0, '#ff0000', 'step-end'],
    [50, '#0000ff33'],
  ];
  const layers = [{ shape: 'square', size: 20, x: 12, y: 12, tracks: [{ keys: { color } }] }];
  // Half of red and a tenth of blue.
  const pixel = row({ ...size, layers }, '--fps 10 --shutter 360 --time 0')[12];
  assertNear(pixel, [(255 * 0.5) / 0.6, 0, (255 * 0.1) / 0.6, 255 * 0.6], 2);
});

test('what stands still stays as it is, and frames do not depend on the run', () => {
  const folder = new Folder({ 'swarm.json': swarm, 'ended.json': runner(0.1, 9) });
  const raw = (words) => folder.run(`spangle render ${words} -o -`).bytes;
  assert.ok(raw('ended.json --time 1s --shutter 360').equals(raw('ended.json --time 1s')));
  assert.ok(raw('swarm.json --time 0 --shutter 0').equals(raw('swarm.json --time 0')));
  for (const scene of ['swarm.json --shutter 180', 'ended.json --shutter 180']) {
    const whole = raw(`${scene} --frames 27:33 --threads 1`);
    const parts = ['27:29 --threads 2', '29:33 --threads 3'];
    assert.ok(Buffer.concat(parts.map((part) => raw(`${scene} --frames ${part}`))).equals(whole));
  }
});

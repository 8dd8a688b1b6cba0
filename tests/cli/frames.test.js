// Which frames are drawn, and that threads do not change them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Folder, eventually, swarm } from './support.js';

const frameSize = swarm.width * swarm.height * 4;
const folder = new Folder({ 'swarm.json': swarm });
const raw = (options) => folder.run(`spangle render swarm.json -o - ${options}`).bytes;

test('--frames gives exactly the frames of a whole run, on any number of threads', () => {
  const whole = raw('--threads 1');
  assert.equal(whole.length, 30 * frameSize);
  const parts = [':7 --threads 2', '7:8 --threads 3', '8: --threads 5'];
  assert.ok(Buffer.concat(parts.map((part) => raw(`--frames ${part}`))).equals(whole));
  assert.ok(raw('--time 500').equals(whole.subarray(15 * frameSize, 16 * frameSize)));
  assert.ok(raw('--frames 30:31').equals(whole.subarray(0, frameSize)), 'the loop closes');
  assert.ok(!whole.subarray(29 * frameSize).equals(whole.subarray(0, frameSize)));
});

test('a sequence is numbered by frame, and holds the frames in order', () => {
  folder.run('spangle render swarm.json -o part-%d.png --frames 8:20');
  const names = Array.from({ length: 12 }, (_, i) => `part-${8 + i}.png`);
  assert.deepEqual(folder.list(), [...names, 'swarm.json'].sort());
  assert.ok(folder.decode('part-%d.png', '-start_number 8').equals(raw('--frames 8:20')));
});

test('rates may be fractions, and --duration sets the length', () => {
  assert.equal(raw('--fps 30000/1001 --duration 1001').length, 30 * frameSize);
  assert.equal(raw('--fps 12.5 --duration 2s').length, 25 * frameSize);
  assert.ok(raw('--fps 12.5 --frames 5:6').equals(raw('--time 400')));
});

test('frames leave while later ones are still to be drawn', async (t) => {
  const child = folder.start(t, 'spangle render swarm.json -o - --frames 0:9000000');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  assert.equal((await child.ended)[0], 1);
  assert.match(child.errors, /standard output: Broken pipe/);
});

test('a slow frame shows progress, in a log too, and can be interrupted', async (t) => {
  const heavy = new Folder({
    's.json': { layers: [{ count: 1e6, x: 9, size: 5000, alpha: 0.1 }] },
  });
  const child = heavy.start(t, 'spangle render s.json -o x.png --threads 1 --backend cpu');
  await eventually(() => assert.match(child.errors, /^spangle: +\d+% .* 0\/1 frames, \d+:\d\d/));
  child.kill('SIGINT');
  assert.equal((await child.ended)[1], 'SIGINT');
  assert.deepEqual(heavy.list(), ['s.json']);
});

test('the progress bar shows on a terminal, and only there', () => {
  const command = 'spangle render swarm.json -o x.webp';
  const env = { ...folder.env, TERM: 'xterm' };
  const shown = folder.run(['script', '-qec', command, '/dev/null'], { env }).text;
  assert.match(shown, /100% \[#+\] 30\/30 frames, 0:00 left/);
  const { text, errors } = folder.run(command, { env });
  assert.equal(text + errors, '');
});

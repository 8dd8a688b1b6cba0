// What the tests of the command line and the packages share. SPANGLE_BUILD names the build folder.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const build = resolve(root, process.env.SPANGLE_BUILD ?? 'build');
export const program = join(build, 'spangle');

const scratch = mkdtempSync(join(tmpdir(), 'spangle-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// A new folder outside the checkout, holding `files`, in which programs run with `spangle` on PATH.
export class Folder {
  path = mkdtempSync(join(scratch, 'case-'));
  env = { ...process.env, PATH: `${build}:${process.env.PATH}` };

  constructor(files = {}) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  // An object is written as JSON.
  write(name, content, mode) {
    const plain = typeof content === 'string' || Buffer.isBuffer(content);
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), plain ? content : JSON.stringify(content), { mode });
  }

  read(name) {
    return readFileSync(join(this.path, name));
  }

  list(name = '') {
    return readdirSync(join(this.path, name)).sort();
  }

  // `command` is a list of words, or a string of them.
  attempt(command, options = {}) {
    const [name, ...words] = typeof command === 'string' ? command.split(' ') : command;
    const defaults = { cwd: this.path, env: this.env, maxBuffer: 1 << 28, timeout: 300000 };
    const { error, status, stdout, stderr } = spawnSync(name, words, { ...defaults, ...options });
    assert.ifError(error);
    return { status, bytes: stdout, text: String(stdout), errors: String(stderr) };
  }

  run(command, options) {
    const result = this.attempt(command, options);
    assert.equal(result.status, 0, `${command}\n${result.text.slice(-2000)}${result.errors}`);
    return result;
  }

  shell(script) {
    return this.run(['bash', '-euo', 'pipefail', '-c', script]);
  }

  fails(command, status, message, options) {
    const result = this.attempt(command, options);
    assert.match(result.errors, message);
    assert.equal(result.status, status, `${command}\n${result.errors}`);
  }

  // Starts a program that ends with the test `t` at the latest. Its messages gather in `errors`.
  start(t, command) {
    const [name, ...words] = typeof command === 'string' ? command.split(' ') : command;
    const child = spawn(name, words, { cwd: this.path, env: this.env });
    child.errors = '';
    child.stderr.on('data', (text) => (child.errors += text));
    child.ended = once(child, 'close');
    t.after(() => child.kill());
    return child;
  }

  // Every frame of a file as RGBA, from ffmpeg's decoders.
  decode(name, options = '') {
    const command = `ffmpeg -v error ${options} -i ${name} -vsync passthrough -f rawvideo`;
    const exact = '-sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba -';
    return this.run(`${command} ${exact}`.split(/ +/)).bytes;
  }
}

export function pixelAt(bytes, { width, height }, x, y, frame = 0) {
  const at = ((frame * height + y) * width + x) * 4;
  assert.ok(at + 4 <= bytes.length, `there is no pixel ${x}, ${y} in frame ${frame}`);
  return [...bytes.subarray(at, at + 4)];
}

export function assertNear(actual, expected, tolerance, place = '') {
  const near = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(near, `${place} is ${actual}, not within ${tolerance} of ${expected}`);
}

// Repeats `check` until it stops throwing, and gives its result.
export async function eventually(check) {
  for (const deadline = Date.now() + 30000; ; await sleep(40)) {
    try {
      return check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

// Flat colours at known places, and a white square at 8 + 80 * time / 1000 on the lower half.
export const chart = {
  width: 128,
  height: 64,
  params: { tint: '#00aa00' },
  layers: [
    { shape: 'square', size: 32, x: 16, y: 16, color: { param: 'tint' } },
    { shape: 'square', size: 32, x: 48, y: 16, color: '#c83214' },
    { shape: 'square', size: 32, x: 80, y: 16, color: '#2850f0', alpha: 0.6 },
    {
      name: 'runner',
      shape: 'square',
      size: 16,
      y: 48,
      tracks: [
        {
          keys: {
            x: [
              [0, 8],
              [1000, 88],
            ],
          },
          loop: true,
        },
      ],
    },
  ],
};

// Thousands of colours, none of which stands still.
export const swarm = {
  width: 160,
  height: 90,
  background: '#102030',
  layers: [
    {
      count: 400,
      x: { random: [0, 160] },
      y: { random: [0, 60] },
      size: { random: [2, 7] },
      color: { random: ['#ff4000', '#00c0ff'] },
      tracks: [
        {
          keys: {
            alpha: [
              [0, 1],
              [500, 0],
              [1000, 1],
            ],
          },
          loop: true,
          start: { random: [-1000, 0] },
        },
      ],
    },
  ],
};

// The packed form in which the package holds its WebAssembly gives back the same code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pack } from '../../web/build/pack.js';
import { root } from './harness.js';
import { useBrowser } from './support.js';

/* global createStage */

const built = (name) => readFileSync(join(root, 'build-wasm/web', name));
const textOf = (input) => execFileSync('wasm-dis', ['-'], { input, maxBuffer: 1e8 }).toString();

function unpack(packed, size) {
  const unpacker = new WebAssembly.Instance(new WebAssembly.Module(built('unpack.wasm')));
  const { memory, spg_web_unpack } = unpacker.exports;
  const at = memory.grow(64) * 65536;
  Buffer.from(memory.buffer).set(packed, at);
  spg_web_unpack(at, at + packed.length);
  return Buffer.from(memory.buffer, at + packed.length, size);
}

for (const name of ['core', 'csv']) {
  it(`unpacks ${name}.wasm to what a disassembler takes for the same module`, () => {
    const given = built(`${name}.min.wasm`);
    const { bytes, size } = pack(given);
    assert.ok(textOf(unpack(bytes, size)) === textOf(given));
  });
}

describe('relaxed SIMD', () => {
  const open = useBrowser();

  // Runs in the page. Returns how often the module has each multiplication, and a picture.
  async function draw(hasRelaxed) {
    const { compile } = WebAssembly;
    let counts;
    if (!hasRelaxed) WebAssembly.validate = () => false;
    WebAssembly.compile = (bytes) => {
      counts = [',253,130,1,', ',253,145,2,'].map((code) => bytes.join().split(code).length - 1);
      return compile(bytes);
    };
    const stage = await createStage({ width: 96, height: 96 });
    const data = Uint8Array.from({ length: 256 }, (_, i) => i * 37);
    const [place, size, alpha] = [96, 30, 1].map((most) => ({ random: [0, most] }));
    const items = {
      count: 60,
      x: place,
      y: place,
      size,
      alpha,
      color: { pick: ['white', 'teal'] },
    };
    const looks = [{ shape: 'circle' }, { shape: 'glow' }, { image: 'art', rotation: place }];
    const layers = ['normal', 'add', 'screen', 'multiply'].flatMap((blend) =>
      looks.map((look) => ({ ...items, ...look, blend })),
    );
    await stage.load({ images: { art: { data, width: 8, height: 8 } }, layers });
    return { counts, pixels: [...stage.pixels().data] };
  }

  it('takes the place of the exact multiplication, and draws the same', async (t) => {
    const exact = await (await open(t)).evaluate(draw, false);
    const relaxed = await (await open(t)).evaluate(draw, true);
    assert.ok(exact.counts[0] > 0 && new Set(exact.pixels).size > 200);
    assert.deepEqual(relaxed.counts, exact.counts.toReversed());
    assert.deepEqual(relaxed.pixels, exact.pixels);
  });
});

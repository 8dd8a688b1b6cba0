// The packed form in which the package holds its WebAssembly gives back the same code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { pack } from '../../web/build/pack.js';
import { root } from './harness.js';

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
    const { parts, size } = pack(given);
    assert.ok(textOf(unpack(Buffer.concat(parts), size)) === textOf(given));
  });
}

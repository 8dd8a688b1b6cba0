// The browser build's malloc, realloc and free, against a list of what they have handed out.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { root } from './harness.js';

const module = new WebAssembly.Module(readFileSync(`${root}/build-wasm/web/csv.min.wasm`));

function open() {
  const anything = new Proxy({}, { get: () => () => 0 });
  return new WebAssembly.Instance(module, new Proxy({}, { get: () => anything })).exports;
}

describe('the allocator', () => {
  it('keeps blocks aligned, apart and whole, and merges all that is freed', () => {
    const { malloc, realloc, free, memory } = open();
    const start = memory.buffer.byteLength;
    let seed = 1;
    const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const bytesOf = ({ at, size }) => Buffer.from(memory.buffer, at, size);
    const expectWhole = (block) =>
      assert.ok(bytesOf(block).equals(Buffer.alloc(block.size, block.mark)));
    const blocks = Array(300).fill({ at: 0, size: 0, mark: 0 });
    let [held, most] = [0, 0];
    for (let step = 0; step < 30000; step++) {
      const i = random(blocks.length);
      const old = blocks[i];
      const size = random(2 ** (1 + random(18)));
      const resizes = random(2);
      expectWhole(old);
      if (!resizes) free(old.at);
      const at = resizes ? realloc(old.at, size) : malloc(size);
      assert.ok(at > 0 && at % 16 === 0);
      if (resizes) expectWhole({ ...old, at, size: Math.min(size, old.size) });
      bytesOf((blocks[i] = { at, size, mark: step & 255 })).fill(step & 255);
      most = Math.max(most, (held += size - old.size));
    }
    const grown = memory.buffer.byteLength - start;
    assert.ok(grown < most * 2, `${grown} bytes for ${most}`);
    blocks.forEach(({ at }) => free(at));
    assert.equal(malloc(grown - 32), start + 16);
    assert.equal(memory.buffer.byteLength - start, grown);
  });

  it('grows the last block in place, and refuses what does not fit', () => {
    const { malloc, realloc, free } = open();
    const first = malloc(100);
    for (let size = 1000; size < 1e8; size *= 3) assert.equal(realloc(first, size), first);
    for (const size of [2 ** 31 - 2, 2 ** 31, 2 ** 32 - 1]) {
      assert.deepEqual([malloc(size), realloc(first, size)], [0, 0]);
    }
    free(first);
    assert.equal(malloc(1.5e9), first);
    assert.equal(malloc(1e9), 0);
  });
});

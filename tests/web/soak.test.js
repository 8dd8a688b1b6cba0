// A long run of edits in the browser leaves the memory where it was.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useBrowser } from './support.js';

async function setUp() {
  // The whole of the module's memory counts, and not only what the stage says that it holds.
  let memory;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    ({ memory } = instance.exports);
    return instance;
  };
  const stage = await window.createStage({ width: 200, height: 200 });
  const layer = stage.addLayer();
  const items = Array.from({ length: 1000 }, () => layer.add());
  window.soak = (count) => {
    for (let i = 0; i < count; i++) {
      const at = i % items.length;
      items[at].remove();
      items[at] = layer.add({ x: i % 200, y: i % 199 });
      stage.animate(items[(i * 7) % items.length], { to: { x: i % 197 }, ease: 'ease' });
      if (at === 0) {
        stage.advance(16);
        stage.render();
      }
    }
    return stage.stats.bytesHeld + memory.buffer.byteLength;
  };
}

describe('a soak', () => {
  const open = useBrowser({ webgl: false });

  it('of a million adds, retargets and removes keeps memory flat', async (t) => {
    const page = await open(t);
    const devtools = await page.context().newCDPSession(page);
    await page.evaluate(setUp);
    async function heldAfter(count) {
      const inStage = await page.evaluate((count) => window.soak(count), count);
      await devtools.send('HeapProfiler.collectGarbage');
      return inStage + (await devtools.send('Runtime.getHeapUsage')).usedSize;
    }
    const early = await heldAfter(100000);
    const late = await heldAfter(1000000);
    assert.ok(late - early < 1000000, `${late - early} bytes more: a byte or more for each round`);
  });
});

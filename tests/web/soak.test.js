// Long runs of edits in the browser leave the memory where it was, and running out of it is an error
// that the stage survives.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { root } from './harness.js';
import { backends, useBrowser } from './support.js';

const FOLDER = '/tests/features/scenes/';
const scenes = readdirSync(root + FOLDER)
  .filter((name) => name.endsWith('.json'))
  .map((name) => FOLDER + name);

const SLACK = { stage: 100_000, module: 300_000, script: 300_000, glObjects: 0 };

// Leaves `stage`, the exports of its module, and a count of the GL objects that are alive.
async function openStage(backend) {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    window.core ??= instance.exports;
    return instance;
  };
  window.glObjects = new Set();
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'VertexArray', 'Program']) {
    const { [`create${kind}`]: create, [`delete${kind}`]: remove } = gl;
    gl[`create${kind}`] = function () {
      const made = create.call(this);
      window.glObjects.add(made);
      return made;
    };
    gl[`delete${kind}`] = function (object) {
      window.glObjects.delete(object);
      remove.call(this, object);
    };
  }
  const { parseCsv: csv } = await import('/dist/csv.js');
  const canvas = window.addCanvas('width:200px;height:100px');
  window.stage = await window.createStage(canvas, { backend, autoplay: false, csv });
  window.stage.on('warning', () => {});
}

// Leaves the steps of a session with a scene, which take away again all that they add.
function defineSession() {
  const { stage } = window;
  const table = (round) => ({
    id: ['a', `k${round}`, `k${round + 1}`],
    day: ['2024-01-01', '2024-02-01', `2024-03-0${1 + (round % 9)}`],
    v: [10, 200, 3000],
  });
  window.stepsOf = (round) => {
    const [layer] = stage.layers;
    let added, chosen, formula, path, source;
    return [
      () => layer.name === 'keyed' && layer.update(table(round), { duration: 50 }),
      () => (added = layer.add({ count: 2, x: 60, y: { spread: [20, 80] } })),
      () => stage.animate(added.at(0), { to: { x: 90, y: 40 }, arc: 0.3 }),
      () => (formula = stage.animate(layer, { let: { r: 2 }, formula: { size: 'size + r * u' } })),
      () => (path = stage.animate(layer, { path: 'M0 0 q9 9 20 0', mode: 'add' })),
      () => (source = stage.animate(added, { source: 'pointer', duration: 80, loop: true })),
      () => formula.set({ r: round % 5 }),
      () => stage.pointer.set({ x: 40 + (round % 9), y: 30 }),
      () => stage.advance(100),
      () => (chosen = layer.select({ polygon: [0, 0, 200, 10, 200, 100, 10, 100] })),
      () => stage.animate(chosen.others(), { to: { alpha: 0.5 } }),
      () => stage.flyTo(layer, { duration: 150, maxZoom: 1.2 }),
      () => stage.pick(1, 1, 300).get(),
      () => stage.render(),
      () => round % 30 === 0 && stage.snapshot({ pixelRatio: 2 }),
      () => [formula, path, source].forEach((track) => track.cancel()),
      () => added.remove(),
    ];
  };
}

describe('a soak', () => {
  const open = useBrowser();

  // Gives a function that runs `work` in the page, and then tells what is held. The whole of the
  // module's memory counts, and not only what the stage says that it holds.
  async function start(t, backend) {
    const page = await open(t);
    const devtools = await page.context().newCDPSession(page);
    await page.evaluate(openStage, backend);
    await page.evaluate(defineSession);
    return async (work, argument) => {
      const result = await page.evaluate(work, argument);
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize: script } = await devtools.send('Runtime.getHeapUsage');
      const held = await page.evaluate(() => ({
        stage: window.stage.stats.bytesHeld,
        module: window.core.memory.buffer.byteLength,
        glObjects: window.glObjects.size,
      }));
      return { result, script, ...held };
    };
  }

  it('of a million adds, retargets and removes keeps memory flat', async (t) => {
    const run = await start(t, 'cpu');
    const churn = (count) => {
      const { stage } = window;
      const layer = stage.layers[0] ?? stage.addLayer();
      const items = (window.items ??= Array.from({ length: 1000 }, () => layer.add()));
      for (let i = 0; i < count; i++) {
        const at = i % items.length;
        items[at].remove();
        items[at] = layer.add({ x: i % 200, y: i % 99 });
        stage.animate(items[(i * 7) % items.length], { to: { x: i % 197 }, ease: 'ease' });
        if (at === 0) {
          stage.advance(16);
          stage.render();
        }
      }
    };
    const total = ({ script, stage, module }) => script + stage + module;
    const early = total(await run(churn, 100000));
    const late = total(await run(churn, 1000000));
    assert.ok(late - early < 1000000, `${late - early} bytes more: a byte or more for each round`);
  });

  for (const backend of backends) {
    it(`of sessions with every feature keeps memory flat on ${backend}`, async (t) => {
      const run = await start(t, backend);
      const load = (scene) => window.stage.load(scene);
      const play = async (rounds) => {
        for (window.round ??= 0; rounds-- > 0; window.round++) {
          for (const step of window.stepsOf(window.round)) {
            const made = step();
            if (made instanceof Promise) await made;
          }
        }
      };
      // Software GL compiles slowly. The tests in C take all scenes through that renderer.
      const few = scenes.filter((scene) => /lines|density/.test(scene));
      const [chosen, rounds] = backend === 'gl' ? [few, 4] : [scenes, 60];
      for (const scene of chosen) {
        await run(load, scene);
        const early = await run(play, rounds);
        const late = await run(play, 2 * rounds);
        for (const [what, slack] of Object.entries(SLACK)) {
          assert.ok(
            late[what] <= early[what] + slack,
            `${scene}: ${what} grew from ${early[what]} to ${late[what]}`,
          );
        }
        assert.equal(late.glObjects > 0, backend === 'gl');
      }
    });
  }

  it('under a lack of memory gets errors that say so, and goes on afterwards', async (t) => {
    const run = await start(t, 'cpu');
    const { result } = await run(async (scenes) => {
      const { stage, core } = window;
      let failures = 0;
      // Its own frames may fall between the steps.
      stage.on('error', (error) => (failures += error.code === 'memory' ? 0 : NaN));
      // Takes all of the module's memory but for one block of `room` bytes.
      function takeMemory(room) {
        const [spared, taken] = [core.malloc(room), []];
        for (let size = 2 ** 30; size >= 1; size /= 2) {
          for (let block; (block = core.malloc(size));) taken.push(block);
        }
        core.free(spared);
        return taken;
      }
      async function starve(step) {
        for (let room = 16; ; room *= 2) {
          const taken = takeMemory(room);
          try {
            const made = step();
            return made instanceof Promise && (await made);
          } catch (error) {
            if (error.code !== 'memory' || room > 1e8) throw error;
            failures++;
          } finally {
            taken.forEach((block) => core.free(block));
          }
        }
      }
      for (const scene of scenes) {
        await starve(() => stage.load(scene));
        for (const step of window.stepsOf(0)) await starve(step);
      }
      return failures;
    }, scenes);
    assert.ok(result > 100, `only ${result} calls failed`);
  });
});

// The presets and samples as scenes, drawn headless in Node.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { parseCsv } from '../../dist/csv.js';
import { scenes } from '../../dist/presets.js';
import { createStage } from '../../dist/spangle.js';
import { catalog } from '../../gallery/catalog.js';
import { root } from '../web/harness.js';

const read = (file) => readFileSync(`${root}/scenes/${file}`);
const files = readdirSync(`${root}/scenes`, { recursive: true }).filter((file) =>
  file.endsWith('.json'),
);

// Node decodes no files and draws no text, so pixels and tables are put in their places.
async function sceneOf(file) {
  const scene = JSON.parse(read(file));
  for (const image of Object.values(scene.images ?? {}).filter(({ image }) => image)) {
    const { width, height, data } = PNG.sync.read(read(image.image));
    image.image = { width, height, data };
  }
  if (scene.params?.image?.text) {
    const { width, height, data } = PNG.sync.read(read('art/fish.png'));
    scene.params.image = { width, height, data };
  }
  for (const layer of scene.layers.filter(({ data }) => data)) {
    layer.data = await parseCsv(String(read(layer.data)));
  }
  return scene;
}

async function open(t, scene, size, params) {
  const stage = await createStage(size);
  t.after(() => stage.destroy());
  await stage.load({ ...scene, ...size }, params);
  return stage;
}

function frameAt(stage, time) {
  stage.render(time);
  return stage.pixels().data.slice();
}

const changed = (a, b) => a.filter((byte, i) => Math.abs(byte - b[i]) > 3).length / a.length;

describe('every scene', () => {
  it('is in the gallery, and each preset in the package', () => {
    assert.deepEqual(catalog.map(({ file }) => file).sort(), files.sort());
    for (const file of readdirSync(`${root}/scenes/presets`)) {
      assert.deepEqual(scenes[file.replace('.json', '')], JSON.parse(read(`presets/${file}`)));
    }
  });

  for (const { file, still } of catalog) {
    it(`${file} moves, and its end meets its start`, async (t) => {
      const stage = await open(t, await sceneOf(file), { width: 480, height: 270 });
      const first = frameAt(stage, 0);
      assert.ok(changed(first, frameAt(stage, still + 1500)) > 0.001);
      assert.ok(changed(first, frameAt(stage, stage.duration)) < 0.0001);
    });

    it(`${file} shows on a wide and on a tall stage`, async (t) => {
      const scene = await sceneOf(file);
      for (const size of [
        { width: 1200, height: 200 },
        { width: 320, height: 700 },
      ]) {
        const stage = await open(t, scene, size);
        const full = frameAt(stage, still);
        stage.layers.forEach((layer) => layer.set({ hidden: true }));
        assert.ok(changed(full, frameAt(stage, still)) > 0.002, `${size.width} wide`);
      }
    });
  }
});

describe('presets', () => {
  it('keep their density', async (t) => {
    for (const [name, layer] of Object.entries({ starfield: 'stars', snow: 'flakes' })) {
      const stage = await open(t, scenes[name], { width: 1000, height: 500 }, { density: 600 });
      assert.equal(stage.layer(layer).count, 300);
      stage.resize(2000, 1000);
      assert.equal(stage.layer(layer).count, 1200);
    }
  });

  it('show a shooting star for a small part of the time', async (t) => {
    const stage = await open(t, scenes.starfield, { width: 100, height: 100 });
    let seen = 0;
    for (let step = 0; step < 100; step++) {
      stage.seek((step * stage.duration) / 100);
      seen += stage
        .layer('shooting stars')
        .getAll()
        .some(({ visible }) => visible);
    }
    assert.ok(seen > 5 && seen < 20, `${seen}%`);
  });

  it('throw confetti that rises, turns over and falls', async (t) => {
    const stage = await open(t, scenes.confetti, { width: 100, height: 100 });
    const [early, high, late] = [100, 900, 2500].map((time) => {
      stage.seek(time);
      return stage.layer('confetti').getAll();
    });
    const mean = (pieces) => pieces.reduce((sum, { y }) => sum + y, 0) / pieces.length;
    assert.ok(mean(high) < mean(early) - 100 && mean(late) > mean(high) + 100);
    const flipped = high.filter(({ scaleY }) => scaleY < 0).length / high.length;
    assert.ok(flipped > 0.15 && flipped < 0.85);
  });

  it('take pixels as a plain list, which must hold bytes', async (t) => {
    const scene = (red) => ({
      images: { dot: { width: 2, height: 2, data: Array(4).fill([red, 20, 30, 255]).flat() } },
      background: { image: 'dot' },
    });
    const stage = await open(t, scene(10), { width: 1, height: 1 });
    assert.deepEqual([...frameAt(stage, 0)], [10, 20, 30, 255]);
    await assert.rejects(stage.load(scene(256)), /images\.dot\.data.*0 to 255, not 256/);
  });
});

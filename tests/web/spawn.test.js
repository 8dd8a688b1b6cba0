// Sources and effects as scenes and JavaScript give them.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createStage } from '../../dist/spangle.js';

async function open(t, files = {}) {
  const fetch = async (url) =>
    new Response(JSON.stringify(files[url]), { status: files[url] ? 200 : 404 });
  const stage = await createStage({ width: 200, height: 100 }, { fetch });
  t.after(() => stage.destroy());
  return stage;
}

const keys = (to, time) => ({
  keys: {
    x: [
      [0, 0],
      [time, to],
    ],
  },
});
const slider = { layers: [{ size: 6, tracks: [keys(40, 1000)] }] };
const near = (got, wanted) => assert.ok(Math.abs(got - wanted) < 0.01, `${got} is not ${wanted}`);

it('a source may be a later layer, items or the pointer', async (t) => {
  const stage = await open(t);
  const smoke = { count: 2, tracks: [{ source: 'ship', start: [100, 300], duration: 900 }] };
  await stage.load({ layers: [smoke, { name: 'ship', count: 1, tracks: [keys(100, 1000)] }] });
  stage.seek(500);
  stage.layers[0].getAll().forEach(({ x }, i) => near(x, [10, 30][i]));
  stage.pointer.set({ x: 7 });
  const ship = stage.layer('ship');
  for (const [source, x] of [
    [ship.at(0), 50],
    [ship, 50],
    [stage.pointer, 7],
    ['pointer', 7],
  ]) {
    const spark = stage.addLayer().add();
    stage.animate(spark, { source, duration: 900 });
    near(spark.get().x, x);
  }
});

it('a table places and times copies of a named effect, which can be sought', async (t) => {
  const stage = await open(t);
  const data = { x: [20, 120], when: [0, 2000] };
  const copies = { effect: 'slider', data, x: { column: 'x' }, y: 50, start: { column: 'when' } };
  await stage.load({ effects: { slider }, layers: [copies] });
  assert.equal(stage.duration, 3000);
  stage.advance(9000);
  stage.seek(2500);
  assert.deepEqual([stage.pick(140, 50).get().x, stage.pick(40, 50)], [120, null]);
  stage.seek(500);
  assert.deepEqual([stage.pick(140, 50), stage.pick(40, 50).get().x], [null, 20]);
});

it('a copy starts when it is added, and frees itself', async (t) => {
  const stage = await open(t);
  const layer = stage.addLayer({ effect: slider });
  assert.deepEqual([layer.count, layer.effectDuration], [0, 1000]);
  stage.advance(700);
  layer.add({ x: 50, y: 50, scale: 2 });
  stage.advance(500);
  assert.ok(stage.pick(94, 50) && !stage.pick(98, 50));
  stage.advance(501);
  assert.equal(layer.count, 0);
});

it("an effect's file names others from its own folder", async (t) => {
  const outer = { layers: [{ effect: 'inner.json', y: 20 }] };
  const stage = await open(t, { 'fx/outer.json': outer, 'fx/inner.json': slider });
  await stage.load({ layers: [{ effect: 'fx/outer.json', x: 10, y: 10 }] });
  stage.seek(500);
  assert.ok(stage.pick(30, 30));
});

it('errors name their place', async (t) => {
  const stage = await open(t, {
    'self.json': { layers: [{ effect: 'self.json' }] },
    'bad.json': { layers: [{ sise: 1 }] },
  });
  const follows = (name, source) => ({ name, count: 1, tracks: [{ source, duration: 9 }] });
  const circle = { a: { layers: [{ effect: 'b' }] }, b: { layers: [{}, { effect: 'a' }] } };
  for (const [scene, message] of [
    [{ layers: [follows('a', 'a')] }, /layers\[0\]\.tracks\[0\]\.source: .*follow themselves/],
    [
      { layers: [follows('a', 'b'), follows('b', 'a')] },
      /layers\[1\]\.tracks\[0\]\.source: .*follow themselves/,
    ],
    [{ layers: [follows('ship', 'shop')] }, /tracks\[0\]\.source: unknown source "shop"/],
    [
      { effects: circle, layers: [{ effect: 'a' }] },
      /effects\.b\.layers\[1\]\.effect: .*contains itself/,
    ],
    [{ layers: [{ effect: 'self.json' }] }, /"self.json": layers\[0\]\.effect: .*contains itself/],
    [{ layers: [{ effect: 'bad.json' }] }, /layers\[0\]\.effect: "bad.json": layers\[0\].*sise/],
    [{ effects: { boom: slider }, layers: [{ effect: 'bom' }] }, /did you mean "boom"/],
    [{ layers: [{ effect: { background: 'red' } }] }, /layers\[0\]\.effect.*background/],
    [
      { layers: [{ effect: { layers: [{ wrap: true }] } }] },
      /layers\[0\]\.effect\.layers\[0\]\.wrap/,
    ],
    [{ layers: [{ start: 5 }] }, /layers\[0\]\.start: is only for a layer with an effect/],
  ]) {
    await assert.rejects(stage.load(scene), message);
  }
});

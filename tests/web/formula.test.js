// Formulas through the JavaScript interface, headless.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { noise } from '../../bench/noise.js';
import { createStage } from '../../dist/spangle.js';

async function open(t) {
  const stage = await createStage({ width: 200, height: 100 });
  t.after(() => stage.destroy());
  return stage;
}

test('track.set changes constants, and refuses what is not one', async (t) => {
  const stage = await open(t);
  const layer = stage.addLayer({ count: 2 });
  const track = stage.animate(layer, {
    let: { r: 10, twice: '2 * r' },
    formula: { x: 'twice * i' },
  });
  track.set({ r: 120 });
  assert.equal(layer.at(1).get().x, 240);
  assert.throws(() => track.set({ R: 1 }), /unknown constant "R"; did you mean "r"/);
  assert.throws(() => track.set({ r: '5' }), /r: must be one number/);
  assert.throws(() => track.set(5), /expected an object/);
  track.cancel();
  track.set({ r: 1 });
  assert.equal(layer.at(1).get().x, 0);
});

test('a formula drives a plain object, and follows its constants while paused', async (t) => {
  const stage = await open(t);
  const meter = { level: 5 };
  const track = stage.animate(meter, { let: { gain: 2 }, formula: { level: 'level + gain * t' } });
  stage.advance(100);
  assert.equal(meter.level, 205);
  track.set({ gain: 3 });
  assert.equal(meter.level, 305);
});

// Saved scenes depend on it, and the benchmark's peers draw with this copy.
test('noise is what its plain version in doubles gives', async (t) => {
  const stage = await open(t);
  const formula = 'noise(i / 16 - 30, 7 - i / 64, i / 128)';
  const items = stage.addLayer({ count: 1000, x: { formula } }).getAll();
  const errors = items.map(({ x }, i) => Math.abs(x - noise(i / 16 - 30, 7 - i / 64, i / 128)));
  assert.ok(Math.max(...errors) < 1e-4, `${Math.max(...errors)} off`);
});

// Ordinary edits give the picture that was asked for, and long streams of them pile nothing up.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createStage } from 'spangle';
import { near } from './support.js';

const newStage = () => createStage({ width: 1280, height: 720 });
const xs = (items) => items.getAll().map((item) => item.x);
const pixel = { width: 1, height: 1, data: new Uint8Array([255, 255, 255, 255]) };

// The growth in bytes over the second half of many rounds.
async function growth(stage, rounds, round) {
  let half = 0;
  for (let i = 0; i < rounds; i++) {
    if (i === rounds / 2) half = stage.stats.bytesHeld;
    await round(i);
  }
  return stage.stats.bytesHeld - half;
}

describe('set after a tween', () => {
  it('shows at once on an item, a layer and the camera', async () => {
    const stage = await newStage();
    const layer = stage.addLayer();
    const dot = layer.add({ x: 0 });
    stage.animate(dot, { to: { x: 300, alpha: 0.5 } });
    stage.animate(layer, { to: { opacity: 0 } });
    stage.animate(stage.camera, { to: { zoom: 3 } });
    stage.advance(300);
    dot.set({ x: 50 });
    layer.set({ opacity: 0.25 });
    stage.camera.set({ zoom: 2 });
    assert.deepEqual([dot.get().x, dot.get().alpha], [50, 0.5]);
    assert.deepEqual([layer.get().opacity, stage.camera.get().zoom], [0.25, 2]);
  });

  it('recolours an item that was hovered over', async () => {
    const stage = await newStage();
    const layer = stage.addLayer({ count: 3, color: 'red' });
    for (const color of ['white', 'red']) {
      stage.animate(layer.at(1), { to: { color } });
      stage.advance(400);
    }
    layer.set({ color: 'blue' });
    assert.deepEqual(new Set(layer.getAll().map((item) => item.color)), new Set(['#0000ff']));
  });

  it('lets a rewound tween set out again from the new value', async () => {
    const stage = await newStage();
    const dot = stage.addLayer().add({ x: 10 });
    const hover = stage.compose();
    hover.animate(dot, { to: { x: 100 }, duration: 100 });
    stage.advance(200);
    hover.reverse();
    stage.advance(200);
    dot.set({ x: 50 });
    assert.equal(dot.get().x, 50);
    hover.reverse();
    stage.advance(50);
    near(dot.get().x, 75, 1e-3);
  });
});

describe('an object', () => {
  it('takes even steps far from 0, and ends exactly', async () => {
    const stage = await newStage();
    const clock = { v: 1.7e12 + 0.1 };
    stage.animate(clock, { to: { v: 1.7e12 + 300000.1 }, duration: 1000 });
    for (let step = 1; step < 10; step++) {
      stage.advance(100);
      near(clock.v - 1.7e12, step * 30000 + 0.1, 0.05);
    }
    stage.advance(100);
    assert.equal(clock.v, 1.7e12 + 300000.1);
  });

  it('sets out from what was written during the delay', async () => {
    for (const steps of [[1000], [100, 900]]) {
      const stage = await newStage();
      const score = { v: 0 };
      stage.animate(score, { to: { v: 100 }, delay: 500, duration: 1000 });
      stage.advance(0);
      score.v = 60;
      steps.forEach((step) => stage.advance(step));
      near(score.v, 80, 1e-3);
    }
  });
});

describe('a view of the data', () => {
  const inView = (layer) =>
    layer.getAll().every((item) => {
      const { x, y } = layer.toStage(item);
      return x > 0 && x < 1280 && y > 0 && y < 720;
    });

  it('follows add, set, clear and new tracks', async () => {
    const stage = await newStage();
    const layer = stage.addLayer({ view: 'data' });
    layer.add({ x: [1000, 2000], y: [-5, 5] });
    near(layer.toStage({ x: 1000, y: 0 }).x, (1280 * 0.05) / 1.1, 1e-6);
    const far = layer.add({ x: 12000, y: 0 });
    near(layer.toStage({ x: 12000, y: 0 }).x, (1280 * 1.05) / 1.1, 1e-6);
    far.set({ x: 1500 });
    near(layer.toStage({ x: 2000, y: 0 }).x, (1280 * 1.05) / 1.1, 1e-6);
    stage.animate(layer, { to: { x: [-9e4, 0, 7e4], y: 800 } });
    for (let step = 0; step < 4; step++, stage.advance(100)) assert.ok(inView(layer));
    layer.clear();
    layer.add({ x: [1, 2, 3], y: [1, 2, 3] });
    near(layer.toStage({ x: 1, y: 0 }).x, (1280 * 0.05) / 1.1, 1e-6);
    assert.deepEqual(xs(layer), [1, 2, 3]);
  });
});

describe('an empty cell', () => {
  const data = { x: [10, 20], gap: [5, null] };
  const visible = (layer) => layer.getAll().map((item) => item.visible);
  const newLayer = (stage, more) => {
    stage.on('warning', () => {});
    return stage.addLayer({ data, x: { column: 'x' }, y: 5, ...more });
  };

  it('in a delay hides its item only until the track is cancelled', async () => {
    const stage = await newStage();
    const layer = newLayer(stage);
    const track = stage.animate(layer, { keys: { y: [[0, 50]] }, delay: { column: 'gap' } });
    stage.advance(100);
    assert.deepEqual(visible(layer), [true, false]);
    track.cancel();
    assert.deepEqual(
      [visible(layer), xs(layer)],
      [
        [true, true],
        [10, 20],
      ],
    );
  });

  for (const [property, value, range] of [
    ['size', 9, [1, 9]],
    ['rotation', 9, [1, 9]],
    ['alpha', 1, [0, 1]],
    ['color', 'red', ['red', 'blue']],
  ]) {
    it(`in ${property} hides its item only where it is needed`, async () => {
      const stage = await newStage();
      const gap = { column: 'gap', range };
      const keys = {
        [property]: [
          [0, value],
          [100, value],
          [200, gap],
          [300, value],
        ],
      };
      const keyed = newLayer(stage, { tracks: [{ keys }] });
      const based = newLayer(stage, { [property]: gap });
      for (const [time, shown] of [
        [50, true],
        [100, true],
        [150, false],
        [250, false],
        [300, true],
      ]) {
        stage.seek(time);
        assert.deepEqual(visible(keyed), [true, shown], `at ${time}`);
      }
      assert.deepEqual(visible(based), [true, false]);
      assert.deepEqual(xs(based.set({ [property]: value })), [10, 20]);
      assert.deepEqual(visible(based), [true, true]);
    });
  }
});

describe('nothing piles up', () => {
  const rounds = {
    plain: (stage) => stage.compose(),
    'named and labelled': (stage) => stage.compose({ name: 'intro', labels: { half: 5 } }),
    nested: (stage) => stage.compose().compose({ loop: 2 }),
  };
  for (const [name, compose] of Object.entries(rounds)) {
    it(`in rounds of a ${name} composition`, async () => {
      const stage = await newStage();
      const layer = stage.addLayer();
      let finishes = 0;
      const grown = await growth(stage, 4000, async () => {
        const [dot, intro] = [layer.add(), compose(stage)];
        intro.animate(dot, { to: { x: 9 }, duration: 10 });
        intro.on('finish', () => finishes++);
        const { finished } = intro;
        stage.advance(30);
        assert.ok(await finished);
        dot.remove();
      });
      assert.ok(grown < 2000, `it grew by ${grown} bytes`);
      assert.equal(finishes, 4000);
    });
  }

  it('though a spent composition can still be used', async () => {
    const stage = await newStage();
    const layer = stage.addLayer();
    const outer = stage.compose({ speed: 2, labels: { late: 1000 } });
    const inner = outer.compose();
    const cancelled = stage.compose();
    const heard = [];
    inner.on('finish', () => heard.push(inner.time));
    const crowd = () => Array.from({ length: 100 }, () => stage.compose());
    stage.advance(100);
    crowd();
    stage.advance(100);
    assert.deepEqual([inner.time, outer.label('late'), heard], [400, 1000, [200]]);
    crowd();
    const dot = layer.add();
    inner.animate(dot, { to: { x: 100 }, duration: 100 });
    stage.advance(25);
    near(dot.get().x, 50, 1e-3);
    stage.advance(25);
    assert.deepEqual(heard, [200, 500]);
    await stage.load({});
    assert.throws(() => cancelled.time, { code: 'stale' });
  });

  it('in images of one name', async () => {
    const stage = await newStage();
    let layer;
    let image;
    const grown = await growth(stage, 400, async () => {
      const old = image;
      image = await stage.addImage('score', pixel);
      assert.deepEqual(layer?.image.size() ?? { width: 1, height: 1 }, { width: 1, height: 1 });
      layer?.remove();
      old?.remove();
      await stage.addImage('unused', pixel);
      layer = stage.addLayer({ image: 'score' });
    });
    assert.equal(grown, 0);
  });
});

describe('random values', () => {
  const scatter = { count: 3, x: { random: [0, 1000] } };

  it('of an unnamed layer come from how many were made before it', async () => {
    const [edited, loaded] = [await newStage(), await newStage()];
    await loaded.load({ layers: [scatter, scatter, scatter] });
    const first = edited.addLayer(scatter);
    edited.addLayer(scatter);
    first.remove();
    assert.throws(() => edited.addLayer({ ...scatter, tracks: [{ to: { strength: 1 } }] }));
    assert.deepEqual(xs(edited.addLayer(scatter)), xs(loaded.layers[2]));
  });

  it('that share an id agree in every cycle, or are refused', async () => {
    const stage = await newStage();
    const angle = { random: [0, 360], id: 'heading' };
    const track = { launch: { angle, speed: 100 }, duration: 1000, loop: true, fresh: true };
    const layer = stage.addLayer({ count: 5, rotation: angle, tracks: [track] });
    stage.seek(7500);
    for (const { x, rotation } of layer.getAll()) {
      near(x, 50 * Math.cos((rotation * Math.PI) / 180), 1e-2);
    }
    const late = stage.addLayer({ count: 5, tracks: [track] });
    assert.throws(() => late.set({ rotation: angle }), /id: a fresh track renews/);
  });
});

describe('an argument of the wrong type', () => {
  it('is an error and not another number', async () => {
    const stage = await newStage();
    const layer = stage.addLayer({ count: 3 });
    const calls = [
      () => layer.at([1, 2]),
      () => layer.at(1.5),
      () => layer.at(-4),
      () => layer.at(2 ** 32),
      () => layer.add({ count: 2 }).at('1'),
      () => layer.move(null),
      () => stage.seek(null),
      () => stage.advance([5]),
      () => stage.pick(null, 5),
      () => stage.pick(5, 5, null),
      () => stage.pickRect(0, 0, null, 9),
      () => (stage.speed = null),
    ];
    for (const call of calls) assert.throws(call, { code: 'invalid' }, String(call));
  });
});

// Data that moves: kept tables, long tables, updates, selections, picking and the camera's flight.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { createStage } from 'spangle';
import { sharedData, skipWithoutData as skip } from './harness.js';
import { near, pixelAt } from './support.js';

let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const column = (name, more) => ({ column: name, ...more });
const all = (target, name) => target.getAll().map((item) => (item.visible ? item[name] : null));

async function open(t, width = 200, height = 100) {
  const stage = await createStage({ width, height });
  t.after(() => stage.destroy());
  stage.warnings = [];
  stage.on('warning', (warning) => stage.warnings.push(warning));
  return stage;
}

describe('a view of the data under a tween', () => {
  const axes = { key: 'k', view: { padding: 0 }, x: column('x'), y: 5 };
  const rows = (xs) => Object.entries(xs).map(([k, x]) => ({ k, x }));
  function sidesAre(layer, left, right) {
    near(layer.fromStage({ x: 0, y: 0 }).x, left, 0.05);
    near(layer.fromStage({ x: 200, y: 0 }).x, right, 0.05);
  }

  it('moves with the ease of an update, and ends on the new rows alone', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ ...axes, data: rows({ a: 0, b: 100, gone: 400 }) });
    const options = { duration: 100, delay: 20, ease: (u) => u * u, exit: { x: -900 } };
    layer.update(rows({ a: 40, b: 60, more: 200 }), options);
    for (const u of [0, 0.25, 0.5, 1]) {
      stage.advance(20 + 100 * u - stage.time);
      sidesAre(layer, 40 * u * u, 400 - 200 * u * u);
    }
    stage.seek(70);
    sidesAre(layer, 10, 350);
  });

  it('goes on from where it is when updates interrupt each other', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ ...axes, data: rows({ a: 0, b: 100, c: 0 }) });
    layer.update(rows({ a: 0, b: 100, c: 900 }), { duration: 1000 });
    stage.advance(500);
    layer.update(rows({ a: 20, b: 40 }), { duration: 100 });
    sidesAre(layer, 0, 500);
    stage.advance(50);
    sidesAre(layer, 10, 270);
    layer.update(rows({ a: 1, b: 3 }), { duration: 0 });
    sidesAre(layer, 1, 3);
  });

  it('stops with the items when their tween is cancelled, and only then', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ ...axes, data: rows({ a: 0, b: 100 }) });
    const update = layer.update(rows({ a: 0, b: 900 }), { duration: 1000 });
    const other = stage.animate(layer, { to: { alpha: 0 }, duration: 1000 });
    stage.advance(250);
    other.cancel();
    stage.advance(250);
    update.cancel();
    for (const step of [0, 250, 500]) {
      stage.advance(step);
      sidesAre(layer, 0, 500);
    }
    stage.animate(layer, { to: { x: [0, 100] }, duration: 100 });
    stage.advance(50);
    sidesAre(layer, 0, 300);
  });

  it('moves to another column, and stops at its goal if the ease overshoots', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ ...axes, data: { k: [1, 2], x: [0, 1000], z: [10, 20] } });
    stage.animate(layer, { to: { x: column('z') }, duration: 100, ease: 'linear(0, 2, 1)' });
    stage.advance(12.5);
    sidesAre(layer, 5, 510);
    stage.advance(37.5);
    sidesAre(layer, 10, 20);
    stage.advance(50);
    sidesAre(layer, 10, 20);
  });

  it('keeps its scale where the items have none, and is not reached from nowhere', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer(axes);
    layer.update(rows({ a: 0, b: 0 }));
    sidesAre(layer, -0.5, 0.5);
    stage.advance(300);
    layer.update(rows({ a: 0, b: 100 }));
    sidesAre(layer, -50, 50);
    stage.advance(300);
    layer.update([]);
    stage.advance(150);
    sidesAre(layer, 0, 100);
  });
});

describe('an item of a table', () => {
  it('tells its present row and its cells', async (t) => {
    const stage = await open(t);
    const data = { town: ['Ash', 'Elm'], x: [20, 60] };
    const layer = stage.addLayer({ data, key: 'town', x: column('x'), y: 50, size: 10 });
    const ash = layer.at(0);
    const told = (item) => [item.row, item.cell('town'), item.cell('x')];
    assert.deepEqual(told(stage.pick(60, 50)), [1, 'Elm', 60]);
    layer.update([{ town: 'Örn' }, { town: 'Oak', x: 9 }, { town: 'Elm', x: 90 }]);
    assert.deepEqual(told(ash), [null, null, null]);
    stage.advance(300);
    assert.deepEqual(told(stage.pick(90, 50)), [2, 'Elm', 90]);
    assert.deepEqual(told(layer.at(1)), [0, 'Örn', null]);
    assert.equal(layer.add({ x: 1 }).row, null);
    assert.throws(() => layer.at(0).cell('city'), /unknown column "city"; there are: town/);
  });

  it('leaves at an update even if it plays an effect', async (t) => {
    const stage = await open(t);
    const effect = { layers: [{ count: 3, tracks: [{ to: { alpha: 0 }, duration: 200 }] }] };
    for (const delay of [0, 50]) {
      const data = { x: [10, 20] };
      const layer = stage.addLayer({ data, key: 'x', x: column('x'), effect, repeat: 500 });
      layer.update({ x: [20, 30] }, { delay });
      stage.advance(550);
      assert.deepEqual(all(layer, 'x'), [20, 30]);
    }
  });

  it('keeps apart texts that would be one number', async (t) => {
    const stage = await open(t);
    const data = { k: ['3.1', '3.10', 3.1, '0e12', '0e34', '7.0', 7] };
    const layer = stage.addLayer({ data, x: column('k', { scale: 'category' }) });
    assert.deepEqual(all(layer, 'x'), [0, 1, 0, 2, 3, 4, 4]);
    assert.equal(stage.addLayer({ data, key: 'k' }).count, 5);
    const x = column('k', { scale: 'category', domain: ['3.9', '3.10'] });
    assert.deepEqual(all(stage.addLayer({ data: { k: [3.1, '3.10', 3.9] }, x }), 'x'), [1, 1, 0]);
  });

  it('has no colour where its cell is empty', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ data: { c: [null] }, color: column('c') });
    assert.equal(layer.at(0).get().color, '#00000000');
  });
});

describe("a layer's table", () => {
  it('is the last one given, and is kept through a load', async (t) => {
    const stage = await open(t);
    await stage.load({
      layers: [
        {
          data: [
            { a: 1, b: 3 },
            { a: 2, b: 4 },
          ],
          x: column('a'),
        },
      ],
    });
    const [layer] = stage.layers;
    assert.deepEqual(all(layer.set({ x: column('b') }), 'x'), [3, 4]);
    const data = { b: Float32Array.of(5, 6) };
    layer.set({ data });
    data.b.fill(0);
    assert.deepEqual(all(layer.set({ x: column('b') }), 'x'), [5, 6]);
    assert.throws(() => layer.set({ data: { c: [1, 2] }, x: column('b') }), /unknown column/);
    assert.deepEqual(all(layer.set({ y: column('b') }), 'y'), [5, 6]);
  });

  it('gives each item its own row, after removals and in any target', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ data: { a: [10, 20, 30, 40] }, x: 0 });
    layer.at(0).remove();
    assert.deepEqual(all(layer.set({ x: column('a') }), 'x'), [20, 30, 40]);
    layer.select({ indices: [0, 2] }).set({ y: column('a') });
    layer.at(1).set({ y: column('a', { range: [0, 3] }) });
    assert.deepEqual(all(layer, 'y'), [20, 2, 40]);
    layer.clear();
    layer.add({ data: { a: [7, 8] }, x: 0 });
    assert.equal(
      layer
        .at(1)
        .set({ x: column('a') })
        .get().x,
      8,
    );
  });

  it('is not copied again', async (t) => {
    const stage = await open(t);
    let reads = 0;
    const layer = stage.addLayer({
      data: {
        get a() {
          return (reads++, [1, 2]);
        },
      },
    });
    stage.animate(layer.set({ x: column('a') }), { to: { y: column('a') } });
    assert.equal(reads, 1);
  });
});

describe('a long table', () => {
  const long = (data, keys = { x: column('v') }, more) => ({
    data,
    key: 'id',
    tracks: [{ time: column('t'), keys, ...more }],
  });
  const rows = (text) =>
    text
      .split(' ')
      .map((row) => row.split(','))
      .map(([id, t, v]) => ({ id, t: +t, v: v ? +v : null }));

  it('bridges gaps, and shows an item from its first row to its last', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer(
      long(rows('b,300,7 a,400,40 a,0,0 c,100,1 b,100,5 a,100, c,200,2')),
    );
    const at = (time) => (stage.seek(time), all(layer, 'x'));
    assert.deepEqual(
      [0, 100, 200, 250, 300, 301].map(at).map((xs) => xs.map((x) => x && +x.toFixed(2))),
      [
        [null, 0, null],
        [5, 10, 1],
        [6, 20, 2],
        [6.5, 25, null],
        [7, 30, null],
        [null, 30.1, null],
      ],
    );
    assert.match(stage.warnings.join(), /"v": 1 of 7 cells are empty/);
  });

  it('takes memory as its rows do where each item has times of its own', async (t) => {
    const stage = await open(t);
    const [count, each] = [2000, 20];
    const index = Array.from({ length: count * each }, (_, i) => i);
    const data = { id: index.map((i) => i % count), t: index, v: index.map((i) => i * 2) };
    const layer = stage.addLayer({ data, key: 'id' });
    const track = stage.animate(layer, { time: column('t'), keys: { x: column('v') } });
    assert.ok(stage.stats.bytesHeld < 200 * count * each, `${stage.stats.bytesHeld} bytes`);
    stage.seek(1000.5);
    assert.equal(all(layer, 'x').filter((x) => Math.abs(x - 2001) < 0.01).length, 1001);
    assert.equal(all(layer, 'x').at(-1), null);
    stage.seek(count * each);
    assert.equal(await track.finished, true);
    track.cancel();
    assert.deepEqual(new Set(all(layer, 'x')), new Set([0]));
  });

  it('names the rows that it drops or merges', async (t) => {
    const stage = await open(t);
    stage.addLayer(long(rows('a,0,1 ,0,2 a,0,3')));
    stage.addLayer({ data: rows('a,0,1 a,0,3'), key: 'id', x: column('v'), y: column('t') });
    await null;
    assert.equal(stage.warnings.length, 3);
    [
      /1 of 3 rows are left out because they have no key/,
      /data row 3 does row 1/,
      /"v": 1 rows differ from the first/,
    ].forEach((pattern, i) => assert.match(stage.warnings[i], pattern));
    assert.throws(
      () => stage.addLayer({ ...long(rows('a,0,1')), key: null }),
      /time: needs a layer with a key/,
    );
  });

  it('plays Gapminder, scaled over all rows', { skip }, async (t) => {
    const stage = await open(t);
    const data = JSON.parse(readFileSync(`${sharedData}/table-gapminder/gapminder.json`));
    const keys = {
      x: column('fertility'),
      size: column('pop', { scale: 'sqrt', range: [0, 100] }),
    };
    const layer = stage.addLayer({
      data,
      key: 'country',
      color: column('cluster', { range: 'tableau' }),
      tracks: [{ time: column('year', { range: [0, 1000] }), keys }],
    });
    stage.seek(50);
    const roots = data.map(({ pop }) => Math.sqrt(pop));
    const [least, most] = [Math.min(...roots), Math.max(...roots)];
    const { x, size, color } = layer.at(0).get();
    near(
      [x, size],
      [(7.42 + 7.38) / 2, (((roots[0] + roots[1]) / 2 - least) / (most - least)) * 100],
      0.001,
    );
    assert.deepEqual([layer.count, color, stage.warnings], [data.length / 11, '#4e79a7', []]);
  });
});

describe('update', () => {
  const keyed = (stage, data, more) =>
    stage.addLayer({ data, key: 'id', x: column('v'), y: 5, ...more });
  const table = (values) => Object.entries(values).map(([id, v]) => ({ id, v }));

  it('moves, brings in and frees items by their keys', async (t) => {
    const stage = await open(t);
    const layer = keyed(stage, table({ a: 10, b: 20 }), { alpha: 0.8 });
    const b = layer.at(1);
    const track = layer.update(table({ c: 70, b: 60 }), { duration: 100 });
    stage.advance(50);
    assert.deepEqual(all(layer, 'x'), [10, 40, 70]);
    near(all(layer, 'alpha'), [0.4, 0.8, 0.4], 0.01);
    stage.advance(50);
    assert.equal(await track.finished, true);
    assert.deepEqual([all(layer, 'x'), b.get().x], [[60, 70], 60]);
    assert.deepEqual(all(layer.set({ y: column('v') }), 'y'), [60, 70]);
  });

  it('takes enter, exit, ease and delay, and may begin with no table', async (t) => {
    const stage = await open(t);
    const layer = keyed(stage);
    const options = {
      duration: 100,
      delay: 100,
      ease: 'quad-in',
      enter: { x: 0, scale: 0 },
      exit: { y: column('v') },
    };
    layer.update(table({ a: 45 }), { duration: 0 });
    layer.update(table({ b: 80 }), options);
    stage.advance(50);
    assert.deepEqual(all(layer, 'x'), [45, 0]);
    stage.advance(100);
    near(
      [all(layer, 'x'), all(layer, 'y'), all(layer, 'scaleY'), all(layer, 'alpha')].flat(),
      [45, 20, 15, 5, 1, 0.25, 1, 1],
      0.01,
    );
    stage.advance(50);
    assert.deepEqual(all(layer, 'x'), [80]);
    assert.equal(await layer.update([], { duration: 0 }).finished, true);
    assert.equal(layer.count, 0);
  });

  it('never jumps when updates interrupt each other, and its memory stays flat', async (t) => {
    const stage = await open(t);
    // An item's size tells its key.
    const next = () =>
      Array.from({ length: 300 }, (_, id) => ({ id, v: random() * 100 })).filter(
        () => random() < 0.7,
      );
    const layer = keyed(stage, next(), { size: column('id') });
    const shown = () => new Map(layer.getAll().map((item) => [Math.round(item.size), item]));
    const held = [];
    let rows;
    for (let round = 0; round < 400; round++) {
      const before = shown();
      layer.update((rows = next()), { duration: 100 });
      const after = shown();
      assert.equal(after.size, layer.count);
      for (const [id, { x, alpha }] of after)
        near([x, alpha], [before.get(id)?.x ?? x, before.get(id)?.alpha ?? 0], 0.005, `${id}`);
      for (const id of before.keys()) assert.ok(after.has(id));
      stage.advance(10 + (round % 5) * 10);
      held.push(stage.stats.bytesHeld);
    }
    stage.advance(100);
    assert.equal(layer.count, rows.length);
    for (const { id, v } of rows) near([shown().get(id).x, shown().get(id).alpha], [v, 1], 0.001);
    assert.ok(Math.max(...held.slice(200)) <= Math.max(...held.slice(0, 200)) * 1.1);
  });

  it("keeps a category's colour, and follows the columns last given", async (t) => {
    const stage = await open(t);
    const row = (id, kind) => ({ id, kind, v: 1, w: 2 });
    const layer = keyed(stage, [row(1, 'p'), row(2, 'q')], {
      color: column('kind', { range: ['red', 'lime', 'blue'] }),
    });
    layer.set({ x: 9, y: column('w') });
    layer.update([row(3, 'r'), row('2', 'q'), row(1, 'p')], { duration: 0 });
    assert.deepEqual(all(layer, 'color'), ['#ff0000', '#00ff00', '#0000ff']);
    assert.deepEqual(
      [all(layer, 'x'), all(layer, 'y')],
      [
        [9, 9, 9],
        [2, 2, 2],
      ],
    );
  });

  it('changes a frame without running through the others', async (t) => {
    const stage = await open(t);
    await stage.addImage('strip', {
      image: { width: 9, height: 1, data: new Uint8Array(36) },
      grid: { columns: 9 },
    });
    const layer = keyed(stage, table({ a: 0 }), { image: 'strip', frame: column('v') });
    layer.update(table({ a: 8 }), { duration: 100 });
    stage.advance(50);
    assert.deepEqual([all(layer, 'x'), all(layer, 'frame')], [[4], [8]]);
  });

  it('changes nothing when it fails', async (t) => {
    const stage = await open(t);
    const layer = keyed(stage, table({ a: 10, b: 20 }));
    const rows = table({ b: 1, c: 2 });
    assert.throws(() => layer.update([{ id: 'a', v: 'far' }]), /x.column: data row 1 of "v"/);
    assert.throws(() => layer.update([{ v: 1 }]), /unknown column "id"/);
    assert.throws(() => layer.update(rows, { ease: 'wobble' }), /wobble/);
    assert.throws(() => layer.update(rows, { exit: { size: -1 } }), /size/);
    assert.throws(() => layer.update(rows, { enter: { size: -1 } }), /size/);
    assert.throws(() => layer.add({ data: rows }), /through update/);
    stage.advance(1000);
    assert.deepEqual(
      [all(layer, 'x'), all(layer, 'alpha')],
      [
        [10, 20],
        [1, 1],
      ],
    );
  });
});

describe('selections and picking', () => {
  const scatter = (stage, count, more) => {
    const [x, y] = [200, 100].map((side) =>
      Float32Array.from({ length: count }, () => random() * side),
    );
    return { x, y, layer: stage.addLayer({ x, y, size: 1, ...more }) };
  };

  it('holds the items inside a polygon', async (t) => {
    const stage = await open(t);
    const { x, y, layer } = scatter(stage, 5000);
    // A square with a notch cut from its top.
    const polygon = [
      [20, 10],
      [60, 50],
      [100, 10],
      [100, 90],
      [20, 90],
    ];
    const inside = (i) => x[i] > 20 && x[i] < 100 && y[i] < 90 && y[i] > 50 - Math.abs(x[i] - 60);
    const wanted = [...x.keys()].filter(inside);
    for (const spelling of [polygon, polygon.flat(), polygon.map(([x, y]) => ({ x, y }))]) {
      assert.deepEqual([...layer.select({ polygon: spelling }).indices], wanted);
    }
    assert.deepEqual(
      [...layer.select({ polygon }).others().indices],
      [...x.keys()].filter((i) => !inside(i)),
    );
    stage.camera.set({ x: 50 });
    assert.equal(
      layer.select({ rect: [10, 100, 0, 0] }).count,
      x.filter((at) => at >= 50 && at <= 60).length,
    );
  });

  it('is a target like any other, through removals', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({ count: 300, x: { spread: [0, 299] }, y: 0 });
    const some = layer.select({ indices: [290, 5, 200, 5] });
    layer.select({ indices: Array.from({ length: 190 }, (_, i) => i + 6) }).remove();
    some.set({ y: [1, 2, 3], size: 9 });
    stage.animate(some, { to: { rotation: { spread: [0, 80] } }, duration: 100 });
    stage.animate(some.others(), { to: { alpha: 0.5 }, duration: 100 });
    stage.advance(50);
    assert.deepEqual(
      some.getAll().map(({ x, y, rotation, alpha }) => [x, y, rotation, alpha]),
      [
        [5, 1, 0, 1],
        [200, 2, 20, 1],
        [290, 3, 40, 1],
      ],
    );
    assert.deepEqual(
      [
        ...new Set(
          some
            .others()
            .getAll()
            .map(({ y, size, rotation, alpha }) => `${[y, size, rotation, alpha]}`),
        ),
      ],
      ['0,4,0,0.75'],
    );
    stage.advance(50);
    some.set({ alpha: 0.25 }).bringToFront();
    assert.deepEqual([layer.at(6).get().alpha, stage.pick(3, 0).number], [0.5, 5]);
    some.set({ y: { formula: '10 * i + n' } });
    assert.deepEqual([all(some, 'y'), layer.at(6).get().y], [[3, 13, 23], 0]);
    const none = layer.select({ polygon: [] }).set({ x: 1 });
    stage.animate(none, { to: { x: 1 } });
    assert.deepEqual([none.getAll(), none.others().count, layer.at(0).get().x], [[], 110, 0]);
    assert.throws(() => layer.select({ indices: [110] }), /indices\[0\]: 110 is past/);
  });

  it('picks the nearest item within a radius, at rest and in motion', async (t) => {
    const stage = await open(t, 2000, 1000);
    const { layer } = scatter(stage, 6000, { view: [0, 0, 200, 100], size: 4 });
    const check = () => {
      const items = layer.getAll();
      let missed = 0;
      for (let i = 0; i < 60; i++) {
        const [x, y] = [random() * 2000, random() * 1000];
        const gaps = items.map((item) => Math.hypot(item.x * 10 - x, item.y * 10 - y) - 2);
        const least = Math.min(...gaps);
        const picked = stage.pick(x, y, 7);
        missed += !picked;
        if (Math.abs(least - 7) > 0.01) assert.equal(!picked, least > 7);
        if (picked)
          assert.ok(
            gaps[items.findIndex(({ number }) => number === picked.number)] <
              Math.max(least + 0.01, 0.8),
          );
      }
      assert.ok(missed > 0 && missed < 60);
    };
    check();
    stage.animate(layer, { to: { x: { random: [0, 200] } }, duration: 100 });
    for (const step of [
      () => stage.advance(50),
      () => stage.advance(50),
      () => layer.set({ x: { random: [0, 150] } }),
      () => layer.select({ rect: [0, 0, 900, 1000] }).remove(),
      () => stage.seek(20),
    ]) {
      step();
      check();
    }
    stage.seek(200);
    const [under, over] = [layer.at(0), layer.at(9)].map((item) => item.set({ x: 300, y: 50 }));
    assert.equal(stage.pick(3000, 500).number, over.number);
    under.bringToFront();
    assert.equal(stage.pick(3000, 500).number, under.number);
  });
});

describe('flyTo and snapshot', () => {
  it('fits its goal, and keeps it in sight on the way', async (t) => {
    const stage = await open(t);
    const layer = stage.addLayer({
      x: [10, 190, 190.2],
      y: [10, 90, 90.01],
      view: [0, 0, 200, 100],
    });
    const flight = stage.flyTo(layer.select({ indices: [1, 2] }), { duration: 100, padding: 10 });
    for (let step = 0; step < 20; step++) {
      stage.advance(5);
      near(
        Object.values(layer.toStage({ x: 190.1, y: 90.005 })).map((at, i) => at / (i ? 100 : 200)),
        [0.5, 0.5],
        0.5,
      );
    }
    assert.equal(await flight.finished, true);
    near(
      [layer.toStage({ x: 190, y: 90 }).x, layer.toStage({ x: 190.2, y: 90 }).x],
      [10, 190],
      0.1,
    );
    const back = stage.flyTo(layer.at(0), { duration: 100 });
    stage.advance(50);
    near(Object.values(layer.toStage({ x: 10, y: 10 })), [100, 50], 100);
    const stopped = stage.camera.get();
    back.cancel();
    stage.advance(50);
    near(Object.values(stage.camera.get()), Object.values(stopped), 0.001);
  });

  it('gives the present frame as a PNG at any ratio', async (t) => {
    const stage = await open(t, 20, 10);
    const layer = stage.addLayer({ x: 5, y: 5, size: 4, shape: 'square', color: '#ff800080' });
    const taken = stage.snapshot({ pixelRatio: 3 });
    layer.clear();
    const blob = await taken;
    const picture = PNG.sync.read(Buffer.from(await blob.arrayBuffer()));
    assert.deepEqual([blob.type, picture.width, picture.height], ['image/png', 60, 30]);
    near(
      [pixelAt(picture, 9, 9), pixelAt(picture, 8, 9)].flat(),
      [255, 128, 0, 128, 0, 0, 0, 0],
      1,
    );
    await assert.rejects(stage.snapshot({ pixelRatio: 1e4 }), { code: 'limit' });
  });
});

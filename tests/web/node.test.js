// The JavaScript interface on a headless stage, in Node.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, it } from 'node:test';
import { createStage, packColor, unpackColor } from 'spangle';
import { root } from './harness.js';
import { near, pixelAt, ramp } from './support.js';

const newStage = (options) => createStage({ width: 100, height: 100 }, options);
const xs = (items) => items.getAll().map((item) => item.x);

describe('the module', () => {
  it('has no side effects on import', () => {
    const script = `
      const names = Reflect.ownKeys(globalThis).length;
      WebAssembly.compile = WebAssembly.instantiate = fetch = setTimeout = () => process.exit(3);
      for (const entry of ['', '/csv', '/text', '/controls']) await import('spangle' + entry);
      console.log(Reflect.ownKeys(globalThis).length - names);`;
    const options = { cwd: root, encoding: 'utf8' };
    assert.equal(
      execFileSync(process.execPath, ['--input-type=module', '-e', script], options),
      '0\n',
    );
  });

  it('packs colours as bytes R, G, B, A, never negative', async () => {
    assert.equal(packColor(0x00ff00, 1), 0xff00ff00);
    assert.equal(packColor(0x112233, 1), 0xff332211);
    assert.equal(packColor(0x112233, 7), 0xff332211);
    assert.equal(packColor(0x112233, -1), 0x00332211);
    assert.equal(packColor(0x1000000, 1), 0xffffffff);
    assert.equal(packColor(-1, 1), 0xff000000);
    assert.throws(() => packColor('#ff0000', 1), /expected 0xRRGGBB/);
    assert.equal(packColor(0, 128 / 255), 0x80000000);
    assert.deepEqual(unpackColor(0x80000000), { tint: 0, alpha: 128 / 255 });
    assert.deepEqual(unpackColor(0xff332211), { tint: 0x112233, alpha: 1 });
    const stage = await newStage();
    assert.equal(stage.parseColor('rgb(17 34 51 / 50%)'), packColor(0x112233, 0.5));
    assert.equal(stage.parseColor('nope'), null);
    assert.equal(stage.mixColors('#000', '#c86400', 0.5), '#643200');
  });

  it('refuses bad options by name', async () => {
    await assert.rejects(createStage(null), /expected a canvas/);
    await assert.rejects(newStage({ backnd: 'gl' }), /^Error: backnd: unknown option/);
    await assert.rejects(newStage({ backend: 'webgl' }), /backend: expected one of auto, gl, cpu/);
    await assert.rejects(newStage({ backend: 'gl' }), /needs a canvas/);
    await assert.rejects(newStage({ pixelRatio: 0 }), /pixelRatio/);
    await assert.rejects(newStage({ background: 'blurple' }), /blurple/);
    await assert.rejects(createStage({ width: -1, height: 5 }), { code: 'invalid' });
  });
});

describe('drawing', () => {
  it('gives straight RGBA at the pixel ratio', async () => {
    const stage = await newStage({ pixelRatio: 2 });
    stage.addLayer({ x: 50, y: 50, size: 20, alpha: 0.5 });
    const frame = stage.pixels();
    assert.deepEqual([frame.width, frame.height, stage.backend], [200, 200, 'cpu']);
    assert.deepEqual(pixelAt(frame, 100, 100), [255, 255, 255, 128]);
    assert.deepEqual(pixelAt(frame, 122, 100), [0, 0, 0, 0]);
    stage.resize(60, 70, 1);
    assert.deepEqual(pixelAt(stage.pixels(), 50, 50), [255, 255, 255, 128]);
    assert.equal(stage.pixels().data.length, 60 * 70 * 4);
  });

  it('gives the frame last rendered, whatever has been edited since', async () => {
    const stage = await newStage();
    const layer = stage.addLayer({ x: 50, y: 50, size: 20, color: 'red' });
    stage.render(0);
    layer.set({ color: 'blue' });
    assert.deepEqual(pixelAt(stage.pixels(), 50, 50), [255, 0, 0, 255]);
    stage.render();
    assert.deepEqual(pixelAt(stage.pixels(), 50, 50), [0, 0, 255, 255]);
  });

  it('tints raw pixels, and describes their image', async () => {
    const stage = await newStage({ background: '#000' });
    const data = new Uint8Array(8 * 4 * 4).fill(255).map((full, i) => (i % 4 === 1 ? 100 : full));
    const image = await stage.addImage('tiles', {
      image: { width: 8, height: 4, data },
      grid: { width: 4, height: 4 },
    });
    const layer = stage.addLayer({ image: 'tiles', x: 50, y: 50, size: 40, color: 0x80ff00 });
    near(pixelAt(stage.pixels(), 50, 50), [128, 100, 0, 255], 1);
    assert.deepEqual([image.frames.length, image.size(1)], [2, { width: 4, height: 4 }]);
    assert.deepEqual(layer.image.animations, ['all']);
    assert.equal(stage.image('tiles').sample().x.length, 16);
    assert.deepEqual([...image.sample(2).color.packed], [0xffff64ff, 0xffff64ff]);
    assert.throws(() => image.remove(), { code: 'invalid' });
    layer.remove();
    image.remove();
    assert.throws(() => stage.image('tiles'), /no image is named "tiles"/);
  });

  it('lasts a whole cycle of an endless track that began before 0', async () => {
    const stage = await newStage();
    for (const start of [-400, -5000, { random: [-1000, 0] }]) {
      await stage.load({ layers: [{ count: 3, tracks: [{ ...ramp, loop: true, start }] }] });
      assert.equal(stage.duration, 1000);
    }
  });

  it('keeps its size through a load, unless the scene gives one', async () => {
    const stage = await newStage();
    await stage.load({});
    assert.deepEqual([stage.width, stage.height], [100, 100]);
    await stage.load({ width: 30, height: 20 });
    assert.deepEqual([stage.width, stage.height], [30, 20]);
  });

  it('picks under the camera and a transform', async () => {
    const stage = await newStage();
    const layer = stage.addLayer();
    const dots = layer.add({ x: [10, 60, 60], y: 50, size: 8 });
    assert.equal(dots.indexOf(stage.pick(60, 50)), 2);
    dots.at(1).bringToFront();
    assert.equal(dots.indexOf(stage.pick(60, 50)), 1);
    assert.equal(stage.pick(60, 50).layer, layer);
    assert.equal(stage.pick(30, 50), null);
    stage.camera.set({ zoom: 2 });
    stage.setTransform([1, 0, 0, 1, 0, 10]);
    assert.deepEqual(layer.toStage({ x: 60, y: 50 }), { x: 70, y: 60 });
    assert.deepEqual(layer.fromStage({ x: 70, y: 60 }), { x: 60, y: 50 });
    assert.deepEqual(
      stage.pickRect(65, 55, 75, 65).map((item) => item.number),
      [2, 1],
    );
    layer.add({ count: 5000, x: 50, y: 50 });
    assert.equal(stage.pickRect(45, 55, 55, 65).length, 5000);
  });
});

describe('items and layers', () => {
  it('takes every kind of array', async () => {
    const layer = (await newStage()).addLayer();
    const numbers = Array.from({ length: 12 }, (_, i) => i * 3);
    for (const Type of [Array, Float32Array, Float64Array, Uint32Array, Int16Array, Uint8Array]) {
      assert.deepEqual(xs(layer.add({ x: Type.from(numbers) })), numbers, Type.name);
    }
    assert.deepEqual(xs(layer.add({ x: Float32Array.from(numbers).subarray(10) })), [30, 33]);
    assert.deepEqual(xs(layer.add({ x: { array: numbers, stride: 6, offset: 1 } })), [3, 21]);
    assert.deepEqual(
      xs(layer.add({ data: [{ n: 4 }, { n: new Date(9) }], x: { column: 'n' } })),
      [4, 9],
    );
    const gaps = layer.add({ x: [...numbers, null] }).getAll();
    assert.deepEqual([gaps[11].visible, gaps[12].visible], [true, false]);
  });

  it("reads a layer's own table in later calls", async () => {
    const stage = await newStage();
    const layer = stage.addLayer({ data: { a: [10, 20], b: [1, 2] }, x: 0 });
    layer.set({ y: { column: 'b', domain: [0, 5] } });
    stage.animate(layer, {
      keys: {
        x: [
          [0, 0],
          [100, { column: 'a' }],
        ],
      },
    });
    stage.seek(50);
    assert.deepEqual(
      layer.getAll().map(({ x, y }) => [x, y]),
      [
        [5, 1],
        [10, 2],
      ],
    );
  });

  it('keeps values right while the memory grows and the string cache turns over', async () => {
    const layer = (await newStage()).addLayer();
    const color = Array.from(
      { length: 9000 },
      (_, i) => `#${(i * 1861).toString(16).padStart(6, '0')}`,
    );
    for (let round = 0; round < 2; round++) {
      assert.deepEqual(
        layer
          .add({ color })
          .getAll()
          .map((item) => item.color),
        color,
      );
    }
    const x = Float64Array.from({ length: 1e6 }, (_, i) => i);
    const last = layer.add({ x, y: x.slice().reverse(), color: '#01020380' }).at(-2).get();
    assert.deepEqual([last.x, last.y, last.color], [999998, 1, '#01020380']);
  });

  it('lets a getter in a description call the stage', async () => {
    const layer = (await newStage()).addLayer();
    const first = layer.add({ x: 7 });
    const second = layer.add({
      size: 9,
      get x() {
        return first.set({ y: 1 }).get().x;
      },
      y: 3,
    });
    const { size, x, y } = second.get();
    assert.deepEqual([size, x, y], [9, 7, 3]);
  });

  it('takes back the state that get gives', async () => {
    const stage = await newStage();
    const layer = stage.addLayer();
    const home = layer.add({ x: 40, color: 'red' }).get();
    layer.add({ ...home, x: 10 });
    layer.add().set(home);
    stage.animate(layer.add(), { to: home, duration: 100 });
    stage.seek(50);
    assert.deepEqual(xs(layer), [40, 10, 40, 20]);
    assert.throws(() => layer.add({ visible: false }), /unknown field "visible"/);
  });

  it('orders, hides and finds layers', async () => {
    const stage = await newStage();
    const [back, front] = ['zurück', 'front'].map((name) => stage.addLayer({ name, opacity: 0.5 }));
    front.set({ hidden: true }).move(0);
    assert.deepEqual(
      stage.layers.map((layer) => layer.name),
      ['front', 'zurück'],
    );
    assert.equal(stage.layer('zurück'), back);
    assert.deepEqual([back.index, back.hidden, front.hidden], [1, false, true]);
    assert.deepEqual(back.get(), { opacity: 0.5, offsetX: 0, offsetY: 0, zoom: 1, angle: 0 });
    back
      .add({ x: [1, 2, 3] })
      .at(0)
      .remove();
    assert.deepEqual([back.count, back.at(0).number, back.at(-1).get().x], [2, 1, 3]);
    back.clear();
    assert.equal(back.count, 0);
  });
});

describe('errors', () => {
  it('name the place and the cause, and change nothing', async () => {
    const stage = await newStage();
    const layer = stage.addLayer({ name: 'kept', x: 5 });
    const keys = {
      alpha: [
        [0, 1],
        [1000, 0],
        [400, 1],
      ],
    };
    await assert.rejects(stage.load({ layers: [{ tracks: [{ keys }] }] }), {
      message: 'layers[0].tracks[0].keys.alpha[2]: time 400 is before 1000',
      code: 'invalid',
    });
    assert.throws(() => layer.add({ sise: 3 }), /sise.*size/);
    assert.throws(() => layer.add(Promise.resolve({})), /cannot use a Promise/);
    assert.throws(() => layer.add({ x: new Set([1]) }), /x: cannot use a Set/);
    assert.throws(() => layer.add({ count: 1e9 }), { code: 'limit' });
    assert.throws(() => stage.animate(null, ramp), /expected a target/);
    const loop = {};
    loop.x = loop;
    assert.throws(() => layer.add(loop), /holds itself/);
    assert.deepEqual(xs(stage.layer('kept')), [5]);
  });

  it('say so when a part of a stage stands in a description or a list', async () => {
    const stage = await newStage();
    const layer = stage.addLayer();
    const children = [{ target: layer, ...ramp }];
    assert.throws(() => stage.compose({ children }), /^Error: target: cannot hold a part of a/);
    assert.throws(() => stage.animate([layer.add(), layer.add()], ramp), /not a list/);
  });

  it('are what stale handles give, never another item', async () => {
    const [stage, other] = [await newStage(), await newStage()];
    const layer = stage.addLayer();
    const item = layer.add();
    item.remove();
    layer.add();
    assert.throws(() => item.set({ x: 1 }), { code: 'stale' });
    other.addLayer();
    assert.throws(() => other.animate(layer, ramp), /another stage/);
    await stage.load({ layers: [{ x: 1 }] });
    assert.throws(() => layer.add(), { code: 'stale' });
    stage.destroy();
    stage.destroy();
    assert.throws(() => stage.addLayer(), { message: 'the stage is destroyed', code: 'stale' });
    await assert.rejects(stage.load({}), { code: 'aborted' });
  });

  it('leave the stage usable when memory runs out', async () => {
    const stage = await createStage({ width: 16384, height: 16384 });
    const layer = stage.addLayer({ x: 5, y: 5, size: 8 });
    const huge = new Proxy([], { get: (_, name) => (name === 'length' ? 2e8 : undefined) });
    assert.throws(() => layer.add({ x: huge }), { code: 'memory' });
    stage.resize(20000, 10);
    assert.throws(() => stage.render(), { code: 'limit' });
    stage.resize(10, 10);
    assert.deepEqual(pixelAt(stage.pixels(), 5, 5), [255, 255, 255, 255]);
  });
});

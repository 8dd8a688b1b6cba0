// Pointer events, the push, and the controls.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { near, useBrowser } from './support.js';

/* global addCanvas, createStage, dots, heard, requestsIn, stage */

// Two dots, at (50, 50) and (150, 50), with the stage's events gathered in `heard`.
async function start(page, css = '', layer = {}) {
  await page.evaluate(
    async ([css, layer]) => {
      window.stage = await createStage(addCanvas(`width:200px;height:100px;${css}`));
      window.dots = stage.addLayer(layer).add({ x: [50, 150], y: 50, size: 20 });
      window.heard = [];
      for (const name of ['click', 'enter', 'leave']) {
        stage.on(name, ({ x, y, item }) => heard.push({ name, x, y, index: dots.indexOf(item) }));
      }
    },
    [css, layer],
  );
}

const namesHeard = (page) =>
  page.evaluate(() => heard.splice(0).map(({ name, index }) => `${name} ${index}`));
const shownAt = (page, x, y) =>
  page.evaluate((point) => Object.values(dots.layer.toStage(point)), { x, y });

async function addControls(page, options) {
  await page.evaluate(async (options) => {
    window.removeControls = (await import('/dist/controls.js')).addControls(stage, options);
  }, options);
}

describe('the pointer', () => {
  const open = useBrowser();

  it('is placed rightly under a transform, a border, padding and scrolling', async (t) => {
    const page = await open(t, { deviceScaleFactor: 2 });
    await start(
      page,
      'margin:1000px 400px;border:7px solid;padding:3px;transform-origin:0 0;transform:rotate(90deg) scale(2)',
    );
    await page.evaluate(() => scrollTo(0, 950));
    // A quarter turn clockwise takes the box's (10 + 150, 10 + 45) to (-55, 160), then doubled.
    await page.mouse.click(400 - 110, 50 + 320);
    assert.deepEqual(await page.evaluate(() => heard.at(-1)), {
      name: 'click',
      x: 150,
      y: 45,
      index: 1,
    });
  });

  it('enters and leaves items, whichever of the two moves', async (t) => {
    const page = await open(t);
    await start(page);
    for (const x of [10, 48, 52, 150, 300]) await page.mouse.move(x, 50);
    await page.mouse.click(100, 50);
    assert.deepEqual(await namesHeard(page), [
      'enter 0',
      'leave 0',
      'enter 1',
      'leave 1',
      'click -1',
    ]);
    await page.evaluate(() => void stage.animate(dots.at(0), { to: { x: 100 }, duration: 50 }));
    await page.waitForFunction(() => heard.length);
    await page.evaluate(() => dots.at(0).remove());
    await page.waitForFunction(() => heard.length > 1);
    assert.deepEqual(await namesHeard(page), ['enter 0', 'leave 0']);
  });

  it('reaches a formula that reads it, in the units of the layer', async (t) => {
    const page = await open(t);
    await start(page, '', { view: [0, 0, 2, 1], tracks: [{ formula: { x: 'pointerX' } }] });
    await page.mouse.move(120, 20);
    await page.waitForFunction(() => Math.abs(dots.at(0).get().x - 1.2) < 0.001);
  });

  it('wakes no stage that does not push', async (t) => {
    const page = await open(t);
    await start(page);
    const requests = () => page.evaluate(async () => (await requestsIn(4), window.requests));
    const before = await requests();
    await page.mouse.move(100, 20, { steps: 4 });
    assert.equal(await requests(), before);
  });

  it('pushes items away, and they come home when it leaves', async (t) => {
    const page = await open(t);
    await start(page, '', { push: { radius: 60, distance: 40 } });
    const centres = (left, right) =>
      page.evaluate((span) => stage.pickRect(span[0], 0, span[1], 100).length, [left, right]);
    await page.mouse.move(40, 50);
    await page.waitForFunction(() => stage.pointer.get().strength === 1);
    assert.deepEqual(
      [await centres(0, 60), await centres(60, 91), await centres(149, 151)],
      [0, 1, 1],
    );
    await page.mouse.move(400, 50);
    await page.waitForFunction(() => stage.pointer.get().strength === 0);
    assert.equal(await centres(49, 51), 1);
  });

  for (const rotation of [0, 30]) {
    it(`drags and wheels a camera turned by ${rotation}, keeping the point under it`, async (t) => {
      const page = await open(t);
      await start(page);
      await addControls(page, { maxZoom: 4 });
      const held = await page.evaluate((rotation) => {
        stage.camera.set({ rotation });
        stage.animate(stage.camera, { to: { x: 9 }, duration: 0 }); // which the drag must override
        return Object.values(dots.layer.fromStage({ x: 20, y: 20 }));
      }, rotation);
      await page.mouse.move(20, 20);
      await page.mouse.down();
      await page.mouse.move(70, 10, { steps: 3 });
      await page.mouse.up();
      near(await shownAt(page, ...held), [70, 10], 0.01);
      assert.ok(!(await namesHeard(page)).some((name) => name.startsWith('click')));
      for (const [delta, zoom] of [
        [-400, 2],
        [-4000, 4],
      ]) {
        await page.mouse.wheel(0, delta);
        await page.waitForFunction((zoom) => stage.camera.get().zoom === zoom, zoom);
        near(await shownAt(page, ...held), [70, 10], 0.01);
      }
      await page.mouse.click(5, 5);
      assert.match((await namesHeard(page)).at(-1), /^click/);
      await page.evaluate(() => window.removeControls());
      await page.mouse.down();
      await page.mouse.move(90, 90);
      near(await shownAt(page, ...held), [70, 10], 0.01);
      await page.evaluate(() => void stage.camera.set({ x: 0, y: 0, zoom: 1, rotation: 0 }));
      near(await shownAt(page, 50, 50), [50, 50], 0.01);
    });
  }

  it('draws a lasso, keeps within bounds, and forgives a near miss', async (t) => {
    const page = await open(t);
    await start(page);
    await page.evaluate(async () => {
      const lasso = (polygon) => (window.chosen = [...dots.layer.select({ polygon }).indices]);
      (await import('/dist/controls.js')).addControls(stage, { lasso, bounds: [-30, 0, 200, 100] });
      stage.pickRadius = 8;
    });
    const drag = async (first, ...rest) => {
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point);
      const outlines = await page.locator('polygon').count();
      await page.mouse.up();
      return [outlines, await page.locator('polygon').count()];
    };
    await page.mouse.move(67, 50);
    assert.deepEqual(await namesHeard(page), ['enter 0']);
    await page.keyboard.down('Shift');
    assert.deepEqual(await drag([110, 10], [195, 10], [150, 95]), [1, 0]);
    await page.keyboard.up('Shift');
    assert.deepEqual(await page.evaluate(() => window.chosen), [1]);
    near(await shownAt(page, 50, 50), [50, 50], 0.01);
    assert.deepEqual(await drag([10, 10], [120, 60]), [0, 0]);
    near(await shownAt(page, 50, 50), [80, 50], 0.01);
  });

  it('pinches', async (t) => {
    const page = await open(t, { hasTouch: true });
    await start(page);
    await addControls(page);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: xs.map((x, id) => ({ x, y: 50, id })),
      });
    await touch('touchStart', 50, 90);
    await touch('touchMove', 30, 150);
    await touch('touchEnd');
    near(
      [await shownAt(page, 50, 50), await shownAt(page, 90, 50)].flat(),
      [30, 50, 150, 50],
      0.01,
    );
  });
});

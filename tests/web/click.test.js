// The examples, clicked in Chromium, with screenshots checked against the arithmetic.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { root } from './harness.js';
import { near, pixelAt, screenshot, useBrowser } from './support.js';

const RATIO = 4; // so that even a star of 2 px covers its middle pixel wholly
const STAR = [0.87, 0.92, 1].map((channel) => channel * 255);

// The page stays as it is: this stands in for the module, to pick a renderer and expose the stage.
const routesFor = (backend) => ({
  '/dist/spangle.js': `import * as real from '/real.js';
    export const { packColor } = real;
    export const createStage = async (canvas) =>
      (window.stage = await real.createStage(canvas, { backend: '${backend}' }));`,
  '/real.js': readFileSync(`${root}/dist/spangle.js`, 'utf8'),
});

async function openExample(open, t, name, options) {
  const viewport = { width: 240, height: 160 };
  const page = await open(t, {
    path: `/examples/web/${name}.html`,
    frozen: true,
    viewport,
    ...options,
  });
  while (!(await page.evaluate(() => window.stage?.layers.length))) await page.waitForTimeout(20);
  return page;
}

for (const [title, backend, webgl, expected] of [
  ['on gl', 'gl', true, 'gl'],
  ['on cpu', 'cpu', true, 'cpu'],
  ['with WebGL disabled', 'auto', false, 'cpu'],
]) {
  describe(title, () => {
    const open = useBrowser({ webgl, routes: routesFor(backend) });

    it('a click adds a star that twinkles from that moment, over the CSS sky', async (t) => {
      const page = await openExample(open, t, 'stars', { deviceScaleFactor: RATIO });
      assert.equal(await page.evaluate(() => window.stage.backend), expected);
      const clip = { x: 90, y: 50, width: 20, height: 20 };
      const sky = await screenshot(page, clip);
      assert.ok(pixelAt(sky, 40, 40)[2] > 30, 'the sky has loaded');

      await page.clock.runFor(3700); // the loop falls asleep, and the click must not start late
      await page.mouse.click(100, 60);
      const { size } = await page.evaluate(() => window.stage.layers[0].at(0).get());
      assert.ok(size >= 2 && size <= 7);

      let now = 0;
      for (const [time, alpha] of [
        [250, 1],
        [750, 0.5],
        [1000, 0],
        [1375, 0.75],
        [1900, 1],
        [2875, 0.25],
      ]) {
        await page.clock.fastForward(time - now); // one frame, at exactly that time
        now = time;
        const shot = await screenshot(page, clip);
        const mix = STAR.map((star, i) => star * alpha + pixelAt(sky, 40, 40)[i] * (1 - alpha));
        near(pixelAt(shot, 40, 40), mix, 2, `the middle at ${time} ms`);
        assert.deepEqual(pixelAt(shot, 60, 40), pixelAt(sky, 60, 40));

        let ink = 0;
        for (let i = 1; i < sky.data.length; i += 4) {
          ink += (shot.data[i] - sky.data[i]) / (STAR[1] - sky.data[i]);
        }
        const area = Math.PI * ((size * RATIO) / 2) ** 2;
        near(ink, area * alpha, area * 0.04, `the ink at ${time} ms`);
      }
    });

    it('the sprites example draws leaves in its tints', async (t) => {
      const page = await openExample(open, t, 'sprites', { viewport: { width: 900, height: 600 } });
      await page.clock.fastForward(1000);
      const { data } = await page.evaluate(() => ({
        data: [...new Set(new Uint32Array(window.stage.pixels().data.buffer))],
      }));
      for (const tint of [
        [0xff, 0xc1, 0x45],
        [0xe8, 0x48, 0x55],
        [0xb8, 0xd1, 0x4b],
      ]) {
        const matches = (pixel) =>
          tint.every((byte, i) => Math.abs(((pixel >>> (8 * i)) & 255) - byte) <= 2);
        assert.ok(data.some(matches), `no pixel is ${tint}`);
      }
    });
  });
}

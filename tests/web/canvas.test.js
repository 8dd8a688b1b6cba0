// What a stage does with its canvas: size, pixel ratio, layout, and mixing with the page.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { backends, near, pixelAt, ramp, screenshot, startStage, useBrowser } from './support.js';

/* global addCanvas, createStage, next, pixelOf, requestsIn, stage */

describe('a canvas', () => {
  const open = useBrowser();

  it('refuses `resize` on a page, and says to use CSS', async (t) => {
    const page = await open(t);
    await startStage(page, { x: 5 }, { backend: 'cpu' }, 'width:100px;height:60px');
    await assert.rejects(
      page.evaluate(() => stage.resize(30, 30)),
      /size the canvas with CSS/,
    );
    assert.deepEqual(await page.evaluate(() => [stage.width, stage.height]), [100, 60]);
  });

  for (const backend of backends) {
    it(`${backend}: half-transparent white and an additive glow mix rightly with the page`, async (t) => {
      const page = await open(t);
      await startStage(
        page,
        { x: 25, y: 50, size: 30, alpha: 0.5 },
        { backend },
        'width:100px;height:100px;background:#c8dcf0',
      );
      const exported = await page.evaluate(() => {
        stage.addLayer({ shape: 'glow', blend: 'add', x: 70, y: [50, 52], size: 40 });
        return pixelOf(stage, 25, 50);
      });
      near(exported, [255, 255, 255, 128], 1);
      const shot = await screenshot(page, { x: 0, y: 0, width: 100, height: 100 });
      near(pixelAt(shot, 25, 50), [227.5, 237.5, 247.5], 1.5);
      assert.ok(pixelAt(shot, 70, 50)[0] > 240);
      assert.ok(
        shot.data.every((byte, i) => byte >= [199, 219, 239, 255][i % 4]),
        'nothing is darker than the page',
      );
    });

    for (const ratio of [1, 1.5, 3]) {
      it(`${backend}: is sharp and round at ratio ${ratio}, through a shrink and a growth`, async (t) => {
        const page = await open(t, { deviceScaleFactor: ratio });
        await startStage(
          page,
          { view: [0, 0, 1, 1], x: 0.5, y: 0.5, size: 20, color: '#000' },
          { backend, autoplay: false },
        );
        await page.evaluate(() => stage.seek(1234));
        for (const [width, height] of [
          [40, 60],
          [200, 80],
        ]) {
          const sizes = await page.evaluate(
            async ([width, height]) => {
              const { canvas } = stage;
              Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
              await next(stage, 'resize');
              return [
                stage.width,
                stage.height,
                canvas.clientWidth,
                canvas.width,
                canvas.height,
                stage.time,
              ];
            },
            [width, height],
          );
          assert.deepEqual(sizes, [width, height, width, width * ratio, height * ratio, 1234]);
          const shot = await screenshot(page, { x: 0, y: 0, width, height });
          for (let i = 0; i < shot.width * shot.height; i++) {
            const [x, y] = [(i % shot.width) + 0.5, Math.floor(i / shot.width) + 0.5];
            const beyond = Math.hypot(x - shot.width / 2, y - shot.height / 2) - 10 * ratio;
            if (Math.abs(beyond) > 0.75)
              near(shot.data[i * 4], beyond > 0 ? 255 : 0, 2, `${x}, ${y}`);
          }
        }
      });
    }
  }

  it('keeps the layout of a canvas that CSS sizes partly or not at all, and restores it', async (t) => {
    const page = await open(t, { deviceScaleFactor: 2 });
    const results = await page.evaluate(async () => {
      const results = [];
      for (const css of [
        '',
        'width:50%',
        'height:30px',
        'max-width:100px',
        'width:90px;aspect-ratio:1',
        'padding:5px;border:3px solid',
      ]) {
        const canvas = addCanvas(css);
        const describe = () => [canvas.offsetWidth, canvas.offsetHeight];
        const [before, html] = [describe(), canvas.style.cssText];
        const stage = await createStage(canvas);
        await requestsIn(4);
        const [during, sharp] = [describe(), canvas.width === stage.width * 2];
        stage.destroy();
        results.push({
          css,
          before,
          during,
          sharp,
          restored: canvas.style.cssText === html && canvas.width === 300,
        });
        canvas.remove();
      }
      return results;
    });
    for (const result of results) {
      assert.deepEqual(result, { ...result, during: result.before, sharp: true, restored: true });
    }
  });

  it('follows a container from size zero, and a change of pixel ratio', async (t) => {
    const page = await open(t);
    await startStage(
      page,
      { view: [0, 0, 1, 1], density: 1000, x: { random: [0, 1] } },
      {},
      'width:100%;height:0',
    );
    assert.equal(await page.evaluate(async () => (await requestsIn(3), requestsIn(3))), 0);
    const grown = await page.evaluate(async () => {
      stage.canvas.style.height = '100px';
      await next(stage, 'frame');
      return [stage.canvas.width, stage.canvas.height, stage.layers[0].count];
    });
    assert.deepEqual(grown, [640, 100, 64]);
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setDeviceMetricsOverride', {
      width: 640,
      height: 400, // emulation looks at media queries again only when the viewport changes
      deviceScaleFactor: 2,
      mobile: false,
    });
    await page.waitForFunction(() => stage.canvas.width === 1280 && stage.width === 640);
  });

  it('cpu: presents only what changed of a 4K canvas', async (t) => {
    const page = await open(t);
    await startStage(
      page,
      { y: 50, size: 10, x: 0, tracks: [ramp] },
      { backend: 'cpu', autoplay: false },
      'width:3840px;height:2160px',
    );
    const [share, old, now] = await page.evaluate(() => {
      const context = stage.canvas.getContext('2d');
      const put = context.putImageData.bind(context);
      let area = 0;
      stage.render(100);
      context.putImageData = (...args) => ((area += args[5] * args[6]), put(...args));
      stage.render(900);
      const alphaAt = (x) => context.getImageData(x, 50, 1, 1).data[3];
      return [area / (3840 * 2160), alphaAt(10), alphaAt(90)];
    });
    assert.ok(share > 0 && share < 0.02, `${share} of the canvas`);
    assert.deepEqual([old, now], [0, 255]);
  });
});

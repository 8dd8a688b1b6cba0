// A stage as a citizen of a page: its size, its frame callbacks and its clock.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { backends, near, pixelAt, screenshot, useBrowser } from './support.js';

/* global addCanvas, createStage, next, pixelOf, requestsIn, sleep, stage */

// A dot that crosses the stage each second, for ever.
const crossing = {
  x: 0,
  y: 50,
  size: 10,
  tracks: [
    {
      keys: {
        x: [
          [0, 0],
          [1000, 100],
        ],
      },
      loop: true,
      start: 0,
    },
  ],
};

function start(page, layer, options, css) {
  return page.evaluate(
    async ([layer, options, css]) => {
      window.stage = await createStage(addCanvas(css), options);
      if (layer) stage.addLayer(layer);
    },
    [layer, options, css],
  );
}

describe('on a page', () => {
  const open = useBrowser();

  for (const backend of backends) {
    it(`${backend}: half-transparent white and an additive glow mix rightly with the page`, async (t) => {
      const page = await open(t);
      await start(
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
        await start(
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
    await start(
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

  it('asks for no frames once every track has ended, and wakes for a delayed one', async (t) => {
    const page = await open(t);
    await start(page, { x: 0 });
    const [waiting, ended, x] = await page.evaluate(async () => {
      const item = stage.layers[0].at(0);
      const late = stage.animate(item, { to: { x: 80 }, duration: 50, delay: 60000 });
      await requestsIn(3);
      const waiting = await requestsIn(5);
      stage.time = 59700;
      await late.finished;
      await requestsIn(3);
      return [waiting, await requestsIn(5), item.get().x];
    });
    assert.deepEqual([waiting, ended, x], [0, 0, 80]);
  });

  it('asks for no frames while scrolled away, yet keeps its promises', async (t) => {
    const page = await open(t);
    await start(page, crossing, {}, 'width:100px;height:100px;margin-bottom:3000px');
    const [away, finished, back] = await page.evaluate(async () => {
      scrollTo(0, 2000);
      await requestsIn(4);
      const away = await requestsIn(5);
      const finished = await stage.animate(stage.camera, { to: { x: 1 }, duration: 20 }).finished;
      scrollTo(0, 0);
      await next(stage, 'frame');
      return [away, finished, await requestsIn(5)];
    });
    assert.deepEqual([away, finished], [0, true]);
    assert.ok(back >= 4);
  });

  it('emits at its usual density after ten minutes in a hidden tab', async (t) => {
    const page = await open(t, { frozen: true });
    const track = {
      launch: { angle: -90, speed: 80 },
      duration: 1000,
      loop: true,
      fresh: true,
      transient: true,
      delay: { spread: [0, 995] },
    };
    await start(page, { count: 200, x: { random: [0, 100] }, y: 90, tracks: [track] });
    const hide = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, hidden);
    await page.clock.runFor(100);
    await page.evaluate(() => ((window.drawn = 0), void stage.on('frame', () => window.drawn++)));
    await hide(true);
    await page.clock.runFor(600000);
    await hide(false);
    await page.clock.runFor(16);
    const [drawn, time, upper] = await page.evaluate(() => [
      window.drawn,
      stage.time,
      stage.pickRect(0, 10, 100, 50).length,
    ]);
    assert.equal(drawn, 1);
    near(time, 600116, 17);
    near(upper, 100, 2);
  });

  it('keeps to a frame-rate cap, at the right times', async (t) => {
    for (const maxFps of [10, 30]) {
      const page = await open(t, { frozen: true });
      await start(page, crossing, { maxFps });
      await page.clock.runFor(500);
      await page.evaluate(
        () => ((window.times = []), void stage.on('frame', (time) => window.times.push(time))),
      );
      await page.clock.runFor(2000);
      const times = await page.evaluate(() => window.times);
      near(times.length, maxFps * 2, 1, 'frames');
      near(times.at(-1), 2500 - 500 / maxFps, 500 / maxFps + 17, 'the last time');
    }
  });

  it("draws every frame that the user's own frame callback edits", async (t) => {
    const page = await open(t);
    await start(page, { x: 0 });
    const drawn = await page.evaluate(async () => {
      let drawn = 0;
      await requestsIn(3);
      stage.on('frame', () => drawn++);
      await new Promise((resolve) => {
        const step = (x) => {
          requestAnimationFrame(() => (x < 20 ? step(x + 1) : resolve()));
          stage.layers[0].set({ x });
        };
        step(1);
      });
      return drawn;
    });
    assert.ok(drawn >= 19, `${drawn} frames`);
  });

  it('stands with autoplay off or paused, and goes on with no jump', async (t) => {
    const page = await open(t, { frozen: true });
    await start(page, crossing, { autoplay: false });
    const after = async (time, action) => {
      await page.evaluate(action);
      await page.clock.runFor(time);
      return page.evaluate(() => stage.time);
    };
    assert.equal(await after(700, () => {}), 0);
    near(await after(320, () => stage.play()), 320, 16);
    const paused = await after(5000, () => stage.pause());
    near(paused, 320, 16);
    near(await after(160, () => stage.play()), paused + 160, 16);
  });

  it('keeps transient items while a standing clock is scrubbed past their end', async (t) => {
    const page = await open(t);
    await start(page, { x: 0 }, { autoplay: false });
    const count = await page.evaluate(async () => {
      void stage.animate(stage.layers[0].at(0), { to: { x: 9 }, transient: true }).finished;
      stage.seek(5000);
      await requestsIn(3);
      return stage.layers[0].count;
    });
    assert.equal(count, 1);
  });

  it('shows a still under reduced motion, and follows the setting', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce' });
    await start(page, crossing);
    const still = await page.evaluate(async () => {
      const item = stage.addLayer().add({ alpha: 0 });
      const finished = await stage.animate(item, { to: { alpha: 1 }, duration: 3600000 }).finished;
      await requestsIn(3);
      return [finished, item.get().alpha, stage.paused, await requestsIn(5)];
    });
    assert.deepEqual(still, [true, 1, true, 0]);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    assert.ok(
      await page.evaluate(async () => (await next(stage, 'frame'), (await requestsIn(5)) >= 4)),
    );
    await page.emulateMedia({ reducedMotion: 'reduce' });
    assert.equal(await page.evaluate(async () => (await requestsIn(5), requestsIn(5))), 0);
    assert.ok(await page.evaluate(async () => (stage.play(), (await requestsIn(5)) >= 4)));
  });

  it('lets an outside clock drive a composition, and draws only when that moves', async (t) => {
    const page = await open(t);
    await start(page, { x: 0 }, {}, 'position:fixed;width:100px;height:100px');
    const [x, drawn, released] = await page.evaluate(async () => {
      document.body.style.height = '3000px';
      const group = stage.compose();
      group.animate(stage.layers[0], {
        keys: {
          x: [
            [0, 0],
            [1000, 100],
          ],
        },
      });
      group.drive(() => scrollY);
      scrollTo(0, 250);
      await requestsIn(4);
      let drawn = 0;
      stage.on('frame', () => drawn++);
      await sleep(80);
      const result = [stage.layers[0].at(0).get().x, drawn];
      group.cancel();
      await requestsIn(3);
      return [...result, await requestsIn(4)];
    });
    near(x, 25, 1e-3);
    assert.deepEqual([drawn, released], [0, 0]);
  });

  it('cpu: presents only what changed of a 4K canvas', async (t) => {
    const page = await open(t);
    await start(page, crossing, { backend: 'cpu', autoplay: false }, 'width:3840px;height:2160px');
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
    assert.ok(share < 0.02, `${share} of the canvas`);
    assert.deepEqual([old, now], [0, 255]);
  });
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { backends, near, useBrowser } from '../web/support.js';
import { inkOf, isGreen, isLight, isRed } from './support.js';

/* global presets, effect, failure, requestsIn */

const BODY = `
  <div id="hero" style="height:300px;background:#000;font-family:sans-serif">
    <div style="width:100px;height:100px;background:#0f0"></div>
  </div>
  <button style="position:fixed;left:170px;top:400px;width:60px;height:40px">Go</button>`;

describe('spangle/presets', () => {
  const openBlank = useBrowser();
  const open = async (t, options) => {
    const page = await openBlank(t, options);
    // Confetti seeds itself from this, and the middle of a random burst strays now and then.
    await page.evaluate(() => void (Math.random = () => 0.25));
    await page.evaluate(async (body) => {
      document.body.innerHTML = body;
      window.presets = await import('/dist/presets.js');
    }, BODY);
    return page;
  };
  const canvases = (page) => page.locator('canvas').count();

  describe('confetti', () => {
    // Lets the frozen clock move frame by frame until there is ink, which the set-up may delay.
    async function untilInk(page, test) {
      for (let tries = 0; tries < 100; tries++) {
        await page.clock.runFor(80);
        if ((await inkOf(page, test)).count) return;
      }
      assert.fail('nothing appeared');
    }

    it('rises from an element, lets clicks through, and leaves nothing', async (t) => {
      const page = await open(t, { frozen: true });
      await page.evaluate(() => {
        window.ended = [];
        document.querySelector('button').onclick = (event) => {
          window.clicks = (window.clicks ?? 0) + 1;
          const colors = [window.clicks === 1 ? 'red' : 'lime'];
          presets.confetti(event.target, { colors }).then(() => window.ended.push(colors[0]));
        };
      });
      await page.mouse.click(200, 420);
      await untilInk(page, isRed);
      await page.clock.fastForward(500);
      const ink = await inkOf(page, isRed);
      near(ink.x, 200, 30);
      assert.ok(ink.y < 320 && ink.count > 2000);

      await page.clock.fastForward(1500);
      await page.mouse.click(200, 420);
      assert.equal(await canvases(page), 1);
      await page.clock.fastForward(2500);
      assert.deepEqual(await page.evaluate(() => window.ended), ['red']);
      await page.clock.fastForward(2500);
      assert.deepEqual(await page.evaluate(() => window.ended), ['red', 'lime']);
      assert.equal(await canvases(page), 0);
    });

    it("takes options alone, and then rises from the window's lower middle", async (t) => {
      const page = await open(t, { frozen: true });
      await page.evaluate(() => void presets.confetti({ colors: ['red'] }));
      await untilInk(page, isRed);
      await page.clock.fastForward(500);
      const ink = await inkOf(page, isRed);
      near(ink.x, 640 / 2, 30);
      assert.ok(ink.y < 480 * 0.7 && ink.count > 2000);
    });

    it('throws images and characters from a point, above a modal dialog', async (t) => {
      const page = await open(t, { frozen: true });
      await page.evaluate(() => {
        document.body.innerHTML = '<dialog style="width:100%;height:100%">';
        document.querySelector('dialog').showModal();
        const images = [new ImageData(Uint8ClampedArray.of(0, 255, 0, 255), 1)];
        const options = { images, emoji: '■', colors: ['red'], angle: 0, spread: 20 };
        presets.confetti({ x: 60, y: 100 }, options);
      });
      await untilInk(page, isGreen);
      await page.clock.fastForward(400);
      for (const test of [isGreen, isRed]) {
        const { x, y, count } = await inkOf(page, test);
        assert.ok(x > 180 && y < 220 && count > 1000, `${count} at ${x}, ${y}`);
      }
    });

    it('starts a keyboard click at its button, and stands still under reduced motion', async (t) => {
      const page = await open(t, { frozen: true, reducedMotion: 'reduce' });
      await page.evaluate(() => {
        document.querySelector('button').onclick = (event) =>
          (window.burst = presets.confetti(event, { colors: ['red'], spread: 30 }));
      });
      await page.press('button', 'Enter');
      await untilInk(page, isRed);
      const tinged = (r, g, b) => r > 40 && r - g > 40 && g === b;
      const first = await inkOf(page, tinged);
      await page.clock.runFor(200);
      const second = await inkOf(page, tinged);
      near(first.x, 200, 15);
      near([second.x, second.y], [first.x, first.y], 2);
      await page.clock.fastForward(1200);
      assert.equal(await canvases(page), 0);
    });

    it('makes one stage for bursts that follow each other, and frees it later', async (t) => {
      const page = await open(t, { frozen: true });
      const canvasOfBurst = async () => {
        await page.evaluate(() => void presets.confetti({ colors: ['red'] }));
        await untilInk(page, isRed);
        const canvas = await page.locator('canvas').elementHandle();
        await page.clock.fastForward(5000);
        assert.equal(await canvases(page), 0);
        return canvas;
      };
      const same = (a, b) => page.evaluate(([a, b]) => a === b, [a, b]);
      const first = await canvasOfBurst();
      assert.ok(await same(first, await canvasOfBurst()));
      await page.clock.fastForward(61000);
      assert.ok(!(await same(first, await canvasOfBurst())));
    });

    it('clears on a signal, and cleans up after a failure', async (t) => {
      const page = await open(t, { frozen: true });
      await page.evaluate(() => {
        window.halt = new AbortController();
        window.burst = presets.confetti('button', { colors: ['red'], signal: window.halt.signal });
      });
      await untilInk(page, isRed);
      await page.evaluate(() => (window.halt.abort(), window.burst));
      assert.equal(await canvases(page), 0);
      const errors = await page.evaluate(() =>
        Promise.all(
          [
            presets.confetti('#nope'),
            presets.confetti({ x: 1 }),
            presets.confetti({ left: 1 }),
            presets.confetti('button', { power: 0 }),
            presets.confetti('button', { colors: ['red', 'rde'] }),
            presets.confetti('button', { images: ['/missing.png'] }),
            presets.confetti('button', { reducedMotion: true }),
            presets.confetti('button', { signal: new AbortController() }),
          ].map(failure),
        ),
      );
      [
        /matches "#nope"/,
        /\{ x, y \}/,
        /unknown option "left"/,
        /power: expected/,
        /colors\[1\]/,
        /missing.*404/,
        /reducedMotion: expected/,
        /signal: expected/,
      ].forEach((cause, i) => assert.match(errors[i], cause));
      assert.equal(await canvases(page), 0);
    });
  });

  for (const backend of backends) {
    it(`starfield lies behind an element's content, and snow over it, on ${backend}`, async (t) => {
      const page = await open(t);
      const content = { x: 0, y: 0, width: 100, height: 100 };
      const start = (name) =>
        page.evaluate(
          async ([name, backend]) => {
            const options = { backend, colors: ['red'], density: 20000, autoplay: false };
            (await presets[name]('#hero', options)).stage.render(5000);
          },
          [name, backend],
        );
      await start('starfield');
      assert.ok((await inkOf(page, isRed)).count > 500);
      assert.equal((await inkOf(page, isGreen, content)).count, 100 * 100);
      await start('snow');
      assert.ok((await inkOf(page, isRed, content)).count > 100);
      const below = { x: 0, y: 300, width: 640, height: 180 };
      assert.equal((await inkOf(page, isRed, below)).count, 0);
    });
  }

  it('effects pause, share an element, and give it back as it was', async (t) => {
    const page = await open(t);
    const seen = await page.evaluate(async () => {
      const hero = document.querySelector('#hero');
      const found = hero.outerHTML;
      const state = () => [hero.children.length, hero.outerHTML === found];
      const effects = [await presets.starfield(hero), await presets.fireworks(hero)];
      const playing = await requestsIn(5);
      effects.forEach((effect) => effect.pause());
      await requestsIn(5);
      const paused = await requestsIn(5);
      effects[0].destroy();
      effects[0].destroy();
      const shared = state();
      effects[1].destroy();
      const errors = [
        await failure(presets.snow(hero, { densty: 1 })),
        await failure(presets.snow(hero, { background: 'nope' })),
        await failure(presets.starfield(null)),
      ];
      return { playing, paused, shared, errors, after: state() };
    });
    assert.ok(seen.playing > 0);
    assert.equal(seen.paused, 0);
    assert.deepEqual(seen.shared, [2, false]);
    assert.deepEqual(seen.after, [1, true]);
    [/unknown option "densty"/, /background/, /expected an element/].forEach((cause, i) =>
      assert.match(seen.errors[i], cause),
    );
  });

  it('take options without a target, and new ones without starting again', async (t) => {
    const page = await open(t);
    const seen = await page.evaluate(async () => {
      const snow = await presets.snow({ density: 500, autoplay: false });
      const count = () => snow.stage.layers[0].count;
      const first = count();
      snow.stage.seek(1234);
      await snow.set({ density: 1000 });
      const errors = [
        await failure(snow.set({ backend: 'gl' })),
        await failure(snow.set({ colors: ['rde'] })),
      ];
      await snow.set({ wind: 0 });
      const title = await presets.particleText('Hi', { colors: ['red'] });
      const { time, paused } = snow.stage;
      return { counts: [first, count()], time, paused, errors, width: title.stage.width };
    });
    near(seen.counts, [(640 * 480 * 500) / 1e6, (640 * 480 * 1000) / 1e6], 1);
    assert.deepEqual([seen.time, seen.paused, seen.width], [1234, true, 640]);
    assert.match(seen.errors.join(), /backend cannot change.*colors\[0\]/);
  });

  it('gives text at most 16,000 particles on the CPU, unless a density is asked for', async (t) => {
    const page = await open(t, { viewport: { width: 1280, height: 720 } });
    const [usual, asked] = await page.evaluate(async () => {
      const effect = await presets.particleText('HI', { backend: 'cpu', autoplay: false });
      const usual = effect.stage.layer('text').count;
      await effect.set({ density: 300000 });
      return [usual, effect.stage.layer('text').count];
    });
    assert.equal(usual, 16000);
    assert.ok(asked > 16000);
  });

  it('sparkles follow the pointer, then are freed, and it rests', async (t) => {
    const page = await open(t);
    const counts = await page.evaluate(async () => {
      window.effect = await presets.sparkles(undefined, { colors: ['red'] });
      effect.stage.speed = 1e-6;
      const sparkles = () => effect.stage.layers.flatMap((layer) => layer.getAll());
      window.total = () => sparkles().filter(({ visible }) => visible).length;
      const before = window.total();
      for (let clientX = 200; clientX <= 500; clientX += 10) {
        effect.stage.advance(10 / effect.stage.speed);
        document.body.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY: 200 }));
      }
      effect.stage.advance(150 / effect.stage.speed);
      effect.stage.render();
      return [before, window.total()];
    });
    assert.ok(counts[0] === 0 && counts[1] > 100);
    const ink = await inkOf(page, isRed);
    near([ink.x, ink.y], [350, 200], 40);
    await page.evaluate(() => (effect.stage.speed = 20));
    await page.waitForFunction(() => window.total() === 0);
    assert.equal(await page.evaluate(() => requestsIn(5).then(() => requestsIn(5))), 0);
  });

  it('text assembles into its letters, fits its element, and stays text', async (t) => {
    const page = await open(t);
    await page.evaluate(async () => {
      document.querySelector('#hero').replaceChildren();
      window.effect = await presets.particleText('#hero', 'H', {
        colors: ['red'],
        autoplay: false,
      });
    });
    const inkAt = async (time, clip) => {
      await page.evaluate((time) => effect.stage.render(time), time);
      return inkOf(page, isRed, clip);
    };
    // Between the stems of the H, above its bar.
    const gap = { x: 305, y: 40, width: 30, height: 50 };
    assert.ok((await inkAt(1300, gap)).count > 0);
    assert.equal((await inkAt(60000, gap)).count, 0);
    const letter = await inkAt(60000);
    near([letter.x, letter.y], [320, 150], 12);
    assert.ok(letter.count > 8000);

    await page.evaluate(() => effect.setText('<b>a much longer line</b>'));
    const line = await inkAt(6000);
    near([line.left, line.right], [640 / 12, (640 * 11) / 12], 10);
    assert.equal(await page.getByRole('img', { name: '<b>a much longer line</b>' }).count(), 1);
    await page.evaluate(() => effect.setText(' '));
    assert.equal((await inkAt(6000)).count, 0);
  });

  it('shows stills under reduced motion, and no sparkles', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce' });
    const sky = { x: 100, y: 0, width: 540, height: 300 };
    const names = [
      'starfield',
      'snow',
      'fireworks',
      'warp',
      'rain',
      'flow',
      'fire',
      'globe',
      'constellation',
    ];
    for (const call of [...names.map((name) => [name]), ['particleText', 'Hi']]) {
      const requests = await page.evaluate(async ([name, ...text]) => {
        window.effect?.destroy();
        window.effect = await presets[name]('#hero', ...text);
        await requestsIn(8);
        return requestsIn(5);
      }, call);
      assert.equal(requests, 0, call[0]);
      assert.ok((await inkOf(page, isLight, sky)).count > 100, call[0]);
    }
    await page.evaluate(async () => (window.effect = await presets.sparkles()));
    await page.mouse.move(600, 200, { steps: 10 });
    assert.equal(
      await page.evaluate(() => effect.stage.layers[0].getAll().some(({ visible }) => visible)),
      false,
    );
  });
});

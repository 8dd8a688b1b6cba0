// A stage on a page: when it asks for frames, and how its clock runs.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { near, ramp, startStage, useBrowser } from './support.js';

/* global next, requestsIn, stage */

// A dot that crosses the stage each second, for ever.
const crossing = { x: 0, y: 50, size: 10, tracks: [{ ...ramp, loop: true, start: 0 }] };

describe('on a page', () => {
  const open = useBrowser();

  it('asks for no frames once every track has ended, and wakes for a delayed one', async (t) => {
    const page = await open(t);
    await startStage(page, { x: 0 });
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
    await startStage(page, crossing, {}, 'width:100px;height:100px;margin-bottom:3000px');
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
    await startStage(page, { count: 200, x: { random: [0, 100] }, y: 90, tracks: [track] });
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
      await startStage(page, crossing, { maxFps });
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
    await startStage(page, { x: 0 });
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
    await startStage(page, crossing, { autoplay: false });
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
    await startStage(page, { x: 0 }, { autoplay: false });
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
    await startStage(page, crossing);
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

  it('ends a tween on its last value while another composition is driven', async (t) => {
    const page = await open(t);
    await startStage(page, { x: 0 });
    const ended = await page.evaluate(async () => {
      const object = { x: 0 };
      stage.compose().drive(() => performance.now());
      await stage.animate(object, { to: { x: 100 }, duration: 100 }).finished;
      return object.x;
    });
    assert.equal(ended, 100);
  });

  it('lets an outside clock drive a composition, and draws only when that moves', async (t) => {
    const page = await open(t);
    await startStage(page, { x: 0 }, {}, 'position:fixed;width:100px;height:100px');
    const [x, drawn, released] = await page.evaluate(async (ramp) => {
      document.body.style.height = '3000px';
      const group = stage.compose();
      group.animate(stage.layers[0], ramp);
      group.drive(() => scrollY);
      scrollTo(0, 250);
      await requestsIn(4);
      let drawn = 0;
      stage.on('frame', () => drawn++);
      await requestsIn(5);
      const result = [stage.layers[0].at(0).get().x, drawn];
      group.cancel();
      await requestsIn(3);
      return [...result, await requestsIn(4)];
    }, ramp);
    near(x, 25, 1e-3);
    assert.deepEqual([drawn, released], [0, 0]);
  });
});

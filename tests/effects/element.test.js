import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { near, useBrowser } from '../web/support.js';
import { inkOf, isGreen, isLight, isRed } from './support.js';

/* global element, next, requestsIn */

// A square that goes from x = 100 to 500 in four seconds.
const slide = JSON.stringify({
  params: { color: 'red' },
  layers: [
    {
      ...{ shape: 'square', size: 20, x: 100, y: 100, color: { param: 'color' } },
      tracks: [{ to: { x: 500 }, duration: 4000 }],
    },
  ],
});

const strict = (request, response) =>
  response
    .writeHead(200, {
      'content-type': 'text/html',
      'content-security-policy':
        "default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
    })
    .end(
      `<!doctype html><link rel="icon" href="data:,"><script type="module" src="/dist/element.js"></script>
      <spangle-scene src="/scenes/scatter.json" controls></spangle-scene>`,
    );

describe('<spangle-scene>', () => {
  const openPage = useBrowser({ routes: { '/slide.json': slide, '/strict.html': strict } });
  const open = async (t, attributes, options) => {
    const page = await openPage(t, options);
    await page.evaluate(async (attributes) => {
      document.body.innerHTML = `<spangle-scene ${attributes}></spangle-scene>`;
      await import('/dist/element.js');
      window.element = document.querySelector('spangle-scene');
      await element.ready;
    }, attributes);
    return page;
  };
  const squareOf = async (page, test = isRed) => {
    await page.evaluate(() => requestsIn(3));
    return (await inkOf(page, test)).x + 0.5;
  };

  it('is played, paused and scrubbed from the keyboard', async (t) => {
    const page = await open(t, 'src="/slide.json" controls paused');
    near(await squareOf(page), 100, 1);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'Tab', 'PageUp', 'PageUp', 'ArrowLeft');
    near(await squareOf(page), 290, 1);
    const bar = page.getByRole('slider', { name: 'Time' });
    assert.equal(await bar.getAttribute('aria-valuetext'), '1.9 of 4.0 seconds');
    await press('End');
    near(await squareOf(page), 500, 1);
    await press('Home', 'Shift+Tab', 'Space');
    await page.getByRole('button', { name: 'Pause' }).waitFor();
    await page.waitForFunction(() => element.stage.time > 0);
    await press('Enter');
    await page.getByRole('button', { name: 'Play' }).waitFor();
    assert.equal(await page.evaluate(() => requestsIn(5).then(() => requestsIn(5))), 0);
  });

  it('rests at its end, plays again from the start, and loops if asked', async (t) => {
    const page = await open(t, 'src="/slide.json" controls');
    await page.evaluate(() => element.stage.seek(3990));
    await page.getByRole('button', { name: 'Play' }).waitFor();
    assert.equal(await page.getByRole('slider').inputValue(), '4000');
    assert.equal(await page.evaluate(() => (element.play(), element.stage.time)), 0);
    await page.evaluate(() => (element.toggleAttribute('loop'), element.stage.seek(3990)));
    await page.waitForFunction(() => element.stage.time < 3990 && !element.paused);
  });

  it('ends with its bar, though tracks go on past the duration', async (t) => {
    const page = await open(t, 'controls');
    await page.evaluate(async (slide) => {
      element.scene = { ...JSON.parse(slide), duration: 1000 };
      await element.ready;
      element.stage.seek(1300);
    }, slide);
    await page.getByRole('button', { name: 'Play' }).waitFor();
    assert.equal(await page.getByRole('slider').inputValue(), '1000');
    near(await squareOf(page), 200, 1);
  });

  it('goes round the bar of an endless scene, and never ends', async (t) => {
    const page = await open(t, 'preset="snow" controls');
    await page.evaluate(() => element.stage.seek(29990));
    await page.waitForFunction(() => element.stage.time > 30000);
    const seen = await page.evaluate(() => {
      element.stage.seek(65000);
      const { paused } = element;
      element.pause();
      return paused;
    });
    assert.equal(seen, false);
    assert.equal(await page.getByRole('slider').inputValue(), '5000');
  });

  it('follows its attributes, and shows an error as text over the last good scene', async (t) => {
    const page = await open(t, 'src="/slide.json" paused');
    const set = (name, value) =>
      page.evaluate((pair) => (element.setAttribute(...pair), element.ready), [name, value]);
    assert.equal(await page.getByRole('slider').count(), 0);
    assert.equal(await set('params', '{"color":"lime"}'), true);
    for (const backend of ['gl', 'cpu']) {
      await set('backend', backend);
      assert.equal(await page.evaluate(() => element.stage.backend), backend);
      near(await squareOf(page, isGreen), 100, 1);
    }
    assert.equal(await set('params', '{"color":"<b>red</b>"}'), false);
    assert.match(await page.getByRole('alert').textContent(), /color.*<b>red<\/b>/);
    near(await squareOf(page, isGreen), 100, 1);
    await set('params', '');
    assert.equal(await page.getByRole('alert').count(), 0);

    const message = await page.evaluate(async () => {
      element.addEventListener('error', (event) => event.preventDefault());
      element.removeAttribute('src');
      element.setAttribute('preset', 'lava');
      return (await next(element, 'error')).message;
    });
    assert.match(message, /no "lava".*starfield/);
    assert.equal(await page.getByRole('alert').count(), 0);
  });

  for (const reducedMotion of ['no-preference', 'reduce']) {
    it(`keeps its time and pause through two changes of renderer, with ${reducedMotion}`, async (t) => {
      const page = await open(t, 'src="/slide.json"', { reducedMotion });
      const seen = await page.evaluate(async () => {
        await requestsIn(3);
        element.stage.pause();
        element.stage.seek(1000);
        element.setAttribute('backend', 'gl');
        await Promise.resolve();
        element.setAttribute('backend', 'cpu');
        await element.ready;
        await requestsIn(3);
        return [element.stage.time, element.paused];
      });
      assert.deepEqual(seen, [1000, true]);
    });
  }

  it('shows the still of a scene that starts paused, and then plays it from its start', async (t) => {
    const page = await open(t, 'preset="confetti" paused');
    const times = await page.evaluate(() => [
      element.stage.time,
      (element.play(), element.stage.time),
    ]);
    assert.deepEqual(times, [700, 0]);
  });

  it('keeps its stage when moved, frees it when removed, and can come back', async (t) => {
    const page = await open(t, 'src="/slide.json" paused');
    const seen = await page.evaluate(async () => {
      const { stage } = element;
      document.body.append(element);
      await requestsIn(1);
      const kept = element.stage === stage && !stage.destroyed;
      for (let i = 0; i < 3; i++) {
        element.remove();
        await Promise.resolve();
        document.body.append(element);
        await Promise.resolve();
      }
      return [kept, stage.destroyed, await element.ready];
    });
    assert.deepEqual(seen, [true, true, true]);
    near(await squareOf(page), 100, 1);
  });

  it('shows a still of each endless preset under reduced motion, until played', async (t) => {
    const page = await open(t, 'controls', { reducedMotion: 'reduce' });
    for (const preset of ['starfield', 'snow', 'fireworks', 'sparkles', 'text']) {
      await page.evaluate(async (preset) => {
        element.setAttribute('preset', preset);
        await element.ready;
        await requestsIn(3);
      }, preset);
      const { count } = await inkOf(page, isLight, { x: 0, y: 0, width: 640, height: 300 });
      assert.ok(count > (preset === 'text' ? 8000 : 100), `${preset}: ${count}`);
    }
    await page.getByRole('button', { name: 'Play' }).click();
    assert.ok(await page.evaluate(() => requestsIn(5)));
  });

  it('shows confetti in the air under reduced motion, and can still be scrubbed', async (t) => {
    const page = await open(t, 'preset="confetti" controls loop', { reducedMotion: 'reduce' });
    const isVivid = (...channels) => Math.max(...channels) - Math.min(...channels) > 80;
    const ink = async () => {
      await page.evaluate(() => requestsIn(3));
      return (await inkOf(page, isVivid, { x: 0, y: 0, width: 640, height: 300 })).count;
    };
    assert.ok((await ink()) > 2000);
    assert.equal(await page.evaluate(() => requestsIn(5).then(() => requestsIn(5))), 0);
    await page.getByRole('slider').press('End');
    assert.equal(await ink(), 0);
  });

  it('loads a scene with a CSV file under a strict policy', async (t) => {
    const page = await openPage(t, { path: '/strict.html' });
    const seen = await page.locator('spangle-scene').evaluate(async (element) => {
      await element.ready;
      return [element.stage.layer('points').count, getComputedStyle(element).display];
    });
    assert.deepEqual(seen, [3000, 'block']);
  });
});

// Effects under what only Chromium's driver can do: fingers, fullscreen, and going back to a page.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { launchChromium, serve } from '../web/harness.js';
import { near, useBrowser } from '../web/support.js';
import { preparePage } from './pages.js';
import { inkOf, isGreen, isRed } from './support.js';

/* global $, burst, effect, later, presets, start */

describe('effects', () => {
  const openBlank = useBrowser({ webgl: false });
  const open = async (t, html, options) => {
    const page = await openBlank(t, options);
    await page.evaluate(preparePage, html);
    return page;
  };

  it('leave a trail under a finger, while the page scrolls', async (t) => {
    const page = await open(t, '<div style="height:3000px"></div>', { hasTouch: true });
    await page.evaluate(async () => (window.effect = await presets.sparkles({ colors: ['red'] })));
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x: 300, y: 400 });
    for (let y = 380; y >= 100; y -= 20) {
      await touch('touchMove', { x: 300, y });
      await page.evaluate(() => later(20));
    }
    const ink = await inkOf(page, isRed);
    assert.ok((await page.evaluate(() => scrollY)) > 200);
    near(ink.x, 300, 20);
    assert.ok(ink.top < 160 && ink.bottom > 340, `from ${ink.top} to ${ink.bottom}`);
  });

  it('flee the mouse and a finger over a headline, which still takes clicks', async (t) => {
    const headline = `<div style="height:300px"><h1 style="position:relative;margin:0;height:100%"
      onclick="window.clicked = true"></h1></div>`;
    const page = await open(t, headline, { hasTouch: true });
    await page.evaluate(async () => {
      window.effect = await presets.particleText('div', '■', { colors: ['lime'] });
      await later(4000);
    });
    const inkAtMiddle = async () => {
      await page.evaluate(() => later(500));
      return (await inkOf(page, isGreen, { x: 305, y: 135, width: 30, height: 30 })).count;
    };
    assert.ok((await inkAtMiddle()) > 200);
    await page.mouse.click(320, 150);
    assert.equal(await inkAtMiddle(), 0);
    assert.ok(await page.evaluate(() => window.clicked));
    await page.mouse.move(320, 400);
    assert.ok((await inkAtMiddle()) > 200);
    const session = await page.context().newCDPSession(page);
    const touchPoints = [{ x: 320, y: 150 }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    assert.equal(await inkAtMiddle(), 0);
  });

  it('carry a fire to the pointer', async (t) => {
    const page = await open(t, '');
    await page.evaluate(async () => {
      window.effect = await presets.fire({ follow: true, colors: ['red'] });
      await later(16);
    });
    const first = await inkOf(page, isRed);
    near([first.x, first.bottom], [320, 0.88 * 480], 12);
    await page.mouse.move(100, 200);
    await page.evaluate(() => later(3000));
    const moved = await inkOf(page, isRed);
    near([moved.x, moved.bottom], [100, 200], 12);
  });

  it('link a constellation to the pointer', async (t) => {
    const page = await open(t, '<h1 style="margin:0;height:480px"></h1>');
    await page.evaluate(async () => {
      window.effect = await presets.constellation('h1', {
        colors: ['red'],
        distance: 1,
        density: 400,
      });
    });
    const inkAtMiddle = async () => {
      await page.evaluate(() => later(500));
      const isPink = (r, g) => r - g > 60;
      return (await inkOf(page, isPink, { x: 305, y: 225, width: 30, height: 30 })).count;
    };
    assert.ok((await inkAtMiddle()) < 50);
    await page.mouse.move(320, 240);
    assert.ok((await inkAtMiddle()) > 150);
  });

  it('show above a fullscreen element', async (t) => {
    const page = await open(t, '<div style="height:100px;background:#fff"></div>');
    await page.evaluate(() => $('div').requestFullscreen());
    await page.evaluate(() => burst({ x: 200, y: 200 }));
    const ink = await inkOf(page, isRed);
    near([ink.x, ink.y], [200, 200], 12);
  });

  it('go on after a return from the back/forward cache, on both renderers', async (t) => {
    const server = await serve();
    const browser = await launchChromium({ ignoreDefaultArgs: ['--disable-back-forward-cache'] });
    t.after(() => browser.close().then(server.close));
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    // Playwright loses track of a page that comes from the cache, so it is driven directly.
    const session = await page.context().newCDPSession(page);
    const run = async (action) => {
      const call = { expression: `(${action})()`, awaitPromise: true, returnByValue: true };
      return (await session.send('Runtime.evaluate', call)).result.value;
    };
    const shots = {
      screenshot: async () =>
        Buffer.from((await session.send('Page.captureScreenshot')).data, 'base64'),
    };
    await page.goto(`${server.url}/blank.html`);
    await page.evaluate(
      preparePage,
      '<p style="height:150px"></p><div style="height:150px"></div>',
    );
    await page.evaluate(async () => {
      await start('snow', 'p', { backend: 'gl' });
      await start('snow', 'div', { backend: 'cpu' });
      await burst({ x: 300, y: 420 }, 'lime');
      onpageshow = ({ persisted }) => (window.persisted = persisted);
    });
    await page.goto(`${server.url}/blank.html?away`);
    await session.send('Page.enable');
    const back = new Promise((resolve) => session.once('Page.frameNavigated', resolve));
    await run(() => void history.back());
    assert.equal((await back).type, 'BackForwardCacheRestore');
    const inks = async () => {
      await run(() => later(5000, 300));
      const areas = [20, 190].map((y) => ({ x: 0, y, width: 640, height: 150 }));
      return [await inkOf(shots, isRed, areas[0]), await inkOf(shots, isRed, areas[1])];
    };
    const [first, second] = [await inks(), await inks()];
    first.forEach((ink, i) => assert.ok(ink.count > 1000 && ink.x !== second[i].x));
    assert.equal((await inkOf(shots, isGreen)).count, 0);
    assert.deepEqual(await run(() => [window.persisted, effect.paused]), [true, false]);
  });
});

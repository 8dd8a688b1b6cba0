import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { scenes } from '../../dist/presets.js';
import { createStage } from '../../dist/spangle.js';
import { near, useBrowser } from '../web/support.js';
import { preparePage } from './pages.js';
import { inkOf, isRed } from './support.js';

/* global effect, failure, later, presets */

// The orthographic projection, as in Snyder's "Map Projections: A Working Manual".
function project(place, center, radius) {
  const [lat, lon, lat0, lon0] = [...place, ...center].map((degrees) => (degrees * Math.PI) / 180);
  const { sin, cos } = Math;
  const up = cos(lat0) * sin(lat) - sin(lat0) * cos(lat) * cos(lon - lon0);
  return [320 + radius * cos(lat) * sin(lon - lon0), 240 - radius * up];
}
const RADIUS = 0.4 * 480;

describe('the globe', () => {
  const openBlank = useBrowser({ webgl: false });
  const open = async (t, options, browser) => {
    const page = await openBlank(t, browser);
    await page.evaluate(
      preparePage,
      '<div style="height:480px"></div><div style="height:900px"></div>',
    );
    await page.evaluate(async (options) => {
      window.effect = await presets.globe('div', { colors: ['gray', 'red'], speed: 0, ...options });
      await later(16);
    }, options);
    return page;
  };
  const markerOf = async (page, elapsed = 0) => {
    await page.evaluate((elapsed) => later(elapsed), elapsed);
    const { x, y } = await inkOf(page, isRed);
    return [x + 0.5, y + 0.5];
  };

  it('has land and sea where the Earth does', async (t) => {
    const stage = await createStage({ width: 640, height: 480 });
    t.after(() => stage.destroy());
    for (const [name, [latitude, longitude], isLand] of [
      ['the Sahara', [23, 10], true],
      ['Siberia', [62, 100], true],
      ['the Amazon', [-8, -58], true],
      ['Australia', [-25, 134], true],
      ['the Pacific', [5, -135], false],
      ['the Atlantic', [-25, -15], false],
      ['the Indian Ocean', [-20, 80], false],
    ]) {
      await stage.load(scenes.globe, { latitude, longitude });
      const dots = stage.layer('land').getAll();
      const here = dots.filter(
        ({ x, y, alpha }) => Math.hypot(x - 320, y - 240) < 12 && alpha > 0.5,
      );
      assert.equal(here.length > 15, isLand, name);
      assert.equal(here.length > 0, isLand, name);
    }
  });

  it('puts markers and the ends of arcs at their places, and checks them', async (t) => {
    const [center, cairo, oslo] = [[30, 10], [30, 31.2], [59.9, 10.8]]; // prettier-ignore
    const page = await open(t, { center, markers: [cairo] });
    near(await markerOf(page), project(cairo, center, RADIUS), 1);
    const seen = await page.evaluate(
      async (arc) => {
        await effect.set({ markers: [], arcs: [arc] });
        const dots = effect.stage.layer('arcs').getAll();
        return { dots, error: await failure(effect.set({ markers: [[120, 30]] })) };
      },
      [cairo, oslo],
    );
    for (const [x, y] of [cairo, oslo].map((place) => project(place, center, RADIUS))) {
      assert.ok(seen.dots.some((dot) => Math.hypot(dot.x - x, dot.y - y) < 1));
    }
    assert.match(seen.error, /markers: expected a list of \[latitude, longitude\]/);
  });

  it('turns with a drag of the mouse', async (t) => {
    const page = await open(t, { center: [0, 0], markers: [[0, 0]] });
    await page.mouse.move(320, 240);
    await page.mouse.down();
    await page.mouse.move(380, 280, { steps: 4 });
    const turned = [(40 / RADIUS) * (180 / Math.PI), (-60 / RADIUS) * (180 / Math.PI)];
    near(await markerOf(page, 500), project([0, 0], turned, RADIUS), 1);
    await page.mouse.up();
    await page.mouse.move(300, 200);
    near(await markerOf(page, 500), project([0, 0], turned, RADIUS), 1);
  });

  it('turns under a finger, and coasts on', async (t) => {
    const page = await open(t, { center: [0, 0], markers: [[0, 0]] }, { hasTouch: true });
    const session = await page.context().newCDPSession(page);
    for (const [type, ...xs] of [
      ['touchStart', 320],
      ['touchMove', 300],
      ['touchMove', 280],
      ['touchEnd'],
    ]) {
      await page.evaluate(() => later(60));
      await session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: xs.map((x) => ({ x, y: 240 })),
      });
    }
    const [released] = await markerOf(page);
    near(released, 320 - RADIUS * Math.sin(40 / RADIUS), 2);
    const [rested] = await markerOf(page, 2000);
    assert.ok(rested < released - 20);
  });
});

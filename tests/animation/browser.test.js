// Random tracks against the Web Animations API, on the CPU and in the shader.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, openPage, serve } from '../web/harness.js';
import { randomCases, seeded } from './tracks.js';

const cases = randomCases(1260, 1);
const random = seeded(2);
// Starts, keys and seams lie on a coarse grid, so each of these times is a boundary of many tracks.
const boundaries = Array.from({ length: 40 }, (_, i) => (i < 24 ? (i - 4) * 125 : (i - 19) * 500));
const times = [...boundaries, ...Array.from({ length: 24 }, () => random.between(-500, 12000))];

// Numbers span 100. Colours are bytes on both sides, and are rounded again when premultiplied.
const slacks = { 'cpu x': 0.1, 'gl x': 0.1, 'cpu color': 1.5, 'gl color': 2 };

test('random tracks agree with the Web Animations API', async (t) => {
  const server = await serve();
  t.after(() => server.close());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await openPage(browser, `${server.url}/blank.html`);
  const results = await page.evaluate(
    async ([path, json]) => (await import(path)).measure(...JSON.parse(json)),
    ['/tests/animation/measure.js', JSON.stringify([cases, times])],
  );
  assert.deepEqual(page.errors, []);
  for (const [name, slack] of Object.entries(slacks)) {
    await t.test(name, () => {
      const { count, error } = results[name];
      assert.ok(count >= (name.endsWith('x') ? 1000 : 200) * times.length);
      assert.ok(error <= slack, JSON.stringify(results[name]));
      t.diagnostic(`${name}: ${count} values, at most ${error.toFixed(4)} off`);
    });
  }
});

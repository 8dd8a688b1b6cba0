import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { catalog } from '../../gallery/catalog.js';
import { buildSite, root } from '../../gallery/tools/site.js';
import { useBrowser } from '../web/support.js';
import { inkOf, isGreen, isLight } from './support.js';

describe('the gallery', () => {
  const folder = mkdtempSync(join(tmpdir(), 'spangle-gallery-'));
  buildSite(join(folder, 'some/path'));
  after(() => rmSync(folder, { recursive: true }));
  const openPage = useBrowser({ folder });
  // Stills keep these tests light.
  const open = (t, path) =>
    openPage(t, {
      path: `/some/path/${path}`,
      viewport: { width: 1000, height: 700 },
      reducedMotion: 'reduce',
    });
  const loaded = (page) => page.locator('spangle-scene').evaluate((element) => element.ready);

  it('shows every scene and links to every example, from any path', async (t) => {
    const page = await open(t, '');
    await page.waitForSelector('[data-drawn]');
    for (const { title, file } of catalog) {
      await page.getByRole('link', { name: title, exact: true }).click();
      await page.getByRole('heading', { name: title }).waitFor();
      assert.equal(await page.inputValue('#code'), readFileSync(`${root}/scenes/${file}`, 'utf8'));
      assert.equal(await loaded(page), true, file);
    }
    const links = await page.locator('footer a').evaluateAll((all) => all.map(({ href }) => href));
    assert.ok(links.length >= 2);
    for (const link of links) assert.ok((await page.request.get(link)).ok(), link);
  });

  it('draws edits, marks errors in place as text, and switches renderer', async (t) => {
    const page = await open(t, '#snow');
    await page.getByRole('heading', { name: 'Snow' }).waitFor();
    const green = async () => {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return (await inkOf(page, isGreen)).count > 100000;
    };
    await page.fill('#code', '{ "background": "lime" }');
    await page.waitForFunction(
      () => document.querySelector('spangle-scene').stage?.layers.length === 0,
    );
    assert.ok(await green());

    const errors = [
      ['{ "layers": [{}, { "x": 1, "<b>y</b>": 2 }] }', 'unknown field "<b>y</b>"', '"<b>y</b>":'],
      ['{ "layers": [{ "color": ["red", "rde"] }] }', 'layers[0].color[1]', '"rde"'],
      ['{\n  "seed": 1\n  "width": 2 }', 'line 3', '"width":'],
    ];
    for (const [text, hasText, marked] of errors) {
      await page.fill('#code', text);
      await page.locator('#problem', { hasText }).waitFor();
      assert.equal(await page.textContent('mark'), marked);
      assert.ok(await green());
    }

    await page.getByRole('button', { name: 'Reset' }).click();
    await loaded(page);
    assert.equal(await page.isVisible('#problem'), false);
    for (const name of ['GL', 'CPU']) {
      await page.getByRole('button', { name }).click();
      await page.locator('#meter', { hasText: `items · ${name}` }).waitFor();
    }
  });

  it('draws a million stars', async (t) => {
    const page = await open(t, 'million.html');
    await page.locator('#meter', { hasText: '1,000,000 items' }).waitFor();
    const core = await inkOf(page, isLight, { x: 490, y: 340, width: 20, height: 20 });
    assert.ok(core.count > 300);
    await page.getByRole('button', { name: '100k' }).click();
    await page.locator('#meter', { hasText: /^100,000 items/ }).waitFor();
  });

  it('is served on loopback', async (t) => {
    const server = spawn(process.execPath, [`${root}/gallery/tools/serve.js`, '0']);
    t.after(() => server.kill());
    const [url] = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+\//);
    assert.match(await (await fetch(url)).text(), /<title>Spangle gallery/);
    assert.ok((await fetch(`${url}dist/spangle.js`)).ok);
  });
});

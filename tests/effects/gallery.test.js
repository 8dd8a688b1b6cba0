import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { root } from '../../gallery/tools/site.js';
import { near } from '../web/support.js';
import { choose, download, edit, layersOf, press, shown, useSite, write } from './playground.js';
import { inkOf, isGreen, isLight } from './support.js';

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

const linkTo = (scene, files) => {
  const bytes = zipSync({ 'scene.json': strToU8(JSON.stringify(scene)), ...files });
  return `#shared=${Buffer.from(bytes).toString('base64url')}`;
};
const problem = (page, hasText) => page.locator('#problem', { hasText }).waitFor();
const isVivid = (...channels) => Math.max(...channels) - Math.min(...channels) > 80;

describe('the playground', () => {
  const site = useSite();
  const open = async (...given) => {
    const page = await site.open(...given);
    await shown(page);
    return page;
  };
  const inkInPicture = async (page, test) => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const { x, y, width, height } = await page.locator('spangle-scene').boundingBox();
    const [left, top] = [x, y].map(Math.ceil);
    return (await inkOf(page, test, { x: left, y: top, width: width - 2, height: height - 60 }))
      .count;
  };

  it('links to the manual and the examples, and shows a telling still', async (t) => {
    const page = await open(t, '#confetti');
    assert.ok((await inkInPicture(page, isVivid)) > 1000);
    await choose(page, 'Bloom');
    assert.ok((await inkInPicture(page, isVivid)) > 5000);
    const links = await page
      .locator('a:not([href^="#"])')
      .evaluateAll((all) => all.map(({ href }) => href));
    assert.ok(links.length >= 7);
    for (const link of links) assert.ok((await page.request.get(link)).ok(), link);
    await page.getByRole('link', { name: 'Manual', exact: true }).click();
    await page.getByRole('link', { name: 'Presets', exact: true }).first().click();
    await page.getByRole('heading', { name: 'Confetti' }).waitFor();
  });

  it('marks each error where it is typed, and scrolls to it', async (t) => {
    const page = await open(t, '#snow');
    await edit(page, '{ "background": "lime" }');
    const keys =
      '"params": { "k": [[5, 1], [4, 0]] }, "layers": [{ "tracks": [{ "keys": { "x": { "param": "k" } } }] }]';
    for (const [text, message, marked] of [
      ['{ "layers": [{}, { "x": 1, "<b>y</b>": 2 }] }', 'unknown field "<b>y</b>"', '"<b>y</b>"'],
      ['{ "layers": [{ "color": ["red", "rde"] }] }', 'layers[0].color[1]', '"rde"'],
      ['{\n  "seed": 1\n  "width": 2 }', 'Line 3: a comma is missing', '"width"'],
      ['{ "seed": 1, }', 'remove this last comma', ','],
      ["{ 'seed': 1 }", 'double quotes', "'seed'"],
      ['{ "seed": .55 }', 'write 0.55', '.55'],
      [`{ ${keys} ${'\n'.repeat(200)}}`, 'Line 1: params.k[1]: time 4', '[4, 0]'],
    ]) {
      await write(page, text);
      await problem(page, message);
      const marks = page.locator('.cm-lintRange-error');
      await marks.first().waitFor();
      assert.equal((await marks.allTextContents()).join(''), marked);
      const [mark, editor] = [
        await marks.first().boundingBox(),
        await page.locator('#editor').boundingBox(),
      ];
      assert.ok(mark.y >= editor.y && mark.y < editor.y + editor.height);
    }
    assert.ok((await inkInPicture(page, isGreen)) > 100000);
  });

  it('keeps an error and its own picture through a change of renderer or scene', async (t) => {
    const page = await open(t, '#snow');
    await edit(page, '{ "background": "lime" }');
    await write(page, '{ "background": "lmie" }');
    await problem(page, 'lmie');
    for (const name of ['GL', 'CPU']) {
      await press(page, name);
      await page.locator('#meter', { hasText: `items · ${name}` }).waitFor();
    }
    const expectBoth = async () => {
      await problem(page, 'lmie');
      assert.ok((await inkInPicture(page, isGreen)) > 100000);
    };
    await expectBoth();
    await choose(page, 'Bloom');
    await choose(page, 'Snow');
    await expectBoth();
    await page.reload();
    await expectBoth();
  });

  it('keeps edits through a reload, and can undo a reset', async (t) => {
    const page = await open(t, '#snow');
    await write(page, '{ "layers": [{ "name": "mine" }] }');
    await page.reload();
    await shown(page, 'mine');
    await press(page, 'Reset');
    await shown(page, 'snow()');
    await page.reload();
    await shown(page, 'snow()');
    await page.locator('.cm-content').press('ControlOrMeta+z');
    await shown(page, 'mine');
    assert.deepEqual(await layersOf(page), ['mine']);
  });

  it('completes fields and choices from the schema, and explains them', async (t) => {
    const page = await open(t, '#snow');
    await write(page, '{ "layers": [{  }] }');
    for (let i = 0; i < 5; i++) await page.keyboard.press('ArrowLeft');
    for (const [typed, option] of [
      ['sha', 'shape'],
      ['"st', 'star'],
    ]) {
      await page.keyboard.type(typed);
      await page.getByRole('option', { name: option, exact: true }).click();
    }
    await shown(page, '{ "layers": [{ "shape": "star" }] }');
    await page.locator('.cm-content').getByText('"shape"').hover();
    await page.locator('.help', { hasText: 'What items look like' }).waitFor();
  });

  it('has sliders and colour pickers that edit the params', async (t) => {
    const page = await open(t, '#snow');
    await edit(
      page,
      '{ "params": { "n": 20, "c": "red" }, "background": { "param": "c" }, "layers": [{ "count": { "param": "n" } }] }',
    );
    await page.getByRole('slider', { name: 'n', exact: true }).fill('33');
    await page.getByLabel('c', { exact: true }).fill('#00ff00');
    await shown(page, '{ "n": 33, "c": "#00ff00" }');
    assert.deepEqual(await layersOf(page), [33]);
    assert.ok((await inkInPicture(page, isGreen)) > 100000);
  });

  it('takes dropped files, keeps them, and shares them in a link', async (t) => {
    const page = await open(t, '#snow');
    await edit(page, '{}');
    const fish = [...readFileSync(`${root}/scenes/art/fish.png`)];
    const dataTransfer = await page.evaluateHandle((fish) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(fish)], 'my fish.png'));
      transfer.items.add(new File(['town;a;b\nÅby;1;2\nBree;3;4\nCove;5;1'], 'towns.csv'));
      return transfer;
    }, fish);
    await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
    await shown(page, 'towns.csv":"data:');
    await page.reload();
    await shown(page, 'towns.csv":"data:');
    await press(page, 'Share');
    await page.waitForURL(/#shared=/);
    const other = await open(t, new URL(page.url()).hash);
    assert.deepEqual(await layersOf(other), [40, 3]);
    assert.equal((await download(other, 'Download')).name, 'scene.zip');
    await edit(page, '{ "seed": 2 }');
    assert.match(page.url(), /#snow$/);
  });

  it('lets a scene from a link fetch nothing from elsewhere, and asks before a heavy one', async (t) => {
    const page = await open(t, '#snow');
    const requests = [];
    page.context().on('request', (request) => requests.push(request.url()));
    const visit = (hash) => page.evaluate((hash) => (location.hash = hash), hash);
    // The test's own server, under another name, stands for another site.
    const { port } = new URL(page.url());
    for (const image of [
      `http://localhost:${port}/a.png`,
      `//localhost:${port}/b.png`,
      '../c.png',
    ]) {
      await visit(linkTo({ layers: [{ image }] }));
      await problem(page, image);
      await problem(page, 'fetches nothing from elsewhere');
    }
    assert.deepEqual(
      requests.filter((url) => /\/[abc]\.png/.test(url)),
      [],
    );

    await visit(linkTo({ layers: [{ count: 2000000, hidden: true }] }));
    await page.locator('#question', { hasText: '2,000,000 items' }).waitFor();
    assert.deepEqual(await layersOf(page), []);
    await press(page, 'Run it');
    await shown(page);
    assert.deepEqual(await layersOf(page), [2000000]);
    await visit(linkTo({ layers: [{ count: 200000, size: 5000, alpha: 0.5 }] }));
    await page.locator('#question', { hasText: 'several seconds' }).waitFor();
    await visit(linkTo({}).slice(0, -30));
    await page.locator('#question', { hasText: 'damaged' }).waitFor();
  });

  it('says when a scene cannot be fetched, and tries again', async (t) => {
    const page = await open(t, '#snow');
    await page.waitForSelector('[data-drawn]');
    await page.route('**/bloom.json', (route) => route.fulfill({ status: 503, body: 'Busy' }), {
      times: 1,
    });
    await page.getByRole('link', { name: 'Bloom' }).click();
    await page
      .locator('#question', { hasText: 'bloom.json could not be loaded (HTTP status 503)' })
      .waitFor();
    assert.equal(await page.textContent('.cm-content'), '');
    assert.match(page.errors.pop(), /503/);
    await press(page, 'Try again');
    await shown(page, 'id="bloom"');
  });

  it('stays steady on a phone, with the error in sight', async (t) => {
    const page = await open(t, '#snow', PHONE);
    await page.locator('.cm-content').tap({ position: { x: 100, y: 100 } });
    const layout = () =>
      page.evaluate(() => [
        document.body.scrollHeight,
        document.body.scrollWidth,
        document.querySelector('#editor').offsetTop,
      ]);
    const before = await layout();
    await page.keyboard.type('\\');
    await problem(page, 'Line');
    assert.deepEqual(await layout(), before);
    assert.equal(before[1], 390);
    const { y, height } = await page.locator('#problem').boundingBox();
    assert.ok(y >= 0 && y + height <= 700, `at ${y}`);
  });

  it('lassoes and hovers among a million points', async (t) => {
    const page = await site.open(t, 'points.html', { viewport: { width: 700, height: 500 } });
    await page.locator('#meter', { hasText: '1,000,000 items' }).waitFor();
    await page.mouse.move(350, 60);
    await page.mouse.down();
    for (const [x, y] of [
      [690, 60],
      [690, 490],
      [350, 490],
    ])
      await page.mouse.move(x, y);
    await page.mouse.up();
    await page.locator('h1', { hasText: /^\d{3},\d{3} of 1,000,000 points$/ }).waitFor();
    await page.mouse.move(350, 250);
    await page.locator('#ring', { hasText: /^Step \d/ }).waitFor();
    const { x, y } = await page.locator('#ring').boundingBox();
    near([x + 7, y + 7], [350, 250], 14);
  });

  it('draws a million stars, which pan from under a caption and stay paused', async (t) => {
    const page = await site.open(t, 'million.html', {
      ...PHONE,
      viewport: { width: 700, height: 390 },
    });
    await page.locator('#meter', { hasText: '1,000,000 items' }).waitFor();
    await press(page, 'Pause');
    await press(page, 'Pause');
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await press(page, '100k');
    await page.locator('#meter', { hasText: /^100,000 items.*at rest/s }).waitFor();
    const band = { x: 0, y: 60, width: 700, height: 100 };
    const before = await inkOf(page, isLight, band);
    assert.ok(before.count > 300);
    const { x, y } = await page.locator('h1').boundingBox();
    const session = await page.context().newCDPSession(page);
    for (const [type, ...offsets] of [
      ['touchStart', 10],
      ['touchMove', 60],
      ['touchMove', 110],
      ['touchEnd'],
    ]) {
      const touchPoints = offsets.map((offset) => ({ x: x + offset, y: y + 10 }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    near((await inkOf(page, isLight, band)).x - before.x, 100, 25);
  });

  it('is served on loopback', async (t) => {
    const server = spawn(process.execPath, [`${root}/gallery/tools/serve.js`, '0']);
    t.after(() => server.kill());
    const [url] = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+\//);
    assert.match(await (await fetch(url)).text(), /<title>Spangle playground/);
    assert.ok((await fetch(`${url}dist/spangle.js`)).ok);
  });
});

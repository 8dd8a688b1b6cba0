// Runs every snippet and download of the playground outside the checkout, as a user would.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { catalog } from '../../gallery/catalog.js';
import { root } from '../../gallery/tools/site.js';
import { Folder } from '../cli/support.js';
import { choose, download, edit, shown, useSite } from './playground.js';
import { inkOf, isGreen } from './support.js';

const isInk = (r, g, b) => Math.max(r, g, b) - Math.min(r, g, b) > 50;

describe("the playground's handouts", () => {
  const { folder, open } = useSite();
  const project = join(folder, 'project');

  // Goes on until there is ink. The mouse is for effects that follow it.
  async function expectInk(page, url, test, least) {
    await page.goto(url);
    for (let tries = 0; tries < 60; tries++) {
      await page.mouse.move(100 + (tries % 2) * 300, 150, { steps: 8 });
      if ((await inkOf(page, test)).count > least) return;
    }
    assert.fail(`nothing appeared on ${url}`);
  }

  async function runBoth(playground, page, name, test = isInk, least = 150) {
    const snippet = await playground.textContent('#usage');
    writeFileSync(join(project, `${name}.html`), `<!doctype html>${snippet}`);
    await expectInk(page, new URL(`/project/${name}.html`, playground.url()).href, test, least);
    const file = join(folder, `${name}.html`);
    cpSync((await download(playground, 'HTML')).path, file);
    await expectInk(page, pathToFileURL(file).href, test, least);
    assert.ok(await page.locator('spangle-scene').evaluate(({ ready }) => ready), name);
  }

  it('work for every scene, and with an edit whose text stays text', async (t) => {
    const playground = await open(t, '');
    await shown(playground);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    const [npm, ...words] = (await playground.textContent('#install')).split(' ');
    await promisify(execFile)(npm, [...words, '--no-audit', '--noproxy=127.0.0.1'], {
      cwd: project,
    });
    const viewport = { width: 560, height: 380 };
    const page = await open(t, '/blank.html?', { viewport, reducedMotion: 'no-preference' });

    for (const { name, title, file } of catalog) {
      await choose(playground, title);
      await runBoth(playground, page, name);

      const saved = await download(playground, 'Download');
      const bytes = readFileSync(saved.path);
      const files = saved.name.endsWith('.zip') ? unzipSync(bytes) : { [saved.name]: bytes };
      const home = new Folder();
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(home.path, path)), { recursive: true });
        writeFileSync(join(home.path, path), content);
      }
      assert.deepEqual(home.read(`${name}.json`), readFileSync(`${root}/scenes/${file}`));
      home.run(`spangle render ${name}.json -o out.png --size 320x180 --time 1000`);
      assert.ok(home.read('out.png').length > 500, name);
    }

    await choose(playground, 'Snow');
    await edit(playground, '{ "background": "lime" }');
    await playground.keyboard.press('ArrowLeft');
    await playground.keyboard.insertText(', "labels": { "é<!--<script></script>": 1 }');
    await shown(playground, 'labels');
    await runBoth(playground, page, 'edited', isGreen, 100000);
    const label = ({ stage }) => stage.label('é<!--<script></script>');
    assert.equal(await page.locator('spangle-scene').evaluate(label), 1);
  });
});

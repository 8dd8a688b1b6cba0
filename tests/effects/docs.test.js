// Runs the scripts, pages and commands of the pages about effects.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { examplesOf } from '../web/manual.js';
import { describeScripts } from '../web/scripts.js';
import { useBrowser } from '../web/support.js';
import { Folder } from '../cli/support.js';

const files = ['docs/getting-started.md', 'docs/presets.md'];
const [fireflies] = examplesOf(files[0], 'json');

describeScripts('docs/getting-started.md');
describeScripts('docs/migrating.md');
describeScripts('docs/presets.md', '<div id="hero" style="height:150px"><button>Go</button></div>');

describe('pages', () => {
  const pages = files.flatMap((file) => examplesOf(file, 'html'));
  const head = '<!doctype html><link rel="icon" href="data:,">';
  const routes = pages.map((html, i) => [
    `/${i}.html`,
    head + html.replaceAll('./node_modules/spangle', ''),
  ]);
  const open = useBrowser({
    routes: { ...Object.fromEntries(routes), '/fireflies.json': fireflies },
  });

  routes.forEach(([path], i) => {
    it(`page ${i + 1} moves until its pause button is pressed`, async (t) => {
      const page = await open(t, { path });
      const canvas = await page.waitForSelector('canvas');
      const frames = new Set();
      const look = () =>
        canvas.evaluate(async (canvas) => {
          for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
          return canvas.toDataURL();
        });
      for (let tries = 0; tries < 200 && frames.size < 5; tries++) frames.add(await look());
      assert.equal(frames.size, 5);
      await page.getByRole('button', { name: 'Pause' }).click();
      assert.ok((await look()) === (await look()));
    });
  });
});

it('the commands make their files', () => {
  const folder = new Folder();
  folder.write('fireflies.json', fireflies);
  const lines = files.flatMap((file) => examplesOf(file, 'sh')).flatMap((text) => text.split('\n'));
  const commands = lines.filter((line) => / -o /.test(line));
  assert.equal(commands.length, 4);
  for (const command of commands) {
    // Three frames of a video show that its command works.
    folder.run(command.includes('.mp4') ? `${command} --frames 0:3` : command);
    assert.ok(folder.read(command.match(/-o (\S+)/)[1]).length > 500, command);
  }
});

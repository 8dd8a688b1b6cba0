// Each feature through each command and writer. The sanitized builds run this too.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { Folder, root } from './support.js';

const FRAME = 100 * 100 * 4;
const folder = new Folder();
cpSync(`${root}/tests/features/scenes`, folder.path, { recursive: true });

folder
  .list()
  .filter((name) => name.endsWith('.json'))
  .forEach((scene, index) => {
    test(`${scene} is checked, inspected, and rendered alike on any number of threads`, () => {
      assert.match(folder.run(`spangle check ${scene}`).text, /200x100/);
      assert.match(folder.run(`spangle inspect ${scene} --time 300`).text, /"visible":true/);
      const fit = ['contain', 'cover', 'reflow'][index % 3];
      const options = `--backend cpu --size 100x100 --fit ${fit} --shutter 180 --frames 8:11`;
      const render = (output, threads) =>
        folder.run(`spangle render ${scene} -o ${output} ${options} --threads ${threads}`).bytes;
      const frames = render('-', 1);
      assert.equal(frames.length, 3 * FRAME);
      assert.ok(frames.some(Boolean));
      assert.ok(render('-', 3).equals(frames));
      const [ending, mark] = [
        ['gif', 'GIF89a'],
        ['webp', 'WEBP'],
        ['apng', 'acTL'],
      ][Math.floor(index / 3) % 3];
      render(`out.${ending}`, 3);
      assert.ok(folder.read(`out.${ending}`).includes(mark));
    });
  });

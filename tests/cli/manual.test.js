// The examples of docs/command-line.md, in order and in one folder.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { examplesOf } from '../web/manual.js';
import { Folder } from './support.js';

test('the examples run, and the split job joins into the frames of a whole one', () => {
  const folder = new Folder();
  folder.env.PARALLEL_HOME = folder.path;
  const printed = examplesOf('docs/command-line.md', 'sh').map(
    (script) => folder.shell(script).text,
  );
  for (const output of examplesOf('docs/command-line.md', 'output')) {
    assert.ok(printed.includes(output), `no example prints ${output}`);
  }

  folder.run('spangle render sky.json -o whole.mov --size 320x180 --frames 0:90 --backend cpu');
  const [joined, whole] = ['joined.mov', 'whole.mov'].map((name) => folder.decode(name));
  assert.equal(joined.length, 90 * 320 * 180 * 4);
  assert.ok(joined.equals(whole));
  const probe = 'ffprobe -v error -of csv=p=0 -show_entries format=duration joined.mov';
  assert.equal(Number(folder.run(probe).text), 3);
});

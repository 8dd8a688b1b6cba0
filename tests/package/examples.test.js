// The programs of examples/c, run as they are.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { findWindow, startScreen } from '../cli/screen.js';
import { Folder, assertNear, build, eventually, pixelAt } from '../cli/support.js';

const example = (name) => [join(build, 'examples/c', name)];
const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);

async function open(t, name, title, options = []) {
  const folder = new Folder();
  await startScreen(t, folder);
  return {
    child: folder.start(t, [...example(name), ...options]),
    window: await findWindow(folder, title),
  };
}

test('stars: a click adds a star under the pointer, which fades and returns', async (t) => {
  const { child, window } = await open(t, 'stars', 'Click for stars');
  // The sky runs from #040818 at the top to #1d3263 at the bottom, under an afterglow.
  const afterglow = 0.8 * Math.exp(-Math.hypot((100 - 760) / 420, (60 - 470) / 130));
  const sky = mix(mix([4, 8, 24], [29, 50, 99], 60 / 540), [229, 143, 122], afterglow);
  const starlight = [0.87, 0.92, 1].map((part) => part * 255);
  await eventually(() => assertNear(window.capture().at(100, 60), sky, 2));

  window.mouse(100, 60, 'click 1');
  await eventually(() => assertNear(window.capture().at(100, 60), starlight, 2));
  const faded = await eventually(() => {
    const screen = window.capture();
    assert.ok(screen.at(100, 60)[2] < 140);
    return screen;
  });
  const alpha = (faded.at(100, 60)[2] - sky[2]) / (255 - sky[2]);
  assertNear(faded.at(100, 60), mix(sky, starlight, alpha), 3, 'the fading star');
  await eventually(() => {
    const screen = window.capture();
    assertNear(screen.at(100, 60), starlight, 2);
    assertNear(screen.at(105, 60), sky, 2, 'beside a star of at most 7 px');
  });
  child.kill();
  assert.equal((await child.ended)[0], 0);
});

test("sprites: tinted blossoms show between the program's own hills", async (t) => {
  const { window } = await open(t, 'sprites', 'Sprites');
  await eventually(() => {
    const { at, width, height } = window.capture();
    const all = Array.from({ length: width * height }, (_, i) => at(i % width, (i / width) | 0));
    const count = (matches) => all.filter(matches).length;
    assert.ok(count(([r, g, b]) => r > 200 && g > 160 && b < 110) > 100, 'yellow');
    assert.ok(count(([r, g, b]) => r > 200 && g < 145 && b > 140) > 100, 'pink');
    assert.ok(count((pixel) => String(pixel) === '20,20,51') > 100000, 'the clear colour');
    for (let x = 0; x < 400; x++) assertNear(at(x, 530), [5, 10, 15], 1, 'the hill in front');
  });
});

for (const [options, title] of [
  [[], 'Rocks on GL'],
  [['--cpu'], 'Rocks on the CPU'],
]) {
  test(`game: the ship lies over its exhaust, and rocks explode (${title})`, async (t) => {
    const { window } = await open(t, 'game', title, options);
    const find = (matches) => {
      const { at, width, height } = window.capture();
      const all = Array.from({ length: (width * height) / 3 }, (_, i) => 3 * i);
      return all.filter((i) => matches(at(i % width, (i / width) | 0))).length * 3;
    };
    window.mouse(600, 300);
    await eventually(() => {
      assert.ok(find((pixel) => String(pixel) === '240,244,255') > 100, 'the ship');
      assert.ok(find(([r, , b]) => b > 150 && r < 100) > 100, 'its exhaust');
    });
    let turn = 0;
    await eventually(() => {
      window.mouse(turn++ % 4 < 2 ? 60 : 900, 300);
      assert.ok(find(([r, g, b]) => r > 150 && r > g + 20 && g > b + 30) > 100, 'an explosion');
    });
    assert.match(window.title(), /: [1-9]/);
  });
}

test('frame: prints a galaxy with a bright core in dark space', () => {
  const folder = new Folder();
  folder.write('galaxy.pam', folder.run(example('frame')).bytes);
  const at = pixelAt.bind(null, folder.decode('galaxy.pam'), { width: 512, height: 512 });
  assert.deepEqual(at(0, 0), [3, 4, 12, 255]);
  assert.equal(at(256, 256)[0], 255);
});

// The window, driven with real keys and a real mouse.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { findWindow, screenSize, startScreen } from './screen.js';
import { Folder, assertNear, chart, eventually, pixelAt } from './support.js';

async function play(t, scene, options) {
  const folder = new Folder({ 's.json': scene });
  await startScreen(t, folder);
  const child = folder.start(t, `spangle play s.json ${options}`);
  const window = await findWindow(folder, ' - Spangle');
  const shows = (x, y, color) => eventually(() => assertNear(window.capture().at(x, y), color, 1));
  const titled = (pattern) => eventually(() => assert.match(window.title(), pattern));
  return { folder, child, window, shows, titled };
}

const white = [255, 255, 255];
const navy = [0, 0, 128];

for (const backend of ['cpu', 'gl']) {
  test(`step, scrub, resize, screenshot and quit on ${backend}`, async (t) => {
    const options = `--backend ${backend} --time 0 --fps 10 --matte navy --size 256x128 --fit reflow`;
    const { folder, child, window, shows, titled } = await play(t, chart, options);
    await shows(32, 32, [0, 170, 0]);
    await shows(160, 32, [24, 48, 195]);
    await shows(0, 96, white);

    window.keys('Right Right Right Left');
    await titled(/paused at 200 ms/);
    await shows(31, 96, navy);
    await shows(32, 96, white);

    window.mouse(10, 124, 'mousedown 1');
    window.mouse(128, 60, 'mouseup 1');
    await titled(/paused at 500 ms/);
    await shows(80, 96, white);

    window.resize(400, 256);
    await shows(159, 192, navy);
    await shows(160, 192, white);
    window.keys('s s');
    await eventually(() => assert.match(child.errors, /saved spangle-0002.png/));
    const shot = pixelAt.bind(null, folder.decode('spangle-0001.png'), { width: 400, height: 256 });
    assert.deepEqual(
      [shot(160, 192), shot(10, 254)],
      [
        [...white, 255],
        [...navy, 255],
      ],
    );

    window.keys('space');
    await titled(/^s.json - Spangle/);
    await shows(350, 192, white);
    window.keys('q');
    assert.equal((await child.ended)[0], 0, child.errors);
  });
}

for (const backend of ['cpu', 'gl']) {
  test(`a scene that states its size is contained in the window on ${backend}`, async (t) => {
    const scene = { ...chart, background: 'navy' };
    const { child, shows } = await play(t, scene, `--backend ${backend} --time 0 --size 128x264`);
    await shows(0, 100, [0, 170, 0]);
    await shows(0, 99, navy);
    await shows(0, 155, white);
    await shows(127, 200, navy);
    child.kill('SIGINT');
    assert.equal((await child.ended)[1], 'SIGINT');
  });
}

test('full screen fills the screen, and Escape leaves it', async (t) => {
  const folder = new Folder({ 's.json': chart });
  await startScreen(t, folder);
  folder.env.HOME = folder.path;
  folder.start(t, ['openbox', '--sm-disable', '--startup', 'touch ready']);
  await eventually(() => folder.read('ready'));
  folder.start(t, 'spangle play s.json --size 256x128');
  const window = await findWindow(folder, ' - Spangle');
  window.keys('f');
  await eventually(() => {
    const { width, at } = window.capture();
    assert.deepEqual([width, at(240, 290)], [screenSize.width, [0, 170, 0]]);
  });
  window.keys('Escape');
  await eventually(() => assert.equal(window.capture().width, 256));
});

for (const backend of ['cpu', 'gl']) {
  test(`a saved edit shows, and a broken one its error over the last good scene, on ${backend}`, async (t) => {
    const options = `--size 256x512 --fit reflow --backend ${backend}`;
    const { folder, child, window, shows, titled } = await play(t, chart, options);
    // The rows near the top that hold letters, which are all that is light there.
    const countLetterRows = () => {
      const { at, width } = window.capture();
      const isLight = (x, y) => at(x, y).every((channel) => channel > 180);
      const across = [...Array(width).keys()];
      return [...Array(200).keys()].filter((y) => across.some((x) => isLight(x, y))).length;
    };
    await shows(32, 32, [0, 170, 0]);
    folder.write('s.json', { ...chart, params: { tint: 'yellow' } });
    await shows(32, 32, [255, 255, 0]);

    folder.write('s.json', { ...chart, layers: [{ sise: 3 }] });
    await titled(/^Error: .*layers\[0\].*sise/);
    await eventually(() => assert.match(child.errors, /layers\[0\].*sise/));
    await shows(240, 2, [229, 72, 77]);
    await shows(2, 10, [0x3b, 0x12, 0x19]);
    assert.ok(countLetterRows() > 20, 'the message is wrapped into several lines');
    await shows(32, 240, [255, 255, 0]);

    // Many editors save by renaming.
    folder.write('next.json', { ...chart, params: { tint: 'blue' } });
    folder.run('mv next.json s.json');
    await shows(32, 32, [0, 0, 255]);
    await shows(240, 2, [0, 0, 255]);
    assert.equal(countLetterRows(), 0);
  });
}

test('it sleeps once nothing moves', async (t) => {
  const layers = [{ x: 50, y: 50, size: 40, color: 'red', tracks: [{ to: { color: 'lime' } }] }];
  const { child, shows } = await play(t, { width: 100, height: 100, layers }, '--backend cpu');
  await shows(50, 50, [0, 255, 0]);
  const wakings = () => {
    const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
    return status.match(/ctxt_switches:\s*\d+/g).reduce((sum, line) => sum + +line.slice(14), 0);
  };
  const cpuTicks = () => readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(' ')[13];
  const before = [wakings(), cpuTicks(), Date.now()];
  await sleep(1000);
  // It looks at its files four times a second; drawing would take sixty.
  assert.ok((wakings() - before[0]) / (Date.now() - before[2]) < 20 / 1000);
  assert.ok(cpuTicks() - before[1] < 10, 'it does not spin');
});

test('with no display it says so', () => {
  const folder = new Folder({ 's.json': chart });
  const env = { ...folder.env, SDL_VIDEODRIVER: 'offscreen' }; // what SDL falls back on
  folder.fails('spangle play s.json', 1, /cannot open a window/, { env });
});

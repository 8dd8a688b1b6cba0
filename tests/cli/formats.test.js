// Every format, read back by an outside decoder.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Folder, assertNear, build, chart, pixelAt, swarm } from './support.js';

// A file's frames, and its length in milliseconds.
function play(folder, name) {
  if (name.endsWith('.webp')) {
    const decoded = folder.run([join(build, 'tests/cli/decode_webp')], {
      input: folder.read(name),
    });
    return { bytes: decoded.bytes, length: Number(decoded.errors) };
  }
  const entry = /\.(gif|apng)$/.test(name) ? 'packet=duration_time' : 'format=duration';
  const lengths = folder.run(`ffprobe -v error -of csv=p=0 -show_entries ${entry} ${name}`).text;
  return {
    // Only libvpx shows VP9's alpha.
    bytes: folder.decode(name, name.endsWith('.webm') ? '-c:v libvpx-vp9' : ''),
    length: lengths.match(/[\d.]+/g).reduce((sum, seconds) => sum + seconds * 1000, 0),
  };
}

// Ten frames of one loop, in which the runner is at 8, 16 ... 80 and never at 88 or at 8 again.
function checkChart(bytes, { tolerance, translucent = [40, 80, 240, 153], opaque = false }) {
  assert.equal(bytes.length, 10 * chart.width * chart.height * 4);
  for (let frame = 0; frame < 10; frame++) {
    const check = (x, y, expected) =>
      assertNear(pixelAt(bytes, chart, x, y, frame), expected, tolerance, `${x},${y} of ${frame}`);
    check(16, 16, [0, 170, 0, 255]);
    check(48, 16, [200, 50, 20, 255]);
    check(80, 16, translucent);
    const empty = pixelAt(bytes, chart, 116, 16, frame);
    assertNear(opaque ? empty : [empty[3]], opaque ? [0, 0, 0, 255] : [0], tolerance, 'empty');
    const lit = [...Array(chart.width).keys()].filter((x) => {
      const [red, , , alpha] = pixelAt(bytes, chart, x, 48, frame);
      return red > 128 && alpha > 128;
    });
    assert.deepEqual([lit[0], lit.length], [8 * frame, 16], `the runner in frame ${frame}`);
  }
}

const formats = {
  webp: { tolerance: 1 },
  apng: { tolerance: 1 },
  gif: { tolerance: 3, translucent: [40, 80, 240, 255] },
  mp4: { tolerance: 3, translucent: [24, 48, 144, 255], opaque: true },
  webm: { tolerance: 3 },
  mov: { tolerance: 3 },
};

for (const [ending, expected] of Object.entries(formats)) {
  test(`.${ending} keeps frames, colour, alpha and length`, () => {
    const folder = new Folder({ 'chart.json': chart, 'swarm.json': swarm });
    folder.run(`spangle render chart.json -o chart.${ending} --fps 10`);
    const { bytes, length } = play(folder, `chart.${ending}`);
    checkChart(bytes, expected);
    assertNear([length], [1000], 0.1, 'the length');

    // A thirtieth of a second is no whole number of ticks, and these colours outgrow a palette.
    folder.run(`spangle render swarm.json -o swarm.${ending}`);
    const busy = play(folder, `swarm.${ending}`);
    assert.equal(busy.bytes.length, 30 * swarm.width * swarm.height * 4);
    assertNear([busy.length], [1000], 0.1, 'the length');
    assertNear(pixelAt(busy.bytes, swarm, 80, 85, 29), [16, 32, 48, 255], 3, 'the background');
  });
}

for (const backend of ['cpu', 'gl']) {
  test(`raw frames and a PNG sequence from the ${backend} renderer`, () => {
    const folder = new Folder({ 'chart.json': chart });
    const render = `spangle render chart.json --fps 10 --backend ${backend}`;
    const raw = folder.run(`${render} -o -`).bytes;
    checkChart(raw, { tolerance: 1 });
    folder.run(`${render} -o f%03d.png`);
    assert.ok(folder.decode('f%03d.png').equals(raw));
  });

  test(`a still from the ${backend} renderer has straight alpha, or the matte`, () => {
    const scene = { width: 8, height: 8, layers: [{ x: 4, y: 4, size: 7, alpha: 0.5 }] };
    const folder = new Folder({ 'half.json': scene });
    folder.run(`spangle render half.json -o half.png --backend ${backend}`);
    assert.deepEqual(pixelAt(folder.decode('half.png'), scene, 4, 4), [255, 255, 255, 128]);
    folder.run(`spangle render half.json -o half.png --backend ${backend} --matte #204080`);
    const matted = folder.decode('half.png');
    assert.deepEqual(pixelAt(matted, scene, 4, 4), [144, 160, 192, 255]);
    assert.deepEqual(pixelAt(matted, scene, 0, 0), [32, 64, 128, 255]);
  });
}

// The root of the mean squared difference, over opaque pixels.
function distance(bytes, exact) {
  assert.equal(bytes.length, exact.length);
  return Math.sqrt(exact.reduce((sum, byte, i) => sum + (byte - bytes[i]) ** 2, 0) / exact.length);
}

for (const ending of ['webp', 'gif', 'mp4', 'webm', 'mov']) {
  test(`--quality trades a .${ending}'s size for its likeness`, () => {
    const folder = new Folder({ 'swarm.json': swarm });
    const render = 'spangle render swarm.json --fps 6';
    const exact = folder.run(`${render} -o -`).bytes;
    const [low, middle, high] = [0, 50, 100].map((quality) => {
      const name = `${quality}.${ending}`;
      folder.run(`${render} -o ${name} --quality ${quality}`);
      return { size: folder.read(name).length, error: distance(play(folder, name).bytes, exact) };
    });
    assert.ok(low.size < middle.size && middle.size < high.size);
    assert.ok(low.error > middle.error && middle.error > high.error);
    assert.ok(high.error <= { webp: 0, gif: 2, mp4: 8, webm: 8, mov: 1.5 }[ending], high.error);
  });
}

test('a lossy WebP keeps frames, colour, alpha and length', () => {
  const folder = new Folder({ 'chart.json': chart });
  folder.run('spangle render chart.json -o x.webp --fps 10 --quality 75');
  const { bytes, length } = play(folder, 'x.webp');
  checkChart(bytes, { tolerance: 4 });
  assert.equal(length, 1000);
});

test('small dots on nothing keep their colour in a WebM', () => {
  const spots = { count: 40, x: { random: [4, 124] }, y: { random: [4, 60] } };
  const scene = { width: 128, height: 64, layers: [{ ...spots, size: 3, color: 'gold' }] };
  const folder = new Folder({ 's.json': scene });
  folder.run('spangle render s.json -o x.webm --frames 0:1');
  const { bytes } = play(folder, 'x.webm');
  const pixels = Array.from({ length: 128 * 64 }, (_, i) => pixelAt(bytes, scene, i, 0));
  const inked = pixels.filter((pixel) => pixel[3] > 64);
  assert.ok(inked.length > 200);
  const mean = [0, 1, 2].map((i) => inked.reduce((sum, pixel) => sum + pixel[i], 0) / inked.length);
  assertNear(mean, [255, 215, 0], 2, 'the mean');
  for (const pixel of inked)
    assertNear(pixel, [255, 215, 0], 10, "with the codec's noise, a pixel");
});

// Frames are stored as the part that changed, or the part that has ink.
for (const background of ['#102030', 'transparent']) {
  test(`lossless files give every pixel back, over ${background}`, () => {
    const x = [
      [0, 9, 'step-end'],
      [200, 9, 'step-end'],
      [400, 71, 'step-end'],
      [600, 200, 'step-end'],
      [800, 34],
    ];
    const layers = [
      { shape: 'square', size: 6, y: 21, color: '#fa8072', tracks: [{ keys: { x } }] },
    ];
    const folder = new Folder({
      's.json': { width: 77, height: 45, duration: 1000, background, layers },
    });
    const exact = folder.run('spangle render s.json --fps 5 -o -').bytes;
    for (const name of ['x.webp', 'x.apng', 'x.gif']) {
      folder.run(`spangle render s.json --fps 5 -o ${name}`);
      const { bytes } = play(folder, name);
      assert.ok(bytes.map((byte, i) => (bytes[i | 3] ? byte : 0)).equals(exact), name);
    }
  });
}

test('a GIF of more colours than it counts exactly still keeps its background', () => {
  const color = {
    packed: Array.from({ length: 60000 }, (_, i) => 0xff000000 + ((i * 7919 * 31) % 2 ** 24)),
  };
  const x = color.packed.map((_, i) => (i % 300) + 0.5);
  const y = color.packed.map((_, i) => Math.floor(i / 300) + 0.5);
  const layers = [{ shape: 'square', size: 1, x, y, color }];
  const scene = { width: 300, height: 220, background: '#112233', layers };
  const folder = new Folder({ 's.json': scene });
  folder.run('spangle render s.json -o x.gif --frames 0:1');
  const bytes = folder.decode('x.gif');
  assert.deepEqual(pixelAt(bytes, scene, 5, 210), [0x11, 0x22, 0x33, 255]);
  // An even grid of 256 colours has steps of 40, whose error is 40 / sqrt(12) on three channels of four.
  assert.ok(distance(bytes, folder.run('spangle render s.json -o - --time 0').bytes) < 11);
});

test('a GIF is capped at 50 frames a second and keeps its length', () => {
  const folder = new Folder({ 'swarm.json': swarm });
  assert.match(folder.run('spangle render swarm.json -o x.gif --fps 60').errors, /at most 50/);
  const { bytes, length } = play(folder, 'x.gif');
  assert.equal(bytes.length, 50 * swarm.width * swarm.height * 4);
  assertNear([length], [1000], 0.1);
});

test('an MP4 states its matte, grows to an even size and is tagged BT.709', () => {
  const folder = new Folder({ 'chart.json': chart });
  const { errors } = folder.run('spangle render chart.json -o x.mp4 --size 129x65 --frames 0:2');
  assert.match(errors, /130x66[^]*no alpha.*black/);
  const probe = 'ffprobe -v error -of csv=p=0 -show_entries stream=width,height,color_space x.mp4';
  assert.equal(folder.run(probe).text.trim(), '130,66,bt709');
  assert.equal(folder.run('spangle render chart.json -o x.mp4 --matte navy').errors, '');
  assertNear(pixelAt(folder.decode('x.mp4'), chart, 116, 16), [0, 0, 128, 255], 3);
});

test('--size redraws sharply, and --set overrides a param', () => {
  const folder = new Folder({ 'chart.json': chart });
  folder.run(
    'spangle render chart.json -o x.png --size 640x256 --fit reflow --set tint=#ffff00 --time 0.5s',
  );
  const at = pixelAt.bind(null, folder.decode('x.png'), { width: 640, height: 256 });
  assert.deepEqual(at(127, 64), [255, 255, 0, 255]);
  assert.deepEqual(at(128, 64), [200, 50, 20, 255]);
  assert.deepEqual([at(159, 192)[3], at(160, 192)[3]], [0, 255]);
});

test('memory does not grow with the number of frames', () => {
  const folder = new Folder({ 'swarm.json': swarm });
  // The counts of a pair are at least 10 MB apart: as pixels, and for WebP also once compressed.
  const counts = { 'x.gif': [20, 200], 'x.webp': [100, 900], 'x.mp4': [200, 700] };
  for (const [name, pair] of Object.entries(counts)) {
    const [few, many] = pair.map((frames) => {
      folder.run(`time -o peak -f %M spangle render swarm.json -o ${name} --frames 0:${frames}`);
      return Number(folder.read('peak'));
    });
    assert.ok(many - few < 5000, `${name}: ${few} kB, then ${many} kB`);
  }
});

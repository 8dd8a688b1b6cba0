// A scene in a picture of another shape.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Folder, assertNear, pixelAt } from './support.js';

const [red, lime, blue, navy] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 128, 255],
];

// Squares of 80 in the middle and in two corners of a 1280 by 720 stage, and one waiting above it.
const layers = [
  { shape: 'square', size: 80, x: [640, 40, 1240, 640], y: [360, 40, 680, -200] },
].map((layer) => ({ ...layer, color: ['lime', 'red', 'blue', 'white'] }));
const sized = { width: 1280, height: 720, background: 'navy', layers };

function render(scene, width, height, options = '') {
  const command = `spangle render s.json -o - --time 0 --size ${width}x${height} ${options}`;
  const { bytes } = new Folder({ 's.json': scene }).run(command.trim());
  return pixelAt.bind(null, bytes, { width, height });
}

// The first and the last of a line's pixels that have a colour.
function extent(length, at, color) {
  const found = [...Array(length).keys()].filter((i) => String(at(i)) === String(color));
  return [found[0], found.at(-1)];
}

for (const backend of ['cpu', 'gl']) {
  const on = `--backend ${backend}`;
  test(`a scene that states its size is contained and centred, on ${backend}`, () => {
    const tall = render(sized, 320, 640, on); // a quarter of its size, from row 230 to 410
    assert.deepEqual(
      extent(320, (x) => tall(x, 320), lime),
      [150, 169],
    );
    assert.deepEqual(
      extent(640, (y) => tall(160, y), lime),
      [310, 329],
    );
    assert.deepEqual(
      extent(640, (y) => tall(0, y), red),
      [230, 249],
    );
    assert.deepEqual(
      extent(640, (y) => tall(319, y), blue),
      [390, 409],
    );
    assert.deepEqual([tall(0, 0), tall(160, 180), tall(319, 639)], [navy, navy, navy]);

    const wide = render(sized, 520, 180, on);
    assert.deepEqual(
      extent(520, (x) => wide(x, 0), red),
      [100, 119],
    );
    assert.deepEqual(
      extent(520, (x) => wide(x, 179), blue),
      [400, 419],
    );
  });

  test(`--fit cover fills the picture from the middle, on ${backend}`, () => {
    const tall = render(sized, 200, 360, `--fit cover ${on}`);
    assert.deepEqual(
      extent(200, (x) => tall(x, 180), lime),
      [80, 119],
    );
    assert.deepEqual(
      extent(360, (y) => tall(100, y), lime),
      [160, 199],
    );
    assert.deepEqual(tall(0, 0), navy);
    const wide = render(sized, 640, 100, `--fit cover ${on}`);
    assert.deepEqual(
      extent(100, (y) => wide(320, y), lime),
      [30, 69],
    );
  });
}

test('a scene with no size of its own reflows, and --fit overrides either default', () => {
  const free = { background: 'navy', layers };
  for (const at of [render(free, 200, 360), render(sized, 200, 360, '--fit reflow')]) {
    assert.deepEqual(
      extent(200, (x) => at(x, 0), red),
      [0, 39],
    );
  }
  const contained = render(free, 320, 640, '--fit contain');
  assert.deepEqual(
    extent(640, (y) => contained(0, y), red),
    [230, 249],
  );
});

test('the margins are the background over the matte, with motion blur too', () => {
  const moving = { ...layers[0], tracks: [{ to: { rotation: 1 }, duration: 10000 }] };
  const faint = { ...sized, background: '#ff000080', layers: [moving] };
  for (const blur of ['--shutter 0', '--shutter 180']) {
    const plain = render(faint, 320, 640, blur);
    assert.deepEqual([plain(0, 0), plain(160, 320)], [[255, 0, 0, 128], lime]);
    const matted = render(faint, 320, 640, `${blur} --matte blue`);
    for (const y of [0, 320, 639]) assertNear(matted(80, y), [128, 0, 127, 255], 1);
  }
});

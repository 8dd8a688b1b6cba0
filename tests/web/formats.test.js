// Image formats, colours and text: the browser, the command line and Chromium's own reading agree.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { Folder } from '../cli/support.js';
import { near, pixelAt, useBrowser } from './support.js';

/* global addCanvas, createStage, failure */

const SIDE = 64;
const folder = new Folder();
const fetched = [];
const routes = {
  '/file': (request, response) => response.end(folder.read(request.url.split('?')[1])),
  '/elsewhere.png': (request, response) => response.end(String(fetched.push(request.url))),
};

// An ICC profile with Adobe RGB's primaries, adapted to D50, and its gamma.
function adobeProfile() {
  const word = (number) => Buffer.from(Math.round(number).toString(16).padStart(8, '0'), 'hex');
  const join = (...parts) => Buffer.concat(parts.map((p) => (p.length ? Buffer.from(p) : word(p))));
  const xyz = (...numbers) => join('XYZ ', 0, ...numbers.map((number) => number * 65536));
  const curve = join('curv', 0, 1, 563 * 65536);
  const white = xyz(0.9642, 1, 0.82491);
  const tags = Object.entries({
    wtpt: white,
    rXYZ: xyz(0.60974, 0.31111, 0.01947),
    gXYZ: xyz(0.20528, 0.62567, 0.06087),
    bXYZ: xyz(0.14919, 0.06322, 0.74457),
    rTRC: curve,
    gTRC: curve,
    bTRC: curve,
  });
  let end = 132 + 12 * tags.length;
  const table = tags.map(([name, { length }]) => join(name, (end += length) - length, length));
  const header = Buffer.alloc(128);
  join(end, 0, 0x02100000, 'mntrRGB XYZ ', 0, 0, 0, 'acsp').copy(header);
  white.copy(header, 68, 8);
  return join(header, tags.length, ...table, ...tags.map(([, data]) => data));
}

const svg = (attributes, body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`;
const sceneOf = (image, layer) => ({
  width: SIDE,
  height: SIDE,
  images: { a: image },
  layers: [{ image: 'a', x: SIDE / 2, y: SIDE / 2, ...layer }],
});

function natively(image, layer, time = 0) {
  folder.write('scene.json', sceneOf(image, layer));
  folder.run(`spangle render scene.json -o out.png --time ${time}`);
  return PNG.sync.read(folder.read('out.png'));
}

async function onPage(page, image, layer, time = 0) {
  const scene = sceneOf(typeof image === 'string' ? `/file?${image}` : image, layer);
  const data = await page.evaluate(
    async ([scene, time]) => {
      const css = `width:${scene.width}px;height:${scene.height}px`;
      const stage = await createStage(addCanvas(css), { backend: 'cpu', autoplay: false });
      await stage.load(scene);
      stage.render(time);
      const { data } = stage.pixels();
      stage.destroy();
      return [...data];
    },
    [scene, time],
  );
  return { width: SIDE, data };
}

const onBoth = async (page, ...scene) => [natively(...scene), await onPage(page, ...scene)];

// The box around all that is more than half opaque.
function inkBox({ data }) {
  const inked = Array.from({ length: SIDE * SIDE }, (_, i) => i).filter(
    (i) => data[i * 4 + 3] > 127,
  );
  const [xs, ys] = [inked.map((i) => i % SIDE), inked.map((i) => Math.floor(i / SIDE))];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

describe('image formats', () => {
  const open = useBrowser({ routes });

  before(() => {
    folder.write('adobe.icc', adobeProfile());
    folder.shell(`
      convert -size 16x16 'xc:rgb(60,160,90)' PNG24:plain.png
      for type in jpg png webp; do
        convert plain.png -quality 100 -profile adobe.icc -define png:color-type=2 adobe.$type
      done
      convert plain.png -quality 100 -colorspace CMYK cmyk.jpg
      convert plain.png -quality 100 plain.jpg
      convert -size 16x16 xc:red PNG32:0.png
      convert 0.png -fill blue -draw 'rectangle 8,8 15,15' PNG32:1.png
      convert -size 16x16 xc:none -fill lime -draw 'rectangle 0,0 7,7' PNG32:2.png
      convert -delay 20 -dispose background [012].png -layers optimize -interlace line moving.gif
      ffmpeg -v error -r 5 -i %d.png -f apng moving.png
      ffmpeg -v error -r 5 -i %d.png -c:v libwebp_anim -lossless 1 moving.webp`);
    const jpeg = folder.read('plain.jpg');
    const marker = jpeg.indexOf(Buffer.from([0xff, 0xdb]));
    folder.write(
      'stray.jpg',
      Buffer.concat([jpeg.subarray(0, marker), Buffer.from('odd'), jpeg.subarray(marker)]),
    );
  });

  it('shows profiles, CMYK and stray bytes as an image element does', async (t) => {
    const page = await open(t);
    for (const name of ['adobe.jpg', 'adobe.png', 'adobe.webp', 'cmyk.jpg', 'stray.jpg']) {
      const shown = await page.evaluate(async (name) => {
        const image = Object.assign(new Image(), { src: `/file?${name}` });
        await image.decode();
        const context = new OffscreenCanvas(16, 16).getContext('2d');
        context.drawImage(image, 0, 0);
        return [...context.getImageData(8, 8, 1, 1).data];
      }, name);
      near(shown[0], name.startsWith('adobe') ? 0 : 60, 3, `the red of ${name}`);
      for (const picture of await onBoth(page, name))
        near(pixelAt(picture, 32, 32), shown, 2, name);
    }
  });

  it('plays an animated GIF, APNG or WebP as a flipbook', async (t) => {
    const page = await open(t);
    const [red, green, blue] = [0, 1, 2].map((on) =>
      [0, 1, 2].map((i) => 255 * (i === on)).concat(255),
    );
    const corners = [
      [red, red],
      [red, blue],
      [green, [0, 0, 0, 0]],
    ];
    for (const name of ['moving.gif', 'moving.png', 'moving.webp']) {
      for (const [i, wanted] of corners.entries()) {
        for (const picture of await onBoth(
          page,
          name,
          { tracks: [{ animation: 'all' }] },
          200 * i + 10,
        )) {
          assert.deepEqual(
            [pixelAt(picture, 26, 26), pixelAt(picture, 37, 37)],
            wanted,
            `${name} ${i}`,
          );
        }
      }
    }
    const warnings = await page.evaluate(async () => {
      delete window.ImageDecoder;
      const stage = await createStage(addCanvas());
      const warnings = [];
      stage.on('warning', (warning) => warnings.push(warning));
      await stage.addImage('a', '/file?moving.gif');
      return warnings;
    });
    assert.match(warnings[0], /moving.gif.*only the first/);
  });

  it('draws an SVG at its size, and sharp when it is enlarged', async (t) => {
    const page = await open(t);
    const cases = [
      ['width="16" height="8"', [24, 28, 40, 36]],
      ['viewBox="0 0 16 8"', [24, 28, 40, 36]],
      ['width="100%" height="100%" viewBox="0 0 16 8"', [24, 28, 40, 36]],
      ['width="24pt" viewBox="0 0 16 8"', [16, 24, 48, 40]],
    ];
    for (const [attributes, box] of cases) {
      folder.write('a.svg', svg(attributes, '<path d="M0 0h16v8H0z" fill="#f80"/>'));
      for (const picture of await onBoth(page, 'a.svg'))
        assert.deepEqual(inkBox(picture), box, attributes);
    }
    folder.write(
      'a.svg',
      `<?xml version="1.0"?>\n` + svg('viewBox="0 0 4 4"', '<path d="M1 1h2v2H1z" fill="#f80"/>'),
    );
    for (const picture of await onBoth(page, 'a.svg', { size: SIDE })) {
      assert.deepEqual(
        [pixelAt(picture, 15, 32)[3], pixelAt(picture, 16, 32)],
        [0, [255, 136, 0, 255]],
      );
    }
  });

  it('lets an SVG read no other file or address', async (t) => {
    const page = await open(t);
    const images = [
      'plain.png',
      `file://${folder.path}/plain.png`,
      new URL('/elsewhere.png', page.url()),
    ];
    const body = images.map((href) => `<image href="${href}" width="16" height="16"/>`).join('');
    folder.write('a.svg', svg('width="16" height="16"', body));
    // The server shares this thread, so only the page is given its address.
    assert.notDeepEqual(pixelAt(await onPage(page, 'a.svg'), 38, 38), [60, 160, 90, 255]);
    assert.deepEqual(fetched, []);
    folder.write(
      'a.svg',
      svg('width="16" height="16"', body.replace(/<image href="http[^>]*>/, '')),
    );
    assert.deepEqual(pixelAt(natively('a.svg'), 38, 38), [0, 0, 0, 0]);
  });

  it('draws text alike, as text and never as markup', async (t) => {
    const page = await open(t);
    const font = 'bold 16px "DejaVu Sans", serif';
    for (const text of ['<b>&', 'Ag\nسلام', 2024]) {
      const pictures = await onBoth(page, { text, font, color: 'red', lineHeight: 1.2 });
      near(inkBox(pictures[0]), inkBox(pictures[1]), 1, `the box of ${text}`);
      assert.ok(inkBox(pictures[0])[2] - inkBox(pictures[0])[0] > 25);
    }
    for (const picture of await onBoth(page, {
      text: '🟦',
      font: '40px sans-serif',
      color: 'red',
    })) {
      const [red, , blue] = pixelAt(picture, 32, 32);
      assert.ok(blue > 150 && red < 100, 'an emoji keeps its colours');
    }
    const scene = sceneOf({ text: 'a', font: 'Arial' });
    const message = /images.a.text: "a": "Arial" is not a CSS font/;
    folder.write('scene.json', scene);
    folder.fails('spangle check scene.json', 1, message);
    const load = async (scene) => failure((await createStage(addCanvas())).load(scene));
    assert.match(await page.evaluate(load, scene), message);
  });

  it('reads an XML atlas', async (t) => {
    const page = await open(t);
    const frame = '<SubTexture name="b" x="8" y="8" width="8" height="4"/>';
    folder.write('a.xml', `<TextureAtlas imagePath="/file?1.png">${frame}</TextureAtlas>`);
    const picture = await onPage(page, 'a.xml', { frame: 'b' });
    assert.deepEqual(
      [inkBox(picture), pixelAt(picture, 32, 32)],
      [
        [28, 30, 36, 34],
        [0, 0, 255, 255],
      ],
    );
  });

  it('reads colours as Chromium does', async (t) => {
    const page = await open(t);
    const misread = await page.evaluate(async () => {
      const stage = await createStage(addCanvas());
      const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      let seed = 1;
      const between = (low, high) =>
        (low + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (high - low)).toFixed(3);
      const [share, hue] = [() => `${between(0, 100)}%`, () => between(-360, 360)];
      const spaces = 'srgb srgb-linear display-p3 a98-rgb prophoto-rgb rec2020 xyz xyz-d50 xyz-d65';
      const texts = Array.from({ length: 60 }, () => [
        `hsl(${hue()} ${share()} ${share()})`,
        `hwb(${hue()}deg ${share()} ${between(0, 100)})`,
        `lab(${share()} ${between(-90, 90)} ${between(-70, 70)}%)`,
        `LCH(${between(0, 100)} ${share()} ${between(0, 1)}turn)`,
        `oklab(${between(0, 1)} ${between(-0.2, 0.2)} ${between(-50, 50)}%)`,
        `oklch(${share()} ${between(0, 0.3)} ${hue()})`,
        `oklch(${share()} none none)`,
        ...spaces
          .split(' ')
          .map((space) => `color(${space} ${between(0, 1)} ${share()} ${between(0, 1)})`),
      ]).flat();
      return texts.flatMap((text) => {
        context.fillStyle = text;
        context.fillRect(0, 0, 1, 1);
        const wanted = [...context.getImageData(0, 0, 1, 1).data];
        const got = [...new Uint8Array(Uint32Array.of(stage.parseColor(text)).buffer)];
        return got.some((byte, i) => Math.abs(byte - wanted[i]) > 2)
          ? `${text}: ${got}, not ${wanted}`
          : [];
      });
    });
    assert.deepEqual(misread, []);
  });
});

describe('a snapshot', () => {
  const open = useBrowser();

  it('is a PNG with straight alpha, at the ratio that was asked for', async (t) => {
    const page = await open(t);
    const file = await page.evaluate(async () => {
      const stage = await createStage(addCanvas('width:20px;height:10px'), { autoplay: false });
      stage.addLayer({ x: 5, y: 5, size: 4, shape: 'square', color: '#c8641e80' });
      const blob = await stage.snapshot({ pixelRatio: 2 });
      return [...new Uint8Array(await blob.arrayBuffer())];
    });
    const picture = PNG.sync.read(Buffer.from(file));
    assert.deepEqual([picture.width, picture.height], [40, 20]);
    near(
      [pixelAt(picture, 6, 6), pixelAt(picture, 5, 6)].flat(),
      [200, 100, 30, 128, 0, 0, 0, 0],
      1,
    );
  });
});

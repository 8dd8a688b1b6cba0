// Images, atlases, tables and scenes, from URLs and from the platform's objects.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { sharedData, skipWithoutData as skip } from './harness.js';
import { backends, near, useBrowser } from './support.js';

/* global addCanvas, createStage, failure, pixelOf */

const ORANGE = [255, 128, 0, 128];
const orange = PNG.sync.write({
  width: 2,
  height: 2,
  data: Buffer.from(Array(4).fill(ORANGE).flat()),
});
const json = JSON.stringify;

const routes = {
  '/art/orange #1.png': orange,
  '/art/orange.png': orange,
  '/art/broken.png': 'not a picture',
  '/art/atlas.json': json({
    frames: { a: { frame: { x: 0, y: 0, w: 2, h: 2 } } },
    meta: { image: 'orange.png' },
  }),
  '/scenes/rows.json': json([{ at: 50 }]),
  '/scenes/rows.csv': '\ufeffAt;note\r\n50,5;a\r\n;b\r\n',
  '/scenes/rows.txt': '{"at": 7}\n{"at": 8}\n',
  '/scenes/a.json':
    '\ufeff' +
    json({
      width: 9,
      params: { table: 'rows.json' },
      images: { sheet: { atlas: '../art/atlas.json' } },
      layers: [{ image: 'sheet', data: { param: 'table' }, x: { column: 'at' }, y: 50, size: 40 }],
    }),
  '/scenes/bad.json': '{ "layers": [ }',
};

describe('files on a page', () => {
  const open = useBrowser({ routes });

  it('takes an image from each kind of source', async (t) => {
    const page = await open(t);
    const pixels = await page.evaluate(async () => {
      const blob = await (await fetch('/art/orange.png')).blob();
      const bitmap = await createImageBitmap(blob);
      const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
      const context = canvas.getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const sources = {
        blob,
        bitmap,
        canvas,
        path: 'art/orange.png',
        url: new URL('/art/orange%20%231.png', location),
        dataUrl: canvas.toDataURL(),
        file: new File([blob], 'a.png'),
        unloadedElement: Object.assign(new Image(), { src: '/art/orange.png?fresh' }),
        imageData: context.getImageData(0, 0, 2, 2),
        atlas: { atlas: { frames: { a: { frame: { x: 0, y: 0, w: 2, h: 2 } } } }, image: bitmap },
      };
      const stage = await createStage(addCanvas());
      const pixels = {};
      for (const [name, source] of Object.entries(sources)) {
        await stage.addImage(name, source);
        const layer = stage.addLayer({ image: name, x: 50, y: 50, size: 40 });
        pixels[name] = pixelOf(stage, 50, 50);
        layer.remove();
      }
      await stage.setBackground({ image: 'art/orange.png', fit: 'cover' });
      return { ...pixels, background: pixelOf(stage, 50, 50) };
    });
    for (const [name, pixel] of Object.entries(pixels)) near(pixel, ORANGE, 2, name);
  });

  it("loads a scene with names relative to it, at the canvas's size", async (t) => {
    const page = await open(t);
    const result = await page.evaluate(async () => {
      const stage = await createStage(addCanvas(), {
        csv: (await import('/dist/csv.js')).parseCsv,
      });
      const warnings = [];
      stage.on('warning', (warning) => warnings.push(warning));
      await stage.load('/scenes/a.json');
      const pixel = pixelOf(stage, 50, 50);
      await stage.load('/scenes/a.json', { table: 'rows.csv' });
      const { x } = stage.layers[0].at(0).get();
      await stage.load('/scenes/a.json', { table: 'rows.txt' });
      return { pixel, width: stage.width, x, lines: stage.layers[0].count, warnings };
    });
    near(result.pixel, ORANGE, 2);
    assert.equal(result.lines, 2);
    assert.deepEqual([result.width, result.x, result.warnings.length], [100, 50.5, 1]);
    assert.match(result.warnings[0], /empty/);
  });

  it('names the file that failed, and keeps what it had', async (t) => {
    const page = await open(t);
    const [errors, pixel] = await page.evaluate(async () => {
      const stage = await createStage(addCanvas(), { background: 'red' });
      const errors = [
        await failure(stage.load('/scenes/none.json')),
        await failure(stage.load('/scenes/bad.json')),
        await failure(stage.load({ images: { a: '/art/none.png' } })),
        await failure(stage.addImage('a', '/art/broken.png')),
        await failure(stage.load('/scenes/a.json', { table: 'rows.csv' })),
        await failure((async () => stage.addLayer({ image: '/art/orange.png' }))()),
      ];
      return [errors, pixelOf(stage, 0, 0)];
    });
    [
      /^io: \/scenes\/none.json: HTTP status 404/,
      /^io: \/scenes\/bad.json: .*JSON/,
      /^io: images.a.*none.png.*404/,
      /^io: .*broken.png.*decode/,
      /rows.csv.*spangle\/csv/,
      /orange.png.*addImage/,
    ].forEach((pattern, i) => assert.match(errors[i], pattern));
    assert.deepEqual(pixel, [255, 0, 0, 255]);
  });

  it('lets the later of two loads win, and aborts one on destroy', async (t) => {
    const page = await open(t);
    const result = await page.evaluate(async () => {
      const stage = await createStage(addCanvas());
      const slow = failure(stage.load('/scenes/a.json'));
      await stage.load({ background: 'blue' });
      const overtaken = [await slow, pixelOf(stage, 50, 50)];
      const last = failure(stage.load('/scenes/a.json'));
      stage.destroy();
      return [...overtaken, await last];
    });
    assert.deepEqual(result, [
      'aborted: a later load has replaced this one',
      [0, 0, 255, 255],
      'aborted: the stage is destroyed',
    ]);
  });

  it('spells text in points', async (t) => {
    const page = await open(t);
    const { xs, ys } = await page.evaluate(async () => {
      const { sampleText } = await import('/dist/text.js');
      const stage = await createStage(addCanvas('width:400px;height:300px'));
      const points = await sampleText(stage, 'O', { count: 500, font: '200px sans-serif' });
      const all = stage.addLayer(points).getAll();
      return { xs: all.map(({ x }) => x - 200), ys: all.map(({ y }) => y - 150) };
    });
    const radii = xs.map((x, i) => Math.hypot(x, ys[i]));
    assert.equal(radii.length, 500);
    assert.ok(Math.min(...radii) > 35 && Math.max(...radii) < 90, 'a ring about the middle');
  });

  for (const backend of backends) {
    it(
      `${backend}: a real PNG is drawn tinted, as an independent decoder reads it`,
      { skip },
      async (t) => {
        const path = 'atlas-tp-hash-pixijs/building1.png';
        const { width, height, data } = PNG.sync.read(readFileSync(`${sharedData}/${path}`));
        const page = await open(t);
        const drawn = await page.evaluate(
          async ([backend, path, width, height]) => {
            const stage = await createStage(addCanvas(`width:${width}px;height:${height}px`), {
              backend,
              background: '#000',
            });
            await stage.addImage('art', `/data/${path}`);
            stage.addLayer({ image: 'art', x: 0, y: 0, anchor: [0, 0], color: 0xff8000 });
            return stage.pixels().data;
          },
          [backend, path, width, height],
        );
        const tinted = (i) => (data[i] * data[i | 3] * [255, 128, 0][i % 4]) / 255 ** 2;
        assert.equal(drawn.length, data.length);
        assert.equal(
          drawn.findIndex((byte, i) => i % 4 < 3 && Math.abs(byte - tinted(i)) > 2),
          -1,
        );
      },
    );
  }
});

// Links, trails and strokes through JavaScript, on both back ends.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { backends, near, useBrowser } from './support.js';

/* global addCanvas, createStage, pixelOf, stage */

describe('lines', () => {
  const open = useBrowser();

  for (const backend of backends) {
    it(`are drawn, changed and turned off on ${backend}`, async (t) => {
      const page = await open(t);
      const seen = await page.evaluate(async (backend) => {
        const options = { backend, autoplay: false };
        window.stage = await createStage(addCanvas('width:200px;height:100px'), options);
        const pair = (y, more) => stage.addLayer({ x: [20, 120], y, size: 0, ...more });
        const layers = [
          pair(10.5, { links: { distance: 200 } }),
          pair(30.5, { links: { from: new Uint32Array([0]), to: [1], color: 'red' } }),
          pair(50.5, { trail: { duration: 1000, width: 3, taper: false } }),
          pair(80, { size: 20, stroke: { width: 4, color: 'blue' } }),
        ];
        stage.animate(layers[2].at(0), { to: { x: 120 }, duration: 1000 });
        stage.render(1000);
        while (backend === 'gl' && !stage.stats.drawCalls) {
          await new Promise(requestAnimationFrame);
          stage.render();
        }
        const look = () => {
          stage.render();
          return [...[10, 30, 50].map((y) => pixelOf(stage, 70, y)), pixelOf(stage, 30, 80)];
        };
        const first = look();
        let message;
        try {
          layers[1].set({ links: { from: 0, to: 2 }, hidden: true });
        } catch (error) {
          message = error.message;
        }
        const kept = look();
        for (const layer of layers) layer.set({ links: false, trail: false, stroke: false });
        return { first, kept, message, last: look() };
      }, backend);
      near(
        seen.first.flat(),
        [255, 255, 255, 128, 255, 0, 0, 255, 255, 255, 255, 129, 0, 0, 255, 255],
        2,
      );
      assert.equal(seen.message, 'links.to[0]: there is no item 2 in a layer of 2');
      assert.deepEqual(seen.kept, seen.first);
      assert.deepEqual(
        seen.last.map(([, , , alpha]) => alpha),
        [0, 0, 0, 0],
      );
    });
  }
});

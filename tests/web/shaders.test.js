// The browser build shortens the shaders' text, so samples of each kind are drawn with it here.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { catalog } from '../../gallery/catalog.js';
import { useBrowser } from './support.js';

/* global createStage */

const samples = [
  ...catalog
    .filter(({ name }) => ['shoal', 'constellation'].includes(name))
    .map(({ file, still }) => ({ file: `/scenes/${file}`, still })),
  ...['density', 'effects', 'formulas', 'headings', 'images', 'lines', 'sources'].map((name) => ({
    file: `/tests/features/scenes/${name}.json`,
    still: 450,
  })),
];

describe('the shortened shaders', () => {
  const open = useBrowser();

  it('draw each kind of layer as the CPU does', async (t) => {
    const page = await open(t);
    const shares = await page.evaluate(async (samples) => {
      const { parseCsv: csv } = await import('/dist/csv.js');
      const start = (backend) =>
        createStage(new OffscreenCanvas(320, 180), { backend, csv, autoplay: false });
      const stages = [await start('gl'), await start('cpu')];
      const shares = [];
      for (const { file, still } of samples) {
        const pictures = [];
        for (const stage of stages) {
          await stage.load(file);
          await stage.setBackground('black');
          stage.render(still);
          // The CPU stands in until the shaders are linked.
          while (stage.backend === 'gl' && !stage.stats.drawCalls) {
            await new Promise(requestAnimationFrame);
            stage.render(still);
          }
          pictures.push(stage.pixels().data);
        }
        const [gl, cpu] = pictures;
        const inked = cpu.filter((byte, i) => i % 4 < 3 && byte > 16).length;
        shares.push([file, gl.filter((byte, i) => Math.abs(byte - cpu[i]) > 16).length / inked]);
      }
      return shares;
    }, samples);
    assert.deepEqual(
      shares.filter(([, share]) => !(share < 0.03)),
      [],
    );
  });
});

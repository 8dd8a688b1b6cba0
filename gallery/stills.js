import { parseCsv } from './dist/csv.js';
import { createStage } from './dist/spangle.js';

// Draws a catalog entry's still on a canvas, scaled to that canvas's width.
export async function drawStill({ file, still, span }, canvas) {
  const pixelRatio = canvas.width / span;
  const stage = await createStage({ width: 1280, height: 720 }, { pixelRatio, csv: parseCsv });
  try {
    await stage.load(file);
    stage.resize(span, (span * 9) / 16);
    stage.render(still);
    const { data, width } = stage.pixels();
    canvas.getContext('2d').putImageData(new ImageData(data, width), 0, 0);
  } finally {
    stage.destroy();
  }
}

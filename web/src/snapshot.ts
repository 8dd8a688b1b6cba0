// A picture of a stage, apart from the frames that it shows.
import * as C from './generated/layout.js';
import { checkSize } from './pixels.js';
import { checkPixelRatio } from './page/surface.js';
import type { Stage } from './stage.js';

/** The CPU draws it, so its size is not bound by the canvas or the GPU. */
export async function snapshot(
  stage: Stage,
  pixelRatio = (stage.canvas?.width ?? stage.width) / stage.width,
): Promise<Blob> {
  const core = stage._core;
  checkPixelRatio(pixelRatio);
  const [width, height] = [stage.width, stage.height].map((side) =>
    Math.max(Math.round(side * pixelRatio), 1),
  );
  checkSize(width, height);
  const cpu = core.getInt(core.run((c) => c.spg_cpu_create(core.stage, 0, core.out)));
  const data = core.scope((c) => {
    try {
      const pixels = core.struct();
      const at = core.take(width * height * 4);
      core.setInt(pixels + C.pixels_data, at);
      core.setInt(pixels + C.pixels_width, width);
      core.setInt(pixels + C.pixels_height, height);
      core.check(c.spg_cpu_render(cpu, pixels));
      return new Uint8ClampedArray(core.u8.slice(at, at + width * height * 4).buffer);
    } finally {
      c.spg_cpu_destroy(cpu);
    }
  });
  return (await import('./png.js')).encodePng({ width, height, data });
}

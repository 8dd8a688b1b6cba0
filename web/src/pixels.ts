// The pixels of what the browser can draw.
import { fail } from './error.js';
import * as C from './generated/layout.js';
import { createCanvas } from './page/contexts.js';
import type { Frame } from './types.js';

export function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > C.SPG_MAX_IMAGE_SIDE) {
    fail(`${width}x${height} is past the limit of ${C.SPG_MAX_IMAGE_SIDE} pixels a side`, 'limit');
  }
}

/** What a canvas or a bitmap holds, as straight RGBA. */
export function readPixels(
  source: CanvasImageSource,
  { width, height } = source as { width: number; height: number },
): Frame {
  checkSize(width, height);
  const context = createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(source, 0, 0);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

export async function readBitmap(
  source: ImageBitmapSource,
  colorSpaceConversion: ColorSpaceConversion,
): Promise<Frame> {
  const bitmap = await createImageBitmap(source, { colorSpaceConversion });
  try {
    return readPixels(bitmap);
  } finally {
    bitmap.close();
  }
}

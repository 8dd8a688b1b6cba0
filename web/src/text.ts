// The `spangle/text` entry point: text and emoji as images, and as points.
import { fail } from './error.js';
import { createCanvas } from './page/contexts.js';
import { checkSize } from './pixels.js';
import type { Frame, Samples, Stage } from './spangle.js';

export interface TextOptions {
  /** As CSS `font`. Default `bold 96px sans-serif`. Wait for a web font to load first. */
  font?: string;
  /** A CSS colour. Default white, which a layer's `color` then tints. */
  color?: string;
  /** From one baseline to the next, as a multiple of the font's height. Default 1. */
  lineHeight?: number;
  /** The pixels drawn for each CSS pixel. Default 1. */
  resolution?: number;
}

/** Draws text, each line centred, as an image for `addImage` or a scene's `images`. */
export function drawText(text: string, options: TextOptions = {}): Frame {
  const { font = 'bold 96px sans-serif', color = '#fff', lineHeight = 1, resolution = 1 } = options;
  if (!globalThis.document && !globalThis.OffscreenCanvas)
    fail('text needs a canvas, which Node lacks');
  const canvas = createCanvas(1, 1);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  // A canvas passes over a font that it cannot read, and keeps the one before.
  context.font = '0px none';
  const before = context.font;
  context.font = font;
  if (context.font === before) fail(`"${font}" is not a CSS font such as "bold 96px sans-serif"`);
  const style = { font, fillStyle: color, textAlign: 'center' };
  const lines = text.split(/\r?\n/);
  const metrics = lines.map((line) => Object.assign(context, style).measureText(line));
  const pitch = (metrics[0].fontBoundingBoxAscent + metrics[0].fontBoundingBoxDescent) * lineHeight;

  // How far the ink reaches from the middle of the first baseline, with a clear pixel beyond it.
  const reach = (side: (line: TextMetrics, index: number) => number): number =>
    Math.ceil(Math.max(0, ...metrics.map(side))) + 1;
  const left = reach((line) => line.actualBoundingBoxLeft);
  const top = reach((line, i) => line.actualBoundingBoxAscent - i * pitch);
  const width = Math.ceil(resolution * (left + reach((line) => line.actualBoundingBoxRight)));
  const height = Math.ceil(
    resolution * (top + reach((line, i) => line.actualBoundingBoxDescent + i * pitch)),
  );
  checkSize(width, height);

  Object.assign(canvas, { width, height });
  Object.assign(context, style); // resizing has reset it
  context.scale(resolution, resolution);
  lines.forEach((line, i) => context.fillText(line, left, top + i * pitch));
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

export interface SampleTextOptions extends Omit<TextOptions, 'resolution'> {
  /** How many points. Default: one for each pixel of the text. */
  count?: number;
  /** Where the middle of the text goes. Default: the middle of the stage. */
  x?: number;
  y?: number;
}

/**
 * Points that spell a text, for `layer.add` or a tween. Take the same count from two texts to morph
 * one into the other.
 */
export async function sampleText(
  stage: Stage,
  text: string,
  options: SampleTextOptions = {},
): Promise<Samples> {
  const picture = drawText(text, { ...options, resolution: 1 });
  const image = await stage.addImage('spangle/text', picture);
  try {
    const samples = image.sample(options.count);
    const left = (options.x ?? stage.width / 2) - picture.width / 2;
    const top = (options.y ?? stage.height / 2) - picture.height / 2;
    return { ...samples, x: samples.x.map((x) => x + left), y: samples.y.map((y) => y + top) };
  } finally {
    image.remove();
  }
}

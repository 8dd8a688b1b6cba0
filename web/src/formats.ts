// The `spangle/formats` entry point: readers, which a stage fetches when it first
// needs one. Each reader gives what the same reader in src/io gives natively.
import { fail, messageOf } from './error.js';
import * as C from './generated/layout.js';
import { checkSize, readBitmap, readPixels } from './pixels.js';
import type { Pixels } from './scene-types.js';
import { readText } from './table-text.js';
import { drawText, type TextOptions } from './text.js';

const MOST_BYTES = 2 ** 30; // of an animation's frames

function parseXml(text: string, what: string): Element {
  if (!globalThis.DOMParser) fail(`${what} can be read only on a page, not in a worker or in Node`);
  const parsed = new DOMParser().parseFromString(text, 'text/xml');
  const error = parsed.querySelector('parsererror');
  return error ? fail(`not valid XML: ${error.textContent}`) : parsed.documentElement;
}

/** An atlas in JSON or in Starling's XML. */
export async function readAtlas(file: Blob): Promise<unknown> {
  const text = await readText(file);
  if (!/^\s*</.test(text)) return JSON.parse(text);
  const root = parseXml(text, 'an XML atlas');
  const attributes = (element: Element): object =>
    Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));
  return {
    ...attributes(root),
    SubTexture: Array.from(root.querySelectorAll('SubTexture'), attributes),
  };
}

/** A table in JSON or NDJSON. */
export async function readTable(file: Blob, name: string): Promise<unknown> {
  const text = await readText(file);
  // In JSON, one object never follows another on the next line with no comma between them.
  if (!/\.(ndjson|jsonl)($|[?#])/i.test(name) && !/^\s*{[^\n]*}[ \t\r]*\n\s*{/.test(text)) {
    return JSON.parse(text);
  }
  return text.split('\n').flatMap((line, i) => {
    try {
      return line.trim() ? [JSON.parse(line) as unknown] : [];
    } catch (error) {
      fail(`line ${i + 1}: not valid JSON: ${messageOf(error)}`);
    }
  });
}

/** Draws an SVG file as an image element does, so that it runs no script and fetches nothing. */
export async function drawSvg(file: Blob, resolution?: number): Promise<Pixels> {
  const svg = parseXml(await file.text(), 'an SVG');
  if (!(svg instanceof SVGSVGElement))
    fail('cannot decode this SVG: it has no svg element with an xmlns');
  const [across, down] = [svg.width.baseVal, svg.height.baseVal].map(
    ({ unitType, valueInSpecifiedUnits }) =>
      // In the order of SVGLength's units, where a percentage counts as none.
      valueInSpecifiedUnits * [0, 1, 0, 16, 8, 1, 96 / 2.54, 96 / 25.4, 96, 96 / 72, 16][unitType],
  );
  const box = svg.viewBox.baseVal;
  const boxed = box?.width > 0 && box.height > 0;
  const scale = boxed ? across / box.width || down / box.height || 1 : 0;
  const width = across || (boxed ? box.width * scale : 300);
  const height = down || (boxed ? box.height * scale : 150);
  const side = Math.max(width, height);
  resolution ||= Math.max(2 ** Math.ceil(Math.log2(C.SPG_SHARP_SIDE / side)), side > 2048 ? 1 : 2);

  const size = { width: Math.ceil(width * resolution), height: Math.ceil(height * resolution) };
  checkSize(size.width, size.height);
  if (!boxed) svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  svg.setAttribute('width', `${width * resolution}`);
  svg.setAttribute('height', `${height * resolution}`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  return { ...readPixels(image, size), resolution };
}

/** All frames of a GIF, an APNG or a WebP. */
export async function decodeFrames(
  file: Blob,
  colorSpaceConversion: ColorSpaceConversion,
  warn?: (message: string) => void,
): Promise<Pixels> {
  const data = new Uint8Array(await file.arrayBuffer());
  if (!globalThis.ImageDecoder) {
    warn?.('if it has several frames, this browser can decode only the first');
    return readBitmap(file, colorSpaceConversion);
  }
  const type = `image/${{ G: 'gif', R: 'webp' }[String.fromCharCode(data[0])] ?? 'png'}`;
  const decoder = new ImageDecoder({ data, type, colorSpaceConversion });
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const count = decoder.tracks.selectedTrack!.frameCount;
    const durations: number[] = [];
    let all: (Pixels & { data: Uint8Array }) | undefined;
    for (let frameIndex = 0; frameIndex < count; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const frame = readPixels(image, { width: image.displayWidth, height: image.displayHeight });
      const { length } = frame.data;
      // Browsers play the shortest delays so, and files rely on that.
      durations.push(image.duration! > 10000 ? image.duration! / 1000 : 100);
      image.close();
      if (length * count > MOST_BYTES)
        fail(`its frames are past the limit of ${MOST_BYTES} bytes`, 'limit');
      all ??= { ...frame, data: new Uint8Array(length * count), durations };
      all.data.set(frame.data, frameIndex * length);
    }
    return all ?? fail('cannot decode this image: it has no frames');
  } finally {
    decoder.close();
  }
}

/** Draws text once the page's web fonts for it have come. */
export async function loadText(text: string, options: TextOptions): Promise<Pixels> {
  const { fonts } = globalThis.document ?? (globalThis as { fonts?: FontFaceSet });
  // A font that fails to load is replaced by the next of its list, as on the page.
  if (options.font) await fonts?.load(options.font, text).catch(() => {});
  return { ...drawText(text, options), resolution: options.resolution };
}

// The files of one load. C asks for them and fails while some are on their way; it is asked again
// once they have come.
import { createCanvas } from './page/contexts.js';
import { fail } from './error.js';
import * as C from './generated/layout.js';
import { readJsonTable, readText } from './table-text.js';
import type { CsvReader, Frame } from './types.js';

type Drawable = Exclude<CanvasImageSource, VideoFrame | SVGImageElement>;

/** What a canvas or a bitmap holds, as straight RGBA. */
export function readPixels(source: Drawable): Frame {
  const { width, height } = source;
  if (Math.max(width, height) > C.SPG_MAX_IMAGE_SIDE) {
    fail(`${width}x${height} is past the limit of ${C.SPG_MAX_IMAGE_SIDE} pixels a side`, 'limit');
  }
  const context = createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(source, 0, 0);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

async function decodeImage(source: ImageBitmapSource): Promise<Frame> {
  if ('data' in source) return { width: source.width, height: source.height, data: source.data };
  if (!globalThis.createImageBitmap) fail('give images as { width, height, data } here');
  if ('decode' in source) await source.decode();
  // Without colour management, as on the command line, so that both draw the same picture.
  const bitmap = await createImageBitmap(source, { colorSpaceConversion: 'none' });
  try {
    return readPixels(bitmap);
  } finally {
    bitmap.close();
  }
}

export async function fetchFile(url: string | URL, base?: string): Promise<Response> {
  const response = await fetch(base ? new URL(url, base) : url);
  return response.ok ? response : fail(`HTTP status ${response.status}`, 'io');
}

export class Files {
  /** Loads that C has asked for since this was last emptied. */
  pending: Promise<unknown>[] = [];
  #names = new Map<object, string>();
  #sources = new Map<string, object>();
  #contents = new Map<string, () => unknown>();

  constructor(
    readonly csv?: CsvReader,
    readonly base?: string,
    readonly warn?: (message: string) => void,
  ) {}

  name(value: object): string | undefined {
    if (value instanceof URL) return value.href;
    const type = (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? '';
    if (!/Blob|File|Image|Canvas|Video/.test(type)) return;
    let name = this.#names.get(value);
    if (!name) {
      name = `${type} ${this.#names.size + 1} ${(value as File).name ?? ''}`.trim();
      this.#names.set(value, name);
      this.#sources.set(name, value);
    }
    return name;
  }

  /** A file's content, or undefined while it is on its way. Throws if it could not be read. */
  get(kind: number, path: string): unknown {
    const key = kind + path;
    const contents = this.#contents;
    if (!contents.has(key)) {
      contents.set(key, () => undefined);
      const loading = this.#load(kind, path).then(
        (content) => contents.set(key, () => content),
        (error) =>
          contents.set(key, () => {
            throw error;
          }),
      );
      this.pending.push(loading);
    }
    return contents.get(key)!();
  }

  async #load(kind: number, path: string): Promise<unknown> {
    const source = this.#sources.get(path) ?? (await (await fetchFile(path, this.base)).blob());
    if (kind === C.SPG_FILE_IMAGE) return decodeImage(source as ImageBitmapSource);
    const blob = source as Blob;
    if (kind !== C.SPG_FILE_TABLE) return JSON.parse(await blob.text());
    const text = await readText(blob);
    return (
      readJsonTable(path, text) ??
      this.csv?.(blob, (message) => this.warn?.(`"${path}": ${message}`)) ??
      fail("give createStage { csv: parseCsv }, from 'spangle/csv'")
    );
  }
}

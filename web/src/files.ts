// The files of one load. C asks for them and fails while some are on their way; it is asked again
// once they have come.
import { fail } from './error.js';
import * as C from './generated/layout.js';
import { readBitmap } from './pixels.js';
import type { Pixels } from './scene-types.js';
import type { TextOptions } from './text.js';
import type { StageOptions } from './types.js';

// Most pages need none of these formats, so their readers are fetched when one does.
const formats = () => import('./formats.js');

async function decodeImage(
  source: ImageBitmapSource,
  resolution: number | undefined,
  warn: (message: string) => void,
): Promise<Pixels> {
  if ('data' in source) return { width: source.width, height: source.height, data: source.data };
  if (!globalThis.createImageBitmap) fail('give images as { width, height, data } here');
  if ('decode' in source) await source.decode();
  const start = source instanceof Blob ? await source.slice(0, 65536).text() : '';
  // As on the command line, a PNG's colours are converted only if it has a profile.
  const colorSpaceConversion = /^.PNG(?![^]*iCCP)/.test(start) ? 'none' : 'default';
  if (/^\s*</.test(start)) return (await formats()).drawSvg(source as Blob, resolution);
  if (/^(GIF8|.PNG[^]*acTL|RIFF[^]*ANIM)/.test(start)) {
    return (await formats()).decodeFrames(source as Blob, colorSpaceConversion, warn);
  }
  return readBitmap(source, colorSpaceConversion);
}

/** The options of a stage that say how it reads files. */
export type Readers = Pick<StageOptions, 'csv' | 'fetch'>;

export async function fetchFile(
  { fetch: get = fetch }: Readers,
  url: string | URL,
  base?: string,
): Promise<Response> {
  const response = await get(String(base ? new URL(url, base) : url));
  return response.ok ? response : fail(`HTTP status ${response.status}`, 'io');
}

export class Files {
  /** Loads that C has asked for since this was last emptied. */
  pending: Promise<unknown>[] = [];
  #names = new Map<object, string>();
  #sources = new Map<string, object>();
  #contents = new Map<string, () => unknown>();

  constructor(
    readonly readers: Readers = {},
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
  get(kind: number, path: string, drawing: TextOptions): unknown {
    const drawn = kind === C.SPG_FILE_IMAGE || kind === C.SPG_FILE_TEXT;
    const key = JSON.stringify([kind, drawn && drawing]) + path;
    const contents = this.#contents;
    if (!contents.has(key)) {
      contents.set(key, () => undefined);
      const loading = this.#load(kind, path, drawing).then(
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

  async #load(kind: number, path: string, drawing: TextOptions): Promise<unknown> {
    if (kind === C.SPG_FILE_TEXT) return (await formats()).loadText(path, drawing);
    const source =
      this.#sources.get(path) ?? (await (await fetchFile(this.readers, path, this.base)).blob());
    const warn = (message: string): void => this.warn?.(`"${path}": ${message}`);
    if (kind === C.SPG_FILE_IMAGE)
      return decodeImage(source as ImageBitmapSource, drawing.resolution, warn);
    const blob = source as Blob;
    const text = await blob.text();
    if (kind === C.SPG_FILE_EFFECT) return JSON.parse(text);
    const json =
      /^[\s\0\ufffd]*(\[[\s\0]*)?{/.test(text) || /\.(ndjson|jsonl?)($|[?#])/i.test(path);
    if (kind === C.SPG_FILE_TABLE && !json) {
      return (
        this.readers.csv?.(blob, warn) ??
        fail("give createStage { csv: parseCsv }, from 'spangle/csv'")
      );
    }
    try {
      // Bytes that are not UTF-8, and a file of lines that has only one, need a closer look.
      if (!/\ufffd/.test(text) && !/\.(ndjson|jsonl)/i.test(path)) return JSON.parse(text);
    } catch {
      // It is XML or NDJSON, or is refused below.
    }
    const { readAtlas, readTable } = await formats();
    return (kind === C.SPG_FILE_TABLE ? readTable : readAtlas)(blob, path);
  }
}

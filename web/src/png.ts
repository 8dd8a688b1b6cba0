// Pixels as a PNG file. A canvas would round what is translucent, and Node has none.
import type { Frame } from './types.js';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10];
const FILTER_UP = 2;

function word(number: number): number[] {
  return [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
}

async function compress(format: CompressionFormat, ...parts: BlobPart[]): Promise<ArrayBuffer> {
  return new Response(
    new Blob(parts).stream().pipeThrough(new CompressionStream(format)),
  ).arrayBuffer();
}

async function chunk(type: string, data: BufferSource): Promise<Blob> {
  // Gzip ends with the checksum that PNG wants, lowest byte first, and then a length.
  const checksum = new Uint8Array((await compress('gzip', type, data)).slice(-8, -4)).reverse();
  return new Blob([Uint8Array.from(word(data.byteLength)), type, data, checksum]);
}

export async function encodePng({ width, height, data }: Frame): Promise<Blob> {
  const stride = width * 4;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    rows[to++] = FILTER_UP;
    for (let i = 0; i < stride; i++, from++) rows[to++] = data[from] - (y && data[from - stride]);
  }
  const chunks = await Promise.all([
    chunk('IHDR', Uint8Array.of(...word(width), ...word(height), 8, 6, 0, 0, 0)), // 8-bit RGBA
    chunk('IDAT', await compress('deflate', rows)),
    chunk('IEND', new ArrayBuffer(0)),
  ]);
  return new Blob([Uint8Array.from(SIGNATURE), ...chunks], { type: 'image/png' });
}

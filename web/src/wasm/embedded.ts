// Unpacks and compiles a module that the build embedded.
import { fail, messageOf } from '../error.js';

/**
 * The text is deflated and in base 64. It holds web/c/unpack.c as a module, and then what that
 * unpacks, in which `multiplyAt` is the place of the opcode `i16x8.q15mulr_sat_s`, or 0.
 */
export type Embedded = [text: string, unpackerSize: number, moduleSize: number, multiplyAt: number];

interface Unpacker {
  memory: WebAssembly.Memory;
  spg_web_unpack: (packed: number, to: number) => void;
}

const PAGE = 65536;
// `i16x8.relaxed_q15mulr_s` is one instruction on x86, not three. The two differ only for -1 times -1,
// where x86 gives what native builds do.
const RELAXED_MULTIPLY = [0xfd, 0x91, 2];

// Validates a module with one function, which traps, multiplies and drops the product.
function hasRelaxedSimd(): boolean {
  const head = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 0];
  return WebAssembly.validate(Uint8Array.of(...head, ...RELAXED_MULTIPLY, 26, 11));
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function unpack(
  bytes: Uint8Array<ArrayBuffer>,
  [, unpackerSize, size, multiplyAt]: Embedded,
): BufferSource {
  const unpacker = new WebAssembly.Instance(
    new WebAssembly.Module(bytes.subarray(0, unpackerSize)),
  );
  const { memory, spg_web_unpack } = unpacker.exports as unknown as Unpacker;
  const at = memory.grow(Math.ceil((bytes.length + size) / PAGE)) * PAGE;
  const packed = bytes.subarray(unpackerSize);
  if (multiplyAt && hasRelaxedSimd()) packed.set(RELAXED_MULTIPLY, multiplyAt);
  new Uint8Array(memory.buffer).set(packed, at);
  spg_web_unpack(at, at + packed.length);
  return new Uint8Array(memory.buffer, at + packed.length, size);
}

export async function compile(embedded: Embedded): Promise<WebAssembly.Module> {
  try {
    // A Blob would take the bytes through another process.
    const deflated = new Response(fromBase64(embedded[0])).body!;
    const stream = deflated.pipeThrough(new DecompressionStream('deflate'));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    return await WebAssembly.compile(unpack(bytes, embedded));
  } catch (error) {
    fail(
      `Spangle needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in a content security policy: ${messageOf(error)}`,
    );
  }
}

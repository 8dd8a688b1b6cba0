// Unpacks and compiles a module that the build embedded.
import { fail, messageOf } from '../error.js';

/** Deflated bytes in base 64, and the layout of their streams as web/build/streams.js gives it. */
export type Embedded = [text: string, states: number, codeEnd: number, ...streamStarts: number[]];

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// After the module come each state's next state for every byte, and then each state's stream.
function mergeStreams(split: Uint8Array, [, states, end, ...cursors]: Embedded): BufferSource {
  const module = split.slice(0, -257 * states);
  const steps = split.subarray(module.length);
  const streams = split.subarray(-states);
  for (let at = cursors[0], state = 0; at < end; at++) {
    state = steps[(state << 8) | (module[at] = split[cursors[streams[state]]++])];
  }
  return module;
}

export async function compile(embedded: Embedded): Promise<WebAssembly.Module> {
  try {
    // A Blob would take the bytes through another process.
    const deflated = new Response(fromBase64(embedded[0])).body!;
    const stream = deflated.pipeThrough(new DecompressionStream('deflate'));
    const split = new Uint8Array(await new Response(stream).arrayBuffer());
    return await WebAssembly.compile(mergeStreams(split, embedded));
  } catch (error) {
    fail(
      `Spangle needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in a content security policy: ${messageOf(error)}`,
    );
  }
}

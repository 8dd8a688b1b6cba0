// A WebAssembly instance: its memory, and the parts of the C library that JavaScript provides.
import { fail } from '../error.js';

export type Pointer = number;

export interface HeapExports {
  memory: WebAssembly.Memory;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
}

export class Heap<Exports extends HeapExports> {
  // Never keep these across a call that can allocate: growing the memory replaces them.
  u8!: Uint8Array<ArrayBuffer>;
  u32!: Uint32Array<ArrayBuffer>;
  f32!: Float32Array<ArrayBuffer>;
  f64!: Float64Array<ArrayBuffer>;
  exports?: Exports;
  /** Why there are no exports. */
  refusal = '';

  get c(): Exports {
    return this.exports ?? fail(this.refusal, 'stale');
  }

  async instantiate(module: WebAssembly.Module, imports?: WebAssembly.Imports): Promise<void> {
    const grown = (): void => this.view(this.c.memory.buffer);
    const libc = { grown, format: this.#format.bind(this) };
    const all = { ...imports, libc, Math: Math as unknown as WebAssembly.ModuleImports };
    const instance = await WebAssembly.instantiate(module, all).catch((error: unknown) => {
      if (!(error instanceof RangeError)) throw error;
      // Chromium has address space for about 125 memories.
      return fail('the browser has no room for another stage: destroy some first', 'limit');
    });
    this.exports = instance.exports as unknown as Exports;
    grown();
  }

  view(buffer: ArrayBuffer): void {
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  allocate(size: number): Pointer {
    return (size < 2 ** 31 && this.c.malloc(size)) || fail('out of memory', 'memory');
  }

  getInt(at: Pointer): number {
    return this.u32[at >> 2];
  }

  setInt(at: Pointer, value: number): void {
    this.u32[at >> 2] = value;
  }

  getLong(at: Pointer): number {
    return this.getInt(at) + this.getInt(at + 4) * 2 ** 32;
  }

  getDouble(at: Pointer): number {
    return this.f64[at >> 3];
  }

  setDouble(at: Pointer, value: number): void {
    this.f64[at >> 3] = value;
  }

  getText(at: Pointer, limit = Infinity): string {
    return decoder.decode(this.u8.subarray(at, Math.min(this.u8.indexOf(0, at), at + limit)));
  }

  /** Writes as much as fits in `size` bytes with its closing zero, and returns the length. */
  setText(at: Pointer, text: string, size: number): number {
    const { written } = encoder.encodeInto(text, this.u8.subarray(at, at + size - 1));
    this.u8[at + written] = 0;
    return written;
  }

  // vsnprintf, for the formats that src/base/error.h allows. A va_list points to the arguments,
  // each aligned to its size.
  #format(at: Pointer, size: number, format: Pointer, next: Pointer): number {
    const integer = (): number => this.getInt((next += 4) - 4);
    const convert = (_: string, digits: string | undefined, kind: string): string => {
      const precision = digits === '*' ? integer() : digits ? +digits : undefined;
      if (kind === 's') return this.getText(integer(), precision);
      if (kind === 'c') return String.fromCharCode(integer());
      if (kind === '%') return kind;
      if (kind !== 'g') return String(kind === 'd' ? integer() | 0 : integer());
      next = ((next + 7) & -8) + 8;
      return String(+this.getDouble(next - 8).toPrecision(precision ?? 6));
    };
    return this.setText(at, this.getText(format).replace(/%(?:\.(\*|\d+))?(.)/g, convert), size);
  }
}

const decoder = /* @__PURE__ */ new TextDecoder();
const encoder = /* @__PURE__ */ new TextEncoder();

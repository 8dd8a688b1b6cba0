// Writes JavaScript values into the module's memory as spg_node trees. C checks what they hold.
import { fail } from '../error.js';
import type { Exports } from './exports.js';
import * as C from '../generated/layout.js';
import { Heap, type Pointer } from './heap.js';

const SCRATCH_SIZE = 65536;
const CACHE_SIZE = 16384;
const LONGEST_CACHED = 64;
const DEEPEST = 200;

// Above this length, an array of numbers is worth the look it takes to find that it is one.
const SHORT_LIST = 8;

// In place of a depth, marks a row or a column of a table: what it holds are cells.
const ROW = -1;

interface ArrowTable {
  schema?: { fields?: { name: string }[] };
  getChild?(name: string): unknown;
}

function isTable(value: unknown): value is object {
  const table = value as ArrowTable | null | undefined;
  return Array.isArray(table) || table?.constructor === Object || !!table?.getChild;
}

function columnsOf(table: ArrowTable): [string, unknown][] {
  return (
    table.schema?.fields?.map(({ name }) => [name, table.getChild?.(name)]) ?? Object.entries(table)
  );
}

export abstract class Encoder extends Heap<Exports> {
  /** The eases in the trees of the calls under way, indexed by their nodes' `count`. */
  eases: ((fraction: number) => number)[] = [];
  /** The C function that leads to them. */
  easeCallback: Pointer = 0;

  // Scratch memory is a stack. What does not fit in the first block gets blocks of its own.
  #base = 0;
  #top = 0;
  #end = 0;
  #blocks: Pointer[] = [];
  // Names and short strings recur, so they stay in a cache that lies just below the scratch.
  #cache = new Map<string, Pointer>();
  #cacheTop = 0;
  #cacheFull = false;

  /** The name of the file that an object of the platform, such as a Blob, stands for. */
  abstract nameFile(value: object): string | undefined;

  reserveScratch(): void {
    this.#cacheTop = this.allocate(CACHE_SIZE + SCRATCH_SIZE);
    this.#top = this.#base = this.#cacheTop + CACHE_SIZE;
    this.#end = this.#base + SCRATCH_SIZE;
  }

  /** Runs `action`, then releases the scratch memory that it took. */
  scope<T>(action: (c: Exports) => T): T {
    const top = this.#top;
    const end = this.#end;
    const blocks = this.#blocks.length;
    try {
      return action(this.c);
    } finally {
      while (this.#blocks.length > blocks) this.c.free(this.#blocks.pop()!);
      this.#top = top;
      this.#end = end;
      if (top === this.#base) this.#tidy();
    }
  }

  // No tree is in use now, so nothing points into the cache.
  #tidy(): void {
    if (this.eases.length) this.eases = [];
    if (this.#cacheFull) {
      this.#cache.clear();
      this.#cacheTop = this.#base - CACHE_SIZE;
      this.#cacheFull = false;
    }
  }

  take(size: number): Pointer {
    if (size > this.#end - this.#top) {
      const room = size + SCRATCH_SIZE;
      this.#blocks.push((this.#top = this.allocate(room)));
      this.#end = (this.#top + room) & -8;
    }
    const at = this.#top;
    this.#top = (at + size + 7) & -8;
    return at;
  }

  /** Room for any one descriptor, zeroed as its defaults are. */
  struct(): Pointer {
    const at = this.take(64);
    this.u8.fill(0, at, at + 64);
    return at;
  }

  text(text: string): Pointer {
    let at = this.#cache.get(text);
    if (at) return at;
    const size = (text = String(text)).length * 3 + 1;
    const short = text.length <= LONGEST_CACHED;
    if (short && size <= this.#base - this.#cacheTop) {
      this.#cache.set(text, (at = this.#cacheTop));
      this.#cacheTop += this.setText(at, text, size) + 1;
    } else {
      this.#cacheFull ||= short;
      this.setText((at = this.take(size)), text, size);
    }
    return at;
  }

  doubles(numbers: ArrayLike<number>): Pointer {
    const at = this.take(numbers.length * 8);
    this.f64.set(numbers, at >> 3);
    return at;
  }

  /** The tree of a value; NULL for undefined. */
  encode(value: unknown): Pointer {
    if (value === undefined) return 0;
    const node = this.take(C.sizeof_node);
    this.#write(node, '', value, 0);
    return node;
  }

  #write(node: Pointer, name: string, value: unknown, depth: number): void {
    if (typeof value === 'number') {
      this.u32[(node + C.node_type) >> 2] = C.SPG_NODE_NUMBER;
      this.f64[(node + C.node_number) >> 3] = value;
    } else if (typeof value === 'string') {
      this.#fill(node, C.SPG_NODE_STRING, 0, this.text(value));
    } else if (typeof value === 'boolean') {
      this.#fill(node, C.SPG_NODE_BOOLEAN, +value, 0);
    } else if (typeof value === 'function') {
      const index = this.eases.push(value as (fraction: number) => number) - 1;
      this.#fill(node, C.SPG_NODE_FUNCTION, index, this.easeCallback);
    } else if (value == null) {
      this.#fill(node, C.SPG_NODE_NULL, 0, 0);
    } else if (depth > DEEPEST) {
      fail(`${name}: nested more than ${DEEPEST} deep, or holds itself`, 'limit');
    } else if (Array.isArray(value)) {
      this.#writeList(node, name, value, depth);
    } else if (value.constructor === Object) {
      this.#writeObject(node, value as Record<string, unknown>, depth);
    } else {
      this.#writeOther(node, name, value, depth);
    }
  }

  #fill(node: Pointer, type: number, count: number, data: Pointer): void {
    const { u32 } = this;
    u32[(node + C.node_type) >> 2] = type;
    u32[(node + C.node_count) >> 2] = count;
    u32[(node + C.node_data) >> 2] = data;
  }

  #writeList(node: Pointer, name: string, list: unknown[], depth: number): void {
    const count = list.length;
    let numbers = 0;
    if (count > SHORT_LIST) {
      while (typeof list[numbers] === 'number') numbers++;
      if (numbers === count) {
        return this.#fill(node, C.SPG_NODE_DOUBLES, count, this.doubles(list as number[]));
      }
    }
    const children = this.take(count * C.sizeof_node);
    this.#fill(node, C.SPG_NODE_LIST, count, children);
    for (let i = 0; i < count; i++) {
      if (depth === ROW) this.#writeCell(children + i * C.sizeof_node, list[i]);
      else this.#write(children + i * C.sizeof_node, name, list[i], depth + 1);
    }
  }

  // Two passes of for-in make no garbage, where Object.keys would.
  #writeObject(node: Pointer, object: Record<string, unknown>, depth: number): void {
    let count = 0;
    // eslint-disable-next-line @typescript-eslint/no-unused-vars
    for (const _ in object) count++;
    let child = this.take(count * C.sizeof_node);
    this.#fill(node, C.SPG_NODE_OBJECT, count, child);
    for (const name in object) {
      this.setInt(child + C.node_name, this.text(name));
      const value = object[name];
      if (depth === ROW) this.#writeCell(child, value);
      else if (name === 'data' && isTable(value)) this.#writeTable(child, value, depth + 1);
      else this.#write(child, name, value, depth + 1);
      child += C.sizeof_node;
    }
  }

  #writeTable(node: Pointer, table: object, depth: number): void {
    const rows = Array.isArray(table);
    const parts: [string, unknown][] = rows ? [] : columnsOf(table);
    const count = rows ? table.length : parts.length;
    let child = this.take(count * C.sizeof_node);
    this.#fill(node, rows ? C.SPG_NODE_LIST : C.SPG_NODE_OBJECT, count, child);
    for (let i = 0; i < count; i++, child += C.sizeof_node) {
      const part: unknown = rows ? table[i] : parts[i][1];
      if (!rows) this.setInt(child + C.node_name, this.text(parts[i][0]));
      if (!part || typeof part !== 'object' || ArrayBuffer.isView(part)) {
        this.#write(child, '', part, depth + 1);
      } else if (rows && !Array.isArray(part)) {
        this.#writeObject(child, part as Record<string, unknown>, ROW);
      } else if (!rows && Symbol.iterator in part) {
        this.#writeList(child, '', Array.isArray(part) ? part : [...(part as [])], ROW);
      } else {
        this.#write(child, '', part, depth + 1);
      }
    }
  }

  // What a cell links to, such as its row's parent, can be no value, and so is not followed.
  #writeCell(node: Pointer, cell: unknown): void {
    if (typeof cell === 'string') {
      // Most cells are short ASCII, for which a loop is several times faster than a TextEncoder.
      const at = this.take(cell.length + 1);
      const { u8 } = this;
      let all = 0;
      for (let i = 0; i < cell.length; i++) all |= u8[at + i] = cell.charCodeAt(i);
      u8[at + cell.length] = 0;
      this.#fill(node, C.SPG_NODE_STRING, 0, all < 128 ? at : this.text(cell));
    } else if (Object(cell) === cell && !(cell instanceof Date)) {
      this.#fill(node, C.SPG_NODE_OBJECT, 0, 0);
    } else {
      this.#write(node, '', cell, 0);
    }
  }

  #writeOther(node: Pointer, name: string, value: object, depth: number): void {
    if (ArrayBuffer.isView(value)) return this.#writeTyped(node, name, value as Float64Array);
    if (typeof value !== 'object' || value instanceof Date) {
      // As text, 64-bit ids that a double would round stay apart, and can still be read as numbers.
      const number = Number(value);
      const rounded = typeof value === 'bigint' && !Number.isSafeInteger(number);
      return this.#write(node, name, rounded ? String(value) : number, depth);
    }
    const part = value as { _core?: unknown; _put?(): Pointer };
    if (name === 'source' && part._core === this && part._put) {
      return this.#fill(node, C.SPG_NODE_TARGET, 0, part._put());
    }
    // These lead to the module's whole memory.
    if (part._core) {
      fail(`${name || 'description'}: cannot hold a part of a stage; name it, or use animate`);
    }
    const file = this.nameFile(value);
    if (file) return this.#write(node, name, file, depth);
    // As objects these have no members, so they would pass for empty descriptions.
    if ('then' in value || Symbol.iterator in value || value instanceof ArrayBuffer) {
      fail(`${name || 'description'}: cannot use a ${value.constructor.name}`);
    }
    this.#writeObject(node, value as Record<string, unknown>, depth);
  }

  #writeTyped(node: Pointer, name: string, array: Float64Array): void {
    if (array.constructor.name.startsWith('Big')) {
      const numbers = new Float64Array(array.length);
      for (let i = 0; i < array.length; i++) {
        numbers[i] = Number(array[i]);
        if (Math.abs(numbers[i]) >= 2 ** 53) return this.#writeList(node, name, [...array], ROW);
      }
      array = numbers;
    }
    const type =
      array instanceof Float32Array
        ? C.SPG_NODE_FLOATS
        : array instanceof Uint32Array
          ? C.SPG_NODE_UINT32S
          : name === 'data' && array.BYTES_PER_ELEMENT === 1
            ? C.SPG_NODE_BYTES
            : C.SPG_NODE_DOUBLES;
    const { length, byteLength } = array;
    if (type === C.SPG_NODE_DOUBLES) return this.#fill(node, type, length, this.doubles(array));
    const data = this.take(byteLength);
    this.u8.set(new Uint8Array(array.buffer, array.byteOffset, byteLength), data);
    this.#fill(node, type, length, data);
  }
}

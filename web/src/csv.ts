// The `spangle/csv` entry point. Papa Parse splits the cells, and the same C as on the command line
// picks the separator and the header row and reads the numbers.
import type { CsvExports } from './wasm/csv-exports.js';
import { fail, type ErrorCode } from './error.js';
import * as C from './generated/layout.js';
import embedded from './generated/csv.js';
import { readText } from './table-text.js';
import { compile } from './wasm/embedded.js';
import { Heap, type Pointer } from './wasm/heap.js';

/**
 * An ambiguous column, such as one whose `1.234` could be a decimal or thousands. Using it is an
 * error, unless `decimal` settles which.
 */
export interface CsvDoubt {
  /** The message that says why. */
  doubt: string;
  length: number;
  /** Its numbers if the decimal mark is a point, and if it is a comma. */
  point?: Float64Array;
  comma?: Float64Array;
}

/** A column of numbers, with NaN for an empty cell, or one of mixed cells, with null for it. */
export type CsvColumn = Float64Array | (number | string | null)[] | CsvDoubt;

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Reads CSV as spreadsheets save it into columns, ready for a layer's `data`. For scenes that name
 * CSV files, give this function to `createStage` as its `csv` option. `warn` is called if a row of
 * totals is left out.
 */
export async function parseCsv(
  file: string | Blob | BufferSource,
  warn?: (message: string) => void,
): Promise<Record<string, CsvColumn>> {
  const text = (await readText(new Blob([file]))).replace(/\r\n?/g, '\n');
  const heap = new Heap<CsvExports>();
  await heap.instantiate(await (compiled ??= compile(embedded)));
  const { c } = heap;
  const separator = c.spg_csv_separator(...put(heap, text.slice(0, 65536)));
  const cells = await split(text, String.fromCharCode(separator));

  const memory = heap.allocate(C.sizeof_memory);
  const table = heap.allocate(C.sizeof_csv_table);
  heap.u8.fill(0, memory, memory + C.sizeof_memory);
  const status = c.spg_csv_read(memory, ...put(heap, cells), separator, table);
  if (status) fail(heap.getText(memory + C.memory_error), C.STATUS_NAMES[status] as ErrorCode);
  const warning = heap.getText(table + C.csv_table_warning);
  if (warning) (typeof warn === 'function' ? warn : console.warn)(warning);
  return decode(heap, heap.getInt(table + C.csv_table_root)) as Record<string, CsvColumn>;
}

// The cells, in the form that spg_csv_read takes.
async function split(text: string, delimiter: string): Promise<string> {
  const { default: papa } = await import('papaparse');
  // Papa Parse sees no quote behind a space. Quoted cells are matched whole, and so stay untouched.
  const space = delimiter === '\t' ? ' ' : '[ \t]';
  const spaced = new RegExp(`(^|[\n${delimiter}])${space}*("[^"]*(?:""[^"]*)*"?)`, 'g');
  const rows: string[] = [];
  papa.parse((/[ \t]"/.test(text) ? text.replace(spaced, '$1$2') : text) + '\n', {
    delimiter,
    newline: '\n',
    step({ data, errors: [error] }) {
      if (error) {
        const closed = error.code === 'InvalidQuotes';
        const fault = closed ? 'text after a closing quote' : 'a quote that is never closed';
        fail(`row ${rows.length + 1} has ${fault}`);
      }
      rows.push(data.join('\0') + '\0' + String.fromCharCode(C.SPG_CSV_ROW_END));
    },
  });
  return rows.join('');
}

function put(heap: Heap<CsvExports>, text: string): [at: Pointer, size: number] {
  const bytes = new TextEncoder().encode(text);
  const at = heap.allocate(bytes.length + 1);
  heap.u8.set(bytes, at);
  return [at, bytes.length];
}

function decode(heap: Heap<CsvExports>, node: Pointer): unknown {
  const length = heap.getInt(node + C.node_count);
  const data = heap.getInt(node + C.node_data);
  const children = (): Pointer[] => Array.from({ length }, (_, i) => data + i * C.sizeof_node);
  const nameOf = (child: Pointer): string => heap.getText(heap.getInt(child + C.node_name));
  switch (heap.getInt(node + C.node_type)) {
    case C.SPG_NODE_NUMBER:
      return heap.getDouble(node + C.node_number);
    case C.SPG_NODE_STRING:
      return heap.getText(data);
    case C.SPG_NODE_DOUBLES:
      return heap.f64.slice(data >> 3, (data >> 3) + length);
    case C.SPG_NODE_LIST:
      return children().map((child) => decode(heap, child));
    case C.SPG_NODE_OBJECT:
      return Object.fromEntries(children().map((child) => [nameOf(child), decode(heap, child)]));
    default:
      return null;
  }
}

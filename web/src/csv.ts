// The `spangle/csv` entry point. Papa Parse splits the cells, and the same C as on the command line
// picks the separator and the header row and reads the numbers.
import type { CsvExports } from './wasm/csv-exports.js';
import { fail, type ErrorCode } from './error.js';
import * as C from './generated/layout.js';
import embedded from './generated/csv.js';
import { compile, Heap, type Pointer } from './wasm/heap.js';

/** A column of numbers, with NaN for an empty cell, or one of mixed cells, with null for it. */
export type CsvColumn = Float64Array | (number | string | null)[];

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Reads CSV as spreadsheets save it into columns, ready for a layer's `data`. For scenes that name
 * CSV files, give this function to `createStage` as its `csv` option.
 */
export async function parseCsv(
  file: string | Blob | BufferSource,
): Promise<Record<string, CsvColumn>> {
  const text = await new Blob([file]).text();
  const heap = new Heap<CsvExports>();
  await heap.instantiate(await (compiled ??= compile(embedded)));
  const { c } = heap;
  const separator = c.spg_csv_separator(...put(heap, text.slice(0, 65536)));

  const { default: papa } = await import('papaparse');
  const rows: string[] = [];
  papa.parse(text, {
    delimiter: String.fromCharCode(separator),
    step({ data, errors }) {
      if (errors.length) fail(`row ${rows.length + 1}: ${errors[0].message}`);
      rows.push(data.join('\0') + '\0' + String.fromCharCode(C.SPG_CSV_ROW_END));
    },
  });

  const memory = heap.allocate(C.sizeof_memory);
  const table = heap.allocate(4);
  heap.u8.fill(0, memory, memory + C.sizeof_memory);
  const status = c.spg_csv_read(memory, ...put(heap, rows.join('')), separator, table);
  if (status) fail(heap.getText(memory + C.memory_error), C.STATUS_NAMES[status] as ErrorCode);
  return decode(heap, heap.getInt(table)) as Record<string, CsvColumn>;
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

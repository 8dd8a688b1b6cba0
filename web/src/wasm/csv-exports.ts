// The C functions that the CSV module exports: web/CMakeLists.txt reads their names from here.
import type { Status } from './exports.js';
import type { HeapExports, Pointer } from './heap.js';

// prettier-ignore
export interface CsvExports extends HeapExports {
  spg_csv_separator: (text: Pointer, size: number) => number;
  spg_csv_read: (memory: Pointer, cells: Pointer, size: number, separator: number, table: Pointer) => Status;
}

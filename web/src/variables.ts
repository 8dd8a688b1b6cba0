// Plain objects as targets. Each animated property has a double in the module's memory that its
// tracks write, and that is copied to the object when it changes.
import type { Core } from './wasm/core.js';
import { attempt } from './error.js';
import type { Pointer } from './wasm/heap.js';

type Numbers = Record<string, number>;

export interface Cell {
  object: Numbers;
  name: string;
  at: Pointer;
  /** The double when it was last copied, and what the object held after that. */
  copied: number;
  shown: number;
  uses: number;
}

export class Variables {
  // The target of the track being made, and the cells that C has asked for.
  #object?: Numbers;
  #bound: Cell[] = [];
  #core: Core;
  #byObject = new WeakMap<object, Map<string, Cell>>();
  #cells = new Set<Cell>();
  // Those with a tween that may wait. Reading a property can be costly, so no others are read.
  #waiting = new Set<Cell>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** The cells that `animate` binds, as it makes a track on `object`. */
  collect(object: object, animate: () => void): Cell[] {
    const cells: Cell[] = (this.#bound = []);
    this.#object = object as Numbers;
    try {
      animate();
      return cells;
    } catch (error) {
      this.release(cells);
      throw error;
    } finally {
      this.#object = undefined;
    }
  }

  /** The address for a property of that object; NULL unless it is a number. */
  bind(name: string): Pointer {
    const object = this.#object;
    const value = object?.[name];
    if (!object || typeof value !== 'number') return 0;
    const cells = this.#byObject.get(object) ?? new Map<string, Cell>();
    const cell = cells.get(name) ?? {
      object,
      name,
      at: this.#core.allocate(8),
      copied: 0,
      shown: NaN,
      uses: 0,
    };
    this.#byObject.set(object, cells.set(name, cell));
    this.#cells.add(cell);
    // The user's own change to the property is where a new track starts from.
    this.#take(cell, value);
    cell.uses++;
    this.#bound.push(cell);
    return cell.at;
  }

  release(cells: Cell[]): void {
    for (const cell of cells.splice(0)) {
      if (--cell.uses) continue;
      this.#cells.delete(cell);
      this.#waiting.delete(cell);
      this.#byObject.get(cell.object)!.delete(cell.name);
      this.#core.c.free(cell.at);
    }
  }

  expectWrites(cells: Cell[]): void {
    for (const cell of cells) this.#waiting.add(cell);
  }

  /** Before a clock moves, hands C what the user has written, for waiting tweens to set out from. */
  copyIn(cells: Iterable<Cell> = this.#waiting): void {
    for (const cell of cells) {
      if (this.#waiting.has(cell)) attempt(() => this.#take(cell, cell.object[cell.name]));
    }
  }

  copyOut(cells: Iterable<Cell> = this.#cells): void {
    for (const cell of cells) {
      if (this.#core.destroyed) return;
      const value = this.#core.getDouble(cell.at);
      if (value === cell.copied) continue;
      cell.copied = value;
      attempt(() => (cell.object[cell.name] = cell.shown = value));
    }
  }

  #take(cell: Cell, value: unknown): void {
    if (typeof value === 'number' && value !== cell.shown) {
      this.#core.setDouble(cell.at, (cell.copied = cell.shown = value));
    }
  }
}

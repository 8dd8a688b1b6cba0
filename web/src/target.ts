import type { Core, Handle } from './wasm/core.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import type { ItemState } from './types.js';

/** A part of a stage whose properties can be set and animated. */
export abstract class Target<Change> {
  /** @internal */
  declare readonly _core: Core;
  /** @internal */
  declare readonly _kind: number;

  /** @internal */
  constructor(core: Core, kind: number) {
    this._core = core;
    this._kind = kind;
  }

  /** Sets base values, which tracks then replace or modify. Other properties are unchanged. */
  set(values: Change): this {
    const core = this._core;
    const change = settable(values);
    core.edit((c) => c.spg_scene_set(core.stage, core.host, this._put(), core.encode(change)));
    return this;
  }

  /** @internal Its spg_target, in scratch memory. */
  _put(): Pointer {
    return putTarget(this._core, this._kind);
  }
}

/** The camera, the pointer or a layer: something with properties of its own. */
export class Whole<Change, State> extends Target<Change> {
  #names: (keyof State & string)[];

  /** @internal */
  constructor(core: Core, kind: number, names: (keyof State & string)[]) {
    super(core, kind);
    this.#names = names;
  }

  /** Its properties as they are now, with its tracks applied. */
  get(): State {
    const core = this._core;
    const read = (name: string): [string, number] => {
      const property = C.PROPERTY_NAMES.indexOf(name);
      const out = core.run((c) => c.spg_target_get(core.stage, this._put(), property, core.out));
      return [name, core.getDouble(out)];
    };
    return Object.fromEntries(this.#names.map(read)) as State;
  }
}

/** @internal Leaves out what `get` reports of an item but nothing can set. */
export function settable<T>(values: T): T {
  const state = values as Partial<ItemState> | null | undefined;
  if (state?.number === undefined || state.visible === undefined) return values;
  const rest = { ...state };
  delete rest.number;
  delete rest.visible;
  return rest as T;
}

const NO_LAYER: Handle = { index: 0, generation: 0 };

/** @internal */
export function putTarget(
  core: Core,
  kind: number,
  layer = NO_LAYER,
  first = 0,
  count = 0,
): Pointer {
  const target = core.take(C.sizeof_target);
  const items = target + C.target_items;
  core.setInt(target + C.target_kind, kind);
  core.putHandle(layer, items + C.items_layer);
  core.setInt(items + C.items_first, first);
  core.setInt(items + C.items_first + 4, first / 2 ** 32);
  core.setInt(items + C.items_count, count);
  core.setInt(target + C.target_numbers, 0);
  return target;
}

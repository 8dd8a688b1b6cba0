import { formatColor } from './color.js';
import { fail, whole } from './error.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import type { Layer } from './layer.js';
import type { ItemChange } from './scene-types.js';
import { putTarget, Target } from './target.js';
import type { ItemState } from './types.js';

/** Some of a layer's items. Once all are removed, using them is an error. */
export abstract class Some extends Target<ItemChange> {
  /** The layer that they are in. */
  declare readonly layer: Layer;
  /** How many there were, whether or not some have been removed since. */
  declare readonly count: number;

  /** @internal */
  constructor(layer: Layer, count: number) {
    super(layer._core, C.SPG_TARGET_ITEMS);
    this.layer = layer;
    this.count = count;
  }

  /** The current properties of the first remaining item, with its tracks applied. */
  get(): ItemState {
    return readStates(this, 1)[0] ?? fail('get: there is no item');
  }

  /** The current properties of every remaining item. */
  getAll(): ItemState[] {
    return readStates(this, this.count);
  }

  /** Draws them over the other items of their layer. */
  bringToFront(): void {
    const core = this._core;
    core.edit((c) => c.spg_target_bring_to_front(core.stage, this._put()));
  }

  /** Removes them, with their tracks. */
  remove(): void {
    const core = this._core;
    core.edit((c) => c.spg_items_remove(core.stage, this._put()));
  }
}

/** One item, or the many that one `add` made. */
export class Items extends Some {
  /** The first item's number, counted from 0 in its layer and never reused. */
  declare readonly number: number;

  /** @internal */
  constructor(layer: Layer, number: number, count: number) {
    super(layer, count);
    this.number = number;
  }

  /**
   * The index of the first item's row in the layer's present table. With a key, it is the key's
   * first row. It is null if there is none, as for an item that is leaving after an `update`.
   */
  get row(): number | null {
    return this.#read() as number | null;
  }

  /** What that row holds in a column, such as the key; null for an empty cell, or with no row. */
  cell(column: string): string | number | null {
    return this.#read(column);
  }

  /** One of them. A negative index counts from the end. */
  at(index: number): Items {
    const offset = whole(index, 'at') < 0 ? index + this.count : index;
    if (offset !== offset >>> 0 || offset >= this.count) {
      fail(`at: no item ${index} among ${this.count}`);
    }
    return new Items(this.layer, this.number + offset, 1);
  }

  /** The index of an item among these, such as a picked one, or -1 if it is not one of them. */
  indexOf(item: Items | null): number {
    const index = item?.layer === this.layer ? item.number - this.number : -1;
    return index >= 0 && index < this.count ? index : -1;
  }

  /** @internal */
  override _put(): Pointer {
    return putTarget(this._core, this._kind, this.layer._handle, this.number, this.count);
  }

  #read(column?: string): string | number | null {
    const core = this._core;
    const cell = core.run((c) =>
      c.spg_scene_read_cell(
        core.stage,
        this._put() + C.target_items,
        column === undefined ? 0 : core.text(column),
        core.out,
      ),
    );
    const type = core.getInt(cell + C.node_type);
    if (type === C.SPG_NODE_STRING) return core.getText(core.getInt(cell + C.node_data));
    return type === C.SPG_NODE_NUMBER ? core.getDouble(cell + C.node_number) : null;
  }
}

/** @internal The spg_items at `at`, which are in `layer`. */
export function readItems(layer: Layer, at: Pointer): Items {
  const core = layer._core;
  return new Items(layer, core.getLong(at + C.items_first), core.getInt(at + C.items_count));
}

/** @internal */
export function readStates(target: Target<never>, capacity: number): ItemState[] {
  const core = target._core;
  return core.scope((c) => {
    const states = core.take(capacity * C.sizeof_item_state);
    core.check(c.spg_items_get(core.stage, target._put(), 0, states, capacity, core.out));
    return Array.from({ length: core.getInt(core.out) }, (_, i) => {
      const at = states + i * C.sizeof_item_state;
      const float = (member: number): number => core.f32[(at + member) >> 2];
      return {
        number: core.getLong(at + C.item_state_number),
        x: core.getDouble(at + C.item_state_x),
        y: core.getDouble(at + C.item_state_y),
        size: float(C.item_state_size),
        scaleX: float(C.item_state_scale_x),
        scaleY: float(C.item_state_scale_y),
        rotation: float(C.item_state_rotation),
        alpha: float(C.item_state_alpha),
        frame: core.getInt(at + C.item_state_frame),
        color: formatColor(core.getInt(at + C.item_state_color)),
        visible: !!core.u8[at + C.item_state_visible],
      };
    });
  });
}

/** @internal The left, top, right and bottom of the visible items, in their layer's x and y. */
export function readExtent(target: Target<never>): number[] {
  const core = target._core;
  const capacity = 65536;
  const sides = [Infinity, Infinity, -Infinity, -Infinity];
  core.scope((c) => {
    const [states, put] = [core.take(capacity * C.sizeof_item_state), target._put()];
    for (let skip = 0, count = capacity; count === capacity; skip += count) {
      core.check(c.spg_items_get(core.stage, put, skip, states, capacity, core.out));
      count = core.getInt(core.out);
      for (let i = 0, at = states; i < count; i++, at += C.sizeof_item_state) {
        for (let axis = 0; axis < 2 && core.u8[at + C.item_state_visible]; axis++) {
          const position = core.getDouble(at + (axis ? C.item_state_y : C.item_state_x));
          sides[axis] = Math.min(sides[axis], position);
          sides[axis + 2] = Math.max(sides[axis + 2], position);
        }
      }
    }
  });
  return sides;
}

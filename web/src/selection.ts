import { fail } from './error.js';
import * as C from './generated/layout.js';
import { Some } from './items.js';
import type { Layer } from './layer.js';
import { putTarget } from './target.js';
import type { Point, Query } from './types.js';
import type { Pointer } from './wasm/heap.js';

/**
 * A subset of a layer's items, as one target. It keeps the same items when others are added or
 * removed.
 */
export class Selection extends Some {
  /**
   * Their indices in the layer when they were selected, in ascending order. An array of values
   * follows this order.
   */
  readonly indices: Uint32Array;
  // Each item's 64-bit number.
  #numbers: Uint8Array;

  /** @internal `ask` fills in a zeroed spg_query. */
  constructor(layer: Layer, ask: (query: Pointer) => void) {
    const core = layer._core;
    const [indices, numbers] = core.scope((c) => {
      const [query, selected] = [core.struct(), core.struct()];
      ask(query);
      const room = layer.count;
      const [indices, numbers] = [core.take(room * 4), core.take(room * 8)];
      core.setInt(selected + C.selected_indices, indices);
      core.setInt(selected + C.selected_numbers, numbers);
      core.check(c.spg_layer_select(core.stage, core.putHandle(layer._handle), query, selected));
      const count = core.getInt(selected + C.selected_count);
      return [
        core.u32.slice(indices >> 2, (indices >> 2) + count),
        core.u8.slice(numbers, numbers + count * 8),
      ];
    });
    super(layer, indices.length);
    this.indices = indices;
    this.#numbers = numbers;
  }

  /** All the other items that the layer has now. */
  others(): Selection {
    return new Selection(this.layer, (query) =>
      this._core.setInt(query + C.query_except, this._put()),
    );
  }

  /** @internal */
  override _put(): Pointer {
    const core = this._core;
    const target = putTarget(core, this._kind, this.layer._handle, 0, this.count);
    const numbers = core.take(this.#numbers.length);
    core.u8.set(this.#numbers, numbers);
    core.setInt(target + C.target_numbers, numbers);
    return target;
  }
}

/** @internal */
export function select(layer: Layer, given: Query): Selection {
  const core = layer._core;
  const { polygon, rect, indices } = (given ?? {}) as {
    polygon?: [];
    rect?: [];
    indices?: number[];
  };
  if (+!polygon + +!rect + +!indices !== 2 || (rect && (rect as number[]).length !== 4)) {
    fail(
      'select: expected one of { polygon }, { rect: [left, top, right, bottom] } and { indices }',
    );
  }
  return new Selection(layer, (query) => {
    if (indices) {
      const whole = Uint32Array.from(indices);
      const odd = whole.findIndex((index, i) => index !== indices[i]);
      if (odd >= 0) fail(`indices[${odd}]: expected a whole number from 0`);
      const at = core.take(whole.byteLength);
      core.u32.set(whole, at >> 2);
      core.setInt(query + C.query_indices, at);
      return core.setInt(query + C.query_index_count, whole.length);
    }
    const numbers = Array.from<number | Point>(polygon ?? rect!).flatMap((corner) =>
      typeof corner === 'object' && corner && 'x' in corner ? [corner.x, corner.y] : corner,
    );
    if (numbers.length % 2) fail('polygon: expected an x and a y for each corner');
    core.setInt(query + C.query_corners, core.doubles(numbers));
    // To C, two corners are a rectangle. As a polygon they hold nothing.
    core.setInt(
      query + C.query_corner_count,
      polygon && numbers.length < 6 ? 0 : numbers.length / 2,
    );
  });
}

import type { Core, Handle } from './wasm/core.js';
import { fail, whole } from './error.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import { StageImage } from './image.js';
import { readItems, readStates, type Items } from './items.js';
import { Track } from './playback.js';
import type { LayerChange, NewItems, Table, Update } from './scene-types.js';
import { select, type Selection } from './selection.js';
import { putTarget, settable, Whole } from './target.js';
import type { ItemState, LayerState, Point, Query } from './types.js';

/** Ordered items of one shape or one image. Later items cover earlier ones. */
export class Layer extends Whole<LayerChange, LayerState> {
  /** @internal */
  declare readonly _handle: Handle;

  #playsCopies?: boolean;

  /** @internal */
  constructor(core: Core, handle: Handle) {
    super(core, C.SPG_TARGET_LAYER, ['opacity', 'offsetX', 'offsetY', 'zoom', 'angle']);
    this._handle = handle;
  }

  get name(): string | null {
    const name = this._core.getInt(this._describe() + C.layer_info_name);
    return name ? this._core.getText(name) : null;
  }

  /** The image of its sprites; null for a layer of shapes. */
  get image(): StageImage | null {
    const handle = this._core.getHandle(this._describe() + C.layer_info_image);
    return handle.generation ? new StageImage(this._core, handle) : null;
  }

  /** The number of items present. */
  get count(): number {
    return this._core.getInt(this._describe() + C.layer_info_count);
  }

  /**
   * How long one instance of its effect plays, in milliseconds. It is Infinity for an endless
   * effect, and 0 if the layer has none.
   */
  get effectDuration(): number {
    return this._core.getDouble(this._describe() + C.layer_info_effect_duration);
  }

  /** Whether it is hidden. Change it with `set({ hidden })`. */
  get hidden(): boolean {
    const style = this._describe() + C.layer_info_style;
    return !!this._core.u8[style + C.layer_style_hidden];
  }

  /** Its index among the stage's layers, from 0 at the back. */
  get index(): number {
    return this._core.getInt(this._describe() + C.layer_info_index);
  }

  /** Moves it to another index among the stage's layers. */
  move(index: number): void {
    const core = this._core;
    core.edit((c) => c.spg_layer_move(core.stage, this.#put(), whole(index, 'move')));
  }

  /** Adds one item in front of the others, or many if `values` has a count, arrays or a table. */
  add(values?: NewItems): Items {
    const core = this._core;
    const given = settable(values);
    if ((this.#playsCopies ??= this.effectDuration > 0)) {
      core.loop._catchUp();
      core.loop._unsettled = true;
    }
    const out = core.edit((c) =>
      c.spg_scene_add_items(core.stage, core.host, this.#put(), core.encode(given), core.out),
    );
    return readItems(this, out);
  }

  /**
   * Gives it a new table. Rows are matched to items by its `key`, or else by their order, and each
   * item tweens to its new row, using the layer's column mappings.
   */
  update(data: Table, options?: Omit<Update, 'data'>): Track {
    const core = this._core;
    core.loop._catchUp();
    core.loop._unsettled = true;
    const out = core.edit((c) =>
      c.spg_scene_update(
        core.stage,
        core.host,
        this.#put(),
        core.encode({ ...options, data }),
        core.out,
      ),
    );
    const handle = core.getHandle(out);
    return new Track(core, handle, !handle.generation); // with nothing to move, it has finished
  }

  /** Some of its items, as one target. A polygon or a rectangle is in stage pixels. */
  select(query: Query): Selection {
    return select(this, query);
  }

  /**
   * The item at `index` among those that it has now, in the order in which they were added. A
   * negative index counts from the end.
   */
  at(index: number): Items {
    const core = this._core;
    const offset = whole(index, 'at') < 0 ? index + this.count : index;
    if (offset < 0) fail(`at: no item ${index} among ${this.count}`);
    return readItems(
      this,
      core.run((c) => c.spg_layer_item(core.stage, this.#put(), offset, core.out)),
    );
  }

  /** The current properties of every item, in the order in which they were added. */
  getAll(): ItemState[] {
    return readStates(this, this.count);
  }

  /** Turns a point on the stage into the layer's x and y, allowing for its view and the camera. */
  fromStage(point: Point): Point {
    return this.#convert(point, this._core.c.spg_layer_from_stage);
  }

  /** The inverse of `fromStage`. */
  toStage(point: Point): Point {
    return this.#convert(point, this._core.c.spg_layer_to_stage);
  }

  /** Removes all of its items. */
  clear(): void {
    const core = this._core;
    core.edit((c) => c.spg_items_remove(core.stage, this._put()));
  }

  /** Removes it, with its items and their tracks. */
  remove(): void {
    const core = this._core;
    core.edit((c) => c.spg_layer_remove(core.stage, this.#put()));
  }

  /** @internal */
  override _put(): Pointer {
    return putTarget(this._core, this._kind, this._handle);
  }

  /** @internal Its spg_layer_info. */
  _describe(): Pointer {
    const core = this._core;
    return core.run((c) => c.spg_layer_describe(core.stage, this.#put(), core.out));
  }

  #put(): Pointer {
    return this._core.putHandle(this._handle);
  }

  #convert({ x, y }: Point, convert: (...pointers: Pointer[]) => number): Point {
    const core = this._core;
    const out = core.run(() => convert(core.stage, this.#put(), core.putPoint(x, y, core.out)));
    return { x: core.getDouble(out + C.point_x), y: core.getDouble(out + C.point_y) };
  }
}

/** @internal The one object for a handle. */
export function layerOf(core: Core, handle: Handle): Layer {
  return core.objectOf(core.layers, Layer, handle);
}

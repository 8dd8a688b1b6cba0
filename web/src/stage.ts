import { formatColor } from './color.js';
import { Composition } from './composition.js';
import type { Canvas } from './page/contexts.js';
import type { Core, Handle } from './wasm/core.js';
import { fail, messageOf, number } from './error.js';
import type { Exports, Status } from './wasm/exports.js';
import { fetchFile, Files, type Readers } from './files.js';
import { flyTo } from './flight.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import { StageImage } from './image.js';
import { readItems, type Items } from './items.js';
import { layerOf, type Layer } from './layer.js';
import { Loop } from './page/loop.js';
import { locate } from './page/pointer.js';
import type { Track } from './playback.js';
import type { Selection } from './selection.js';
import { snapshot } from './snapshot.js';
import type * as scene from './scene-types.js';
import type { Surface } from './page/surface.js';
import { Whole } from './target.js';
import type * as types from './types.js';

/** The view that all layers share. `x` and `y` pan it; it zooms and turns about the middle. */
export type Camera = Whole<scene.CameraChange, types.CameraState>;

/** The point that layers with a `push` react to. On a page it follows the real pointer. */
export type StagePointer = Whole<scene.PointerChange, types.PointerState>;

/** A size, a background, a camera, ordered layers and a clock. Make one with `createStage`. */
export class Stage extends Composition<types.StageEvents> {
  readonly camera: Camera;
  readonly pointer: StagePointer;
  /** How many pixels `pick` and the pointer's events may miss an item by. Default 0. */
  pickRadius: number;

  #surface: Surface;
  #readers: Readers;
  #loadsBegun = 0;
  #loadShown = 0;
  #rendersByHand = false;

  /** @internal */
  constructor(core: Core, surface: Surface, options: types.StageOptions) {
    super(core, { index: 0, generation: 0 });
    this.#surface = surface;
    this.pickRadius = options.pickRadius ?? 0;
    this.#readers = options;
    this.camera = new Whole(core, C.SPG_TARGET_CAMERA, ['x', 'y', 'zoom', 'rotation']);
    this.pointer = new Whole(core, C.SPG_TARGET_POINTER, ['x', 'y', 'strength']);
    core.warn = (text) => (this._has('warning') ? this._emit('warning', text) : console.warn(text));
    core.loop = new Loop(core, () => this._showFrame());
  }

  /** Null for a headless stage, and once it is destroyed or a newer stage has the canvas. */
  get canvas(): Canvas | null {
    return this.#surface.canvas;
  }

  /** Which renderer runs. */
  get backend(): 'gl' | 'cpu' {
    return this.#surface.backend;
  }

  /** In CSS pixels. */
  get width(): number {
    return this.#describe(C.stage_info_width);
  }

  /** In CSS pixels. */
  get height(): number {
    return this.#describe(C.stage_info_height);
  }

  /**
   * The length of a scrub bar. Unless you set it, it is long enough for all tracks. The clock keeps
   * running past it.
   */
  override get duration(): number {
    return this.#describe(C.stage_info_duration);
  }

  override set duration(duration: number) {
    this._core.edit((c) =>
      c.spg_stage_set_duration(this._core.stage, number(duration, 'duration')),
    );
  }

  /** Whether its clock is stopped: after `pause`, with `autoplay: false`, or for reduced motion. */
  override get paused(): boolean {
    const { loop } = this._core;
    return super.paused || !loop.playing || loop.still;
  }

  /** Whether `destroy` has been called. */
  get destroyed(): boolean {
    return this._core.destroyed;
  }

  /** Statistics of the last frame. */
  get stats(): types.Stats {
    return this.#surface.stats();
  }

  /** Its layers, from back to front. */
  get layers(): Layer[] {
    const core = this._core;
    const length = core.getInt(core.describeStage() + C.stage_info_layer_count);
    return Array.from({ length }, (_, i) =>
      layerOf(
        core,
        core.find((c) => c.spg_layer_at(core.out, core.stage, i))!,
      ),
    );
  }

  /** Replaces its content with a scene, or the scene at a URL, or fails and changes nothing. */
  async load(source: scene.Scene | string | URL, params?: Record<string, unknown>): Promise<void> {
    const core = this._core;
    const turn = ++this.#loadsBegun;
    let description: unknown = source;
    let base: string | undefined;
    if (typeof source === 'string' || source instanceof URL) {
      try {
        const response = await fetchFile(this.#readers, source);
        base = response.url.startsWith('http') ? response.url : undefined;
        description = await response.json();
      } catch (error) {
        fail(`${String(source)}: ${messageOf(error)}`, 'io');
      }
    }
    await this.#withFiles(base, (c) => {
      if (turn < this.#loadShown) fail('a later load has replaced this one', 'aborted');
      const options = core.struct();
      core.setInt(options + C.scene_options_params, core.encode(params));
      core.u8[options + C.scene_options_keep_size] = +this.#surface.fixesSize;
      core.u8[options + C.scene_options_inherit_size] = 1;
      core.loop._catchUp();
      const status = c.spg_scene_load(core.stage, core.host, core.encode(description), options);
      if (!status) {
        this.#loadShown = turn;
        core.loop._unsettled = true;
        core.poll();
      }
      return status;
    });
  }

  /** Adds a picture or an atlas under a name, which a layer's `image` can then give. */
  async addImage(name: string, image: scene.ImageSource | scene.Image): Promise<StageImage> {
    const core = this._core;
    let added!: StageImage;
    await this.#withFiles(undefined, (c) => {
      const tree = core.encode(image);
      const status = c.spg_scene_add_image(core.stage, core.host, core.text(name), tree, core.out);
      added = new StageImage(core, core.getHandle(core.out));
      return status;
    });
    return added;
  }

  /** Sets what is behind the layers. It takes effect at once unless a file has to be fetched. */
  setBackground(background: scene.Color | scene.Background): Promise<void> {
    const core = this._core;
    return this.#withFiles(undefined, (c) =>
      c.spg_scene_set_background(core.stage, core.host, core.encode(background)),
    );
  }

  /** Adds a layer on top. */
  addLayer(layer?: scene.Layer): Layer {
    const core = this._core;
    core.loop._catchUp();
    core.loop._unsettled = true;
    core.edit((c) => c.spg_scene_add_layer(core.stage, core.host, core.encode(layer), core.out));
    return layerOf(core, core.getHandle(core.out));
  }

  /** The layer of that name. It is an error if there is none. */
  layer(name: string): Layer {
    return layerOf(this._core, this.#find('layer', name, this._core.c.spg_layer_find));
  }

  /** The newest image of that name. It is an error if there is none. */
  image(name: string): StageImage {
    return new StageImage(this._core, this.#find('image', name, this._core.c.spg_image_find));
  }

  /** The composition of that name. It is an error if there is none. */
  composition(name: string): Composition {
    const core = this._core;
    const handle = this.#find('composition', name, core.c.spg_composition_find);
    return core.objectOf(core.compositions, Composition, handle);
  }

  /** Starts the clock, even after `autoplay: false` and under reduced motion. */
  override play(): void {
    super.play();
    this._core.loop.play();
  }

  override pause(): void {
    super.pause();
    this._core.loop.playing = false;
  }

  override reverse(): void {
    super.reverse();
    this._core.loop.play();
  }

  /**
   * Moves the clock forward by some milliseconds, for a headless stage or a frame loop of your own.
   */
  advance(elapsed: number): void {
    const core = this._core;
    core.loop.advance(number(elapsed, 'advance'));
    core.loop.wake();
    core.flush();
  }

  /** Seeks to `time`, if it is given, and draws now. */
  render(time?: number): void {
    if (time !== undefined) {
      this.seek(time);
      if (this.destroyed) return; // by a listener
    }
    this.#rendersByHand = true;
    this.#surface.draw();
  }

  /**
   * Draws the current frame and returns its pixels. Once you have called `render` yourself, it
   * returns the last frame drawn instead.
   */
  pixels(): types.Frame {
    return this.#surface.pixels(!this.#rendersByHand);
  }

  /** The current frame as a PNG. The default ratio is that of its canvas, or else 1. */
  snapshot({ pixelRatio }: { pixelRatio?: number } = {}): Promise<Blob> {
    return snapshot(this, pixelRatio);
  }

  /** Moves the camera so that some items fill the stage, and keeps them in sight on the way. */
  flyTo(goal: Items | Selection | Layer, options: types.FlightOptions = {}): Track {
    return flyTo(this, goal, options);
  }

  /**
   * The topmost item that is drawn at a point. If there is none, the nearest item within `radius`,
   * or null.
   */
  pick(x: number, y: number, radius = this.pickRadius): Items | null {
    const core = this._core;
    const out = core.run((c) =>
      c.spg_stage_pick_near(core.stage, core.putPoint(x, y), number(radius, 'radius'), core.out),
    );
    return core.getInt(out + C.items_count) ? this.#readItem(out) : null;
  }

  /** Every drawn item whose centre lies in a rectangle, from back to front. */
  pickRect(left: number, top: number, right: number, bottom: number): Items[] {
    const core = this._core;
    const pick = (capacity: number): Items[] =>
      core.scope((c) => {
        const rect = core.struct();
        const items = core.take(capacity * C.sizeof_items);
        core.setDouble(rect + C.rect_left, number(left, 'left'));
        core.setDouble(rect + C.rect_top, number(top, 'top'));
        core.setDouble(rect + C.rect_right, number(right, 'right'));
        core.setDouble(rect + C.rect_bottom, number(bottom, 'bottom'));
        core.check(c.spg_stage_pick_rect(core.stage, rect, items, capacity, core.out));
        const length = core.getInt(core.out);
        if (length > capacity) return pick(length);
        return Array.from({ length }, (_, i) => this.#readItem(items + i * C.sizeof_items));
      });
    return pick(2048);
  }

  /** Where on the stage an event of its canvas happened, under CSS transforms and borders too. */
  locate(event: MouseEvent): types.Point {
    return locate(event);
  }

  /** For a headless stage or an OffscreenCanvas. On a page, size the canvas with CSS instead. */
  resize(width: number, height: number, pixelRatio?: number): void {
    if (this.#surface.followsPage) fail('resize: on a page, size the canvas with CSS instead');
    this.#surface.resize(number(width, 'width'), number(height, 'height'), pixelRatio);
  }

  /** A camera of your own, applied after the stage's: `[a, b, c, d, e, f]` as in CSS `matrix()`. */
  setTransform(matrix: ArrayLike<number> | null): void {
    const core = this._core;
    if (matrix && matrix.length !== 6) fail('setTransform: expected six numbers');
    core.edit((c) => c.spg_stage_set_transform(core.stage, matrix ? core.doubles(matrix) : 0));
  }

  /** A CSS colour, packed as by `packColor`; null if the text is not a colour. */
  parseColor(text: string): number | null {
    const core = this._core;
    return core.scope((c) => c.spg_color_parse(core.text(text), core.out))
      ? core.getInt(core.out)
      : null;
  }

  /** The CSS colour a fraction of the way between two others, as a track would show it. */
  mixColors(from: string, to: string, fraction: number): string {
    const parse = (text: string): number => this.parseColor(text) ?? fail(`"${text}" is no colour`);
    return formatColor(this._core.c.spg_color_mix(parse(from), parse(to), fraction));
  }

  /** Frees everything and leaves the canvas as it was found. Calling it again does nothing. */
  destroy(): void {
    if (this.destroyed) return;
    void this._core.c; // throws inside an ease
    this._silence();
    this.#surface.detach();
    this._core.destroy();
  }

  /** @internal */
  _showFrame(): void {
    try {
      this.#surface.draw();
    } catch (error) {
      if (!this._has('error')) throw error;
      return this._emit('error', error);
    }
    this._emit('frame', this.time);
  }

  #describe(member: number): number {
    return this._core.getDouble(this._core.describeStage() + member);
  }

  #find(what: string, name: string, find: (...pointers: Pointer[]) => void): Handle {
    const core = this._core;
    const handle = core.find(() => find(core.out, core.stage, core.text(name)));
    return handle ?? fail(`no ${what} is named "${name}"`);
  }

  #readItem(at: Pointer): Items {
    const core = this._core;
    return readItems(layerOf(core, core.getHandle(at + C.items_layer)), at);
  }

  // Repeats a call until the files that it asks for have come.
  async #withFiles(base: string | undefined, call: (c: Exports) => Status): Promise<void> {
    const core = this._core;
    const files = new Files(this.#readers, base, core.warn);
    for (;;) {
      if (this.destroyed) fail('the stage is destroyed', 'aborted');
      try {
        core.files = files;
        return void core.edit(call);
      } catch (error) {
        if (!files.pending.length) throw error;
      } finally {
        core.files = undefined;
      }
      await Promise.all(files.pending.splice(0));
    }
  }
}

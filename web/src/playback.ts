import type { Core, Handle } from './wasm/core.js';
import { Emitter } from './emitter.js';
import type { Status } from './wasm/exports.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import type { PlaybackEvents } from './types.js';
import type { Cell } from './variables.js';

const EVENT_NAMES: Record<number, keyof PlaybackEvents> = {
  [C.SPG_EVENT_START]: 'start',
  [C.SPG_EVENT_LOOP]: 'loop',
  [C.SPG_EVENT_FINISH]: 'finish',
  [C.SPG_EVENT_REMOVE]: 'remove',
};

const NO_CELLS: Cell[] = [];

/**
 * What tracks and compositions share. Neither runs any JavaScript per frame until it has a
 * listener.
 */
export abstract class Playback<
  Events extends PlaybackEvents = PlaybackEvents,
> extends Emitter<Events> {
  /** @internal */
  declare readonly _core: Core;
  /** @internal */
  declare _handle: Handle;
  /** @internal Its id among the core's watchers, or 0. */
  _watcher = 0;
  /** @internal */
  _finished?: Promise<boolean>;
  /** @internal The cells that cancelling it can change; unset for all. */
  _cells?: Cell[];
  #resolve?: (finished: boolean) => void;

  /** @internal */
  constructor(core: Core, handle: Handle) {
    super();
    this._core = core;
    this._handle = handle;
  }

  /** Resolves to true when it finishes, and to false if it is removed first. It never rejects. */
  get finished(): Promise<boolean> {
    if (this._finished) return this._finished;
    const promise = (this._finished = new Promise((resolve) => (this.#resolve = resolve)));
    if (!this._watch()) this._settle(this._isFreedAtFinish());
    return promise;
  }

  override on<Name extends keyof Events>(
    name: Name,
    listener: (value: Events[Name]) => void,
  ): () => void {
    if (Object.values<unknown>(EVENT_NAMES).includes(name)) this._watch();
    return super.on(name, listener);
  }

  /** Removes it. Nothing happens if it is gone already. */
  cancel(): void {
    if (!this._unlessGone((stage, handle) => this._cancel(stage, handle))) return;
    if (!this._watcher) this._finished ??= Promise.resolve(false);
    this._core.flush(this._cells);
  }

  /** @internal */
  abstract _cancel(stage: Pointer, handle: Pointer): Status;
  /** @internal */
  abstract _listen(stage: Pointer, handle: Pointer, listener: Pointer): Status;

  /** @internal Its handle, in scratch memory. */
  _put(): Pointer {
    return this._core.putHandle(this._handle);
  }

  /** @internal Whether its being gone, with no cancel, means that it finished. */
  _isFreedAtFinish(): boolean {
    return false;
  }

  /** @internal Makes a call on its handle; false if that is stale or the stage destroyed. */
  _unlessGone(call: (stage: Pointer, handle: Pointer) => Status): boolean {
    const core = this._core;
    if (core.destroyed) return false;
    core.loop._catchUp();
    const status = core.scope(() => call(core.stage, this._put()));
    if (status === C.SPG_ERROR_STALE) return false;
    core.check(status);
    core.loop.wake();
    return true;
  }

  /** @internal Starts listening; false if it is gone. */
  _watch(): boolean {
    return (
      !!this._watcher ||
      this._unlessGone((stage, handle) =>
        this._core.watch(this, (listener) => this._listen(stage, handle, listener)),
      )
    );
  }

  /** @internal */
  _hear(event: number): void {
    if (event === C.SPG_EVENT_REMOVE) {
      this._core.watchers.delete(this._watcher);
      this._watcher = 0;
      this._settle(false);
    }
    if (event === C.SPG_EVENT_FINISH) this._settle(true);
    this._emit(EVENT_NAMES[event]);
  }

  /** @internal */
  _settle(finished: boolean): void {
    this.#resolve?.(finished);
    this._finished ??= Promise.resolve(finished);
  }
}

/** A running animation: keyframes, a tween, a path or a formula. */
export class Track extends Playback {
  #transient: boolean;

  /** @internal */
  constructor(core: Core, handle: Handle, transient: boolean, cells = NO_CELLS) {
    super(core, handle);
    this.#transient = transient;
    this._cells = cells;
    if (cells.length) this._watch();
  }

  /**
   * Changes constants in its `let`, without compiling a shader. Nothing happens if the track is
   * gone.
   */
  set(constants: Readonly<Record<string, number | boolean>>): this {
    const core = this._core;
    this._unlessGone((stage, handle) =>
      core.c.spg_scene_set_track(stage, core.host, handle, core.encode(constants)),
    );
    core.variables.copyOut(this._cells);
    return this;
  }

  /** Lets each item finish its current cycle, and starts no more. */
  stop(): void {
    this._unlessGone((stage, handle) => this._core.c.spg_track_stop(stage, handle));
  }

  /** @internal */
  _cancel(stage: Pointer, handle: Pointer): Status {
    return this._core.c.spg_track_cancel(stage, handle);
  }

  /** @internal */
  _listen(stage: Pointer, handle: Pointer, listener: Pointer): Status {
    return this._core.c.spg_track_listen(stage, handle, listener);
  }

  /** @internal */
  override _isFreedAtFinish(): boolean {
    return this.#transient;
  }

  /** @internal */
  override _hear(event: number): void {
    if (event === C.SPG_EVENT_REMOVE) this._core.variables.release(this._cells!);
    super._hear(event);
  }
}

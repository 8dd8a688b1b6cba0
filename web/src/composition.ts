import { fail, number } from './error.js';
import type { Exports, Status } from './wasm/exports.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import { Playback, Track } from './playback.js';
import type * as scene from './scene-types.js';
import { putTarget, settable, Target } from './target.js';
import type { ObjectTrack, PlaybackEvents } from './types.js';

/**
 * A timeline, which groups tracks and other compositions under a clock of its own. Times are in
 * milliseconds.
 */
export class Composition<Events extends PlaybackEvents = PlaybackEvents> extends Playback<Events> {
  /** @internal Its tracks on objects. Unset if it may hold other compositions. */
  _objectTracks?: Set<Track>;
  // Of one that `compose` made.
  #parent?: Composition;
  #labels = new Map<string, number>();
  #suspended?: Uint8Array;

  /** Starts a track on items, a layer, the camera, the pointer, or the numbers of any object. */
  animate<T extends object>(
    target: T,
    track: T extends Target<never> ? scene.Track : ObjectTrack<T>,
  ): Track {
    const core = this._core;
    core.loop._catchUp();
    if (!(target instanceof Target)) return this.#animateObject(target, track);
    if (target._core !== core) fail('animate: the target belongs to another stage');
    const given = track as scene.Track | undefined;
    const to = settable(given?.to);
    const handle = core.getHandle(
      this.#animate(target, to === given?.to ? given : { ...given, to }),
    );
    return new Track(core, handle, given?.transient === true);
  }

  /** Makes a composition inside this one. */
  compose(composition?: scene.Composition): Composition {
    const core = this._core;
    this.#suspendSpent();
    this.#edit((c, handle) =>
      c.spg_scene_compose(core.stage, core.host, handle, core.encode(composition), core.out),
    );
    core.loop._unsettled = true;
    const made = core.objectOf(core.compositions, Composition, core.getHandle(core.out));
    made.#parent = this as unknown as Composition;
    for (const [name, time] of Object.entries(composition?.labels ?? {})) {
      if (time !== null) made.#labels.set(name, made.label(name));
    }
    this._objectTracks = undefined;
    if (!composition?.children) made._objectTracks = new Set();
    return made;
  }

  /** Starts its clock. */
  play(): void {
    this.#edit((c, handle) => c.spg_composition_play(this._core.stage, handle));
  }

  /** Stops its clock. */
  pause(): void {
    this.#edit((c, handle) => c.spg_composition_pause(this._core.stage, handle));
  }

  /**
   * Changes direction and plays. If the clock is past the end, it starts from the end. Playing
   * backwards stops at 0.
   */
  reverse(): void {
    this.#edit((c, handle) => c.spg_composition_reverse(this._core.stage, handle));
  }

  /** Jumps to a label, or to a time counted from the start of the first cycle. */
  seek(time: number | string): void {
    const core = this._core;
    const to = typeof time === 'string' ? this.label(time) : number(time, 'seek');
    const cells = this._objectTracks && [...this._objectTracks].flatMap((track) => track._cells!);
    core.variables.copyIn(cells);
    this.#edit((c, handle) => c.spg_composition_seek(core.stage, handle, to));
    // A time that is asked for outranks the still that reduced motion would jump to.
    if (!this._handle.generation) core.loop._unsettled = false;
    core.flush(cells);
  }

  /**
   * Pauses it and seeks it on every frame to the time that `clock` gives. Pass null to stop that.
   */
  drive(clock: (() => number) | null): void {
    const { drivers } = this._core.loop;
    drivers.delete(this);
    if (!clock) return;
    this.pause();
    this._watch();
    drivers.set(this, () => {
      const time = clock();
      if (time !== this.time) this.seek(time);
    });
  }

  /** The time of a label. */
  label(name: string): number {
    const core = this._core;
    const find = (c: Exports): Status =>
      c.spg_composition_find_label(core.stage, this._put(), core.text(name), core.out);
    return core.getDouble(core.run(find));
  }

  /** Names a time, for `seek` and for a child's `start`. */
  setLabel(name: string, time: number): void {
    const core = this._core;
    core.run((c) => {
      const label = core.struct();
      core.setInt(label + C.label_name, core.text(name));
      core.setDouble(label + C.label_time, number(time, name));
      return c.spg_composition_set_label(core.stage, this._put(), label);
    });
    this.#labels.set(name, time);
  }

  /** The time on its clock. Setting it seeks. */
  get time(): number {
    return this._core.getDouble(this.#describe() + C.composition_info_time);
  }

  set time(time: number) {
    this.seek(time);
  }

  /** How fast its clock runs; negative is backwards. Setting it causes no jump. */
  get speed(): number {
    return this._core.getDouble(this.#describe() + C.composition_info_speed);
  }

  set speed(speed: number) {
    number(speed, 'speed');
    this.#edit((c, handle) => c.spg_composition_set_speed(this._core.stage, handle, speed));
  }

  /** The length of one cycle. */
  get duration(): number {
    return this._core.getDouble(this.#describe() + C.composition_info_duration);
  }

  /** Whether it is paused. */
  get paused(): boolean {
    const info = this.#describe();
    return !!this._core.u8[info + C.composition_info_paused];
  }

  /** Whether it never finishes, since it or something in it loops for ever. */
  get endless(): boolean {
    const info = this.#describe();
    return !!this._core.u8[info + C.composition_info_endless];
  }

  /**
   * Resolves to true when it finishes, or to false if it is removed first. Each time that it plays
   * again, this is a new promise.
   */
  override get finished(): Promise<boolean> {
    if (!this._finished && this._watch()) {
      const info = this.#describe();
      if (this._core.u8[info + C.composition_info_finished]) return Promise.resolve(true);
    }
    return super.finished;
  }

  /** @internal */
  override _settle(finished: boolean): void {
    super._settle(finished);
    if (finished) this._finished = undefined;
  }

  /** @internal */
  _cancel(stage: Pointer, handle: Pointer): Status {
    return this._core.c.spg_composition_cancel(stage, handle);
  }

  /** @internal */
  _listen(stage: Pointer, handle: Pointer, listener: Pointer): Status {
    return this._core.c.spg_composition_listen(stage, handle, listener);
  }

  /** @internal */
  override _hear(event: number): void {
    if (event === C.SPG_EVENT_REMOVE) this.drive(null);
    super._hear(event);
  }

  /** @internal A suspended composition goes back into the stage as soon as it is used. */
  override _put(): Pointer {
    const core = this._core;
    const state = this.#suspended;
    if (state) {
      const [parent, copy, handle] = [this.#parent!._put(), core.take(state.length), core.struct()];
      core.u8.set(state, copy);
      const status = core.c.spg_composition_resume(core.stage, parent, copy, handle);
      if (status === C.SPG_ERROR_STALE) {
        this._watcher = 0;
      } else {
        core.check(status);
        this.#suspended = undefined;
        this._handle = core.getHandle(handle);
        core.compositions[this._handle.index] = this as unknown as Composition;
        if (this._watcher) core.watchers.set(this._watcher, this);
        this.#labels.forEach((time, name) => this.setLabel(name, time));
      }
    }
    return super._put();
  }

  /** @internal */
  override _watch(): boolean {
    if (this.#suspended && !this._core.destroyed) this._core.scope(() => this._put());
    return super._watch();
  }

  // Programs drop their compositions without cancelling them. So one that has finished and has
  // nothing left in it leaves the stage and lives on in this object alone, for as long as that does.
  #suspend(): boolean {
    const core = this._core;
    if (!this.#parent || this._finished || this._has('remove') || core.loop.drivers.has(this)) {
      return false;
    }
    this.#suspended = core.scope((c) => {
      const state = core.take(C.sizeof_suspended);
      const spent = c.spg_composition_suspend(core.stage, super._put(), state);
      return spent ? core.u8.slice(state, state + C.sizeof_suspended) : undefined;
    });
    if (this.#suspended) core.watchers.delete(this._watcher);
    return !!this.#suspended;
  }

  // Looks at all of them once half as many have been made, and again while parents come free.
  #suspendSpent(): void {
    const core = this._core;
    const all = core.compositions;
    if (++core.composed < all.length / 2 + 8) return;
    core.composed = 0;
    for (let found = true; found;) {
      found = false;
      for (let index = 0; index < all.length; index++) {
        const composition = all[index];
        if (composition && composition.#suspend()) {
          all[index] = undefined;
          found = true;
        }
      }
    }
  }

  #describe(): Pointer {
    const core = this._core;
    core.loop._catchUp();
    return core.run((c) => c.spg_composition_describe(core.stage, this._put(), core.out));
  }

  #edit(call: (c: Exports, handle: Pointer) => Status): void {
    const core = this._core;
    core.loop._catchUp();
    core.edit((c) => call(c, this._put()));
  }

  #animate(target: Target<never> | null, track: unknown): Pointer {
    const core = this._core;
    core.loop._unsettled = true;
    return core.edit((c) => {
      const at = target?._put() ?? putTarget(core, C.SPG_TARGET_VARIABLES);
      const tree = core.encode(track);
      return c.spg_scene_animate(core.stage, core.host, this._put(), at, tree, core.out);
    });
  }

  #animateObject(object: object, track: unknown): Track {
    const core = this._core;
    if (Object(object) !== object) fail(`animate: expected a target, not ${typeof object}`);
    if (Array.isArray(object) && object[0] instanceof Target) {
      fail('animate: expected one target, not a list; animate each, or add the items in one call');
    }
    const cells = core.variables.collect(object, () => this.#animate(null, track));
    const made = new Track(core, core.getHandle(core.out), false, cells);
    const { delay, start } = track as scene.Track;
    if (delay || start !== undefined || this._handle.generation) core.variables.expectWrites(cells);
    if (this._objectTracks?.add(made)) made.on('remove', () => this._objectTracks?.delete(made));
    core.variables.copyOut(cells);
    return made;
  }
}

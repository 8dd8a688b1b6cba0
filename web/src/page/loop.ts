// Ties a stage's clock to real time, and asks for frames only while there is something to show.
import type { Core } from '../wasm/core.js';
import { attempt } from '../error.js';
import * as C from '../generated/layout.js';

// Between frames this close together, the clock keeps the last frame's time, as a page's does.
const TWO_FRAMES = 34;
// Frame times jitter by about this much.
const SLACK = 3;
// Out of sight, listeners and animated objects are served this often, with nothing drawn.
const UNSEEN_INTERVAL = 250;

export class Loop {
  /** Whether it asks for frames at all. A headless stage's does not. */
  attached = false;
  /** Whether real time moves the clock. */
  playing = false;
  /** For reduced motion: the clock stands, but jumps ahead whenever `_unsettled` is set. */
  still = false;
  _unsettled = true;
  visible = true;
  /** Whether the picture on the canvas is out of date. */
  dirty = true;
  /** For each composition that follows an outside clock, what reads that clock. */
  readonly drivers = new Map<object, () => void>();

  #core: Core;
  #draw: () => void;
  #now = performance.now();
  #caughtUp = false;
  #idle = 0;
  #woken = false;
  #interval = 0;
  #due = 0;
  #frame = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(core: Core, draw: () => void) {
    this.#core = core;
    this.#draw = draw;
  }

  /** The user's own wish to play outranks the one for reduced motion. */
  play(): void {
    this.playing = true;
    this.still = false;
  }

  /** Sets the clock off from now. */
  begin(playing: boolean, maxFps = Infinity): void {
    this.#now = performance.now();
    this.playing = playing;
    this.#interval = 1000 / maxFps;
  }

  /** After an edit. */
  wake(): void {
    this.dirty = true;
    if (this.#woken) return;
    this.#woken = true;
    this.#schedule(0);
  }

  /** After a change to `attached`, `still` or `visible`. */
  restart(): void {
    this.#woken = false;
    this.wake();
  }

  /** Brings the clock up to the present if it has been asleep. It then stands for this task. */
  _catchUp(): void {
    if (this.#caughtUp || !this.attached) return;
    this.#hold();
    const now = performance.now();
    if (!this.#frame || this.#idle > 0 || now - this.#now > TWO_FRAMES) this.#advanceTo(now);
  }

  advance(elapsed: number): void {
    const core = this.#core;
    core.variables.copyIn();
    core.check(core.c.spg_stage_advance(core.stage, elapsed));
    core.advanced = true;
    if (elapsed && elapsed >= this.#idle) this.dirty = true;
    this.#idle -= elapsed;
  }

  #hold(): void {
    this.#caughtUp = true;
    queueMicrotask(() => (this.#caughtUp = false));
  }

  #advanceTo(now: number): void {
    const elapsed = Math.max(0, now - this.#now);
    this.#now += elapsed;
    this.advance(this.playing && !this.still ? elapsed : 0);
  }

  // The still is where every finite track has ended and each endless one has run a cycle.
  #settle(): void {
    const core = this.#core;
    const duration = (): number => core.getDouble(core.describeStage() + C.stage_info_duration);
    const given = duration();
    core.c.spg_stage_set_duration(core.stage, 0);
    const natural = duration();
    if (given !== natural) core.c.spg_stage_set_duration(core.stage, given);
    this._unsettled = false;
    this.advance(Math.max(0, natural - core.getDouble(core.describeStage() + C.stage_info_time)));
  }

  #tick(now: number): void {
    const core = this.#core;
    const edited = this.#woken;
    this.#frame = 0;
    this.#woken = true; // so that listeners' edits schedule nothing
    try {
      this.#hold();
      this.#advanceTo(now);
      if (this.playing && this.still && this._unsettled) this.#settle();
      this.drivers.forEach((drive) => attempt(drive));
      core.flush();
      if (this.dirty && this.visible && this.attached) {
        const interval = this.#interval;
        this.#due = (now - this.#due > interval ? now : this.#due) + interval;
        this.#draw();
      }
    } finally {
      this.#woken = false;
    }
    if (!this.attached) return;
    const moving = this.playing && !this.still;
    this.#idle = moving ? core.c.spg_stage_idle_time(core.stage) : Infinity;
    // One more frame follows an edit: the user's own frame callback may run just before this one,
    // and would otherwise be drawn on only every second frame.
    const busy = edited || this.drivers.size || (this.dirty && this.visible);
    if (this.visible || core.watchers.size) this.#schedule(busy ? 0 : this.#idle);
  }

  #schedule(wait: number): void {
    clearTimeout(this.#timer);
    if (this.#frame && !(this.attached && this.visible)) {
      cancelAnimationFrame(this.#frame);
      this.#frame = 0;
    }
    if (!this.attached || this.#frame || wait === Infinity) return;
    const later = (action: () => void, delay: number): void => {
      this.#timer = setTimeout(action, Math.min(delay, 1e9));
    };
    if (!this.visible) {
      return later(() => this.#tick(performance.now()), Math.max(wait, UNSEEN_INTERVAL));
    }
    wait = Math.max(wait, this.#due - performance.now());
    if (wait > TWO_FRAMES) return later(() => this.#schedule(0), wait - TWO_FRAMES / 2);
    this.#frame = requestAnimationFrame((now) => {
      this.#frame = 0;
      if (now < this.#due - SLACK) this.#schedule(0);
      else this.#tick(now);
    });
  }
}

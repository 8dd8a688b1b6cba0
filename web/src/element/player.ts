// Plays a stage as a video plays, and keeps the controls in step with it.
import type { Stage } from '../spangle.js';
import type { Look } from './look.js';

// What each key on the scrub bar moves by, in milliseconds.
const STEPS: Record<string, number> = {
  ArrowLeft: -100,
  ArrowDown: -100,
  ArrowRight: 100,
  ArrowUp: 100,
  PageDown: -1000,
  PageUp: 1000,
};

const seconds = (time: number): string => (time / 1000).toFixed(1);

// A scene that begins or ends empty names a time that is worth showing with a label.
function stillOf(stage: Stage): number | undefined {
  try {
    return stage.label('still');
  } catch {
    return undefined; // it has no such label
  }
}

/** Where a player is, for another to carry on from. */
export interface Position {
  time: number;
  paused: boolean;
}

export class Player {
  #stage: Stage;
  #look: Look;
  // Where the scene came to rest, if it has an end and has reached it.
  #end = Infinity;
  // Whether the stage is paused only to hold it there.
  #cutShort = false;
  // The time of the still that it shows until it is first played.
  #still?: number;

  constructor(stage: Stage, look: Look, loops: () => boolean, signal: AbortSignal) {
    this.#stage = stage;
    this.#look = look;
    const { button, scrub } = look;
    const scrubTo = (time: number): void => {
      this.pause();
      stage.seek(Math.min(Math.max(time, 0), stage.duration));
      this.show();
    };
    const step = (event: KeyboardEvent): void => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      scrubTo(scrub.valueAsNumber + STEPS[event.key]);
    };
    const toggle = (): void => (this.paused ? this.play() : this.pause());
    button.addEventListener('click', toggle, { signal });
    scrub.addEventListener('input', () => scrubTo(scrub.valueAsNumber), { signal });
    scrub.addEventListener('keydown', step, { signal });
    const finish = (): void => {
      if (loops() && !stage.paused && stage.duration > 0) return stage.seek(0);
      this.#end = Math.min(stage.time, stage.duration);
      this.show();
    };
    stage.on('finish', finish);
    stage.on('frame', () => {
      // A finite scene ends at its `duration`, even if some of its tracks would go on.
      if (!this.paused && !stage.endless && stage.time > stage.duration) {
        stage.seek(stage.duration);
        finish();
        if ((this.#cutShort = this.#ended)) stage.pause();
      }
      this.show();
    });
  }

  get paused(): boolean {
    return this.#stage.paused || this.#ended;
  }

  get position(): Position {
    return { time: this.#stage.time, paused: this.#stage.paused };
  }

  get #ended(): boolean {
    return this.#stage.time >= this.#end;
  }

  play(): void {
    if (this.#ended || this.#stage.time === this.#still) this.#stage.seek(0);
    this.#still = undefined;
    this.#stage.play();
    this.show();
  }

  pause(): void {
    this.#cutShort = false;
    this.#stage.pause();
    this.show();
  }

  /** After a load. One that stands shows the scene's still, unless it is to carry on `from` a place. */
  reset(from?: Position): void {
    const stage = this.#stage;
    if (this.#cutShort) stage.play();
    this.#cutShort = false;
    this.#end = Infinity;
    this.#still = undefined;
    if (from && from.paused !== stage.paused) stage[from.paused ? 'pause' : 'play']();
    if (!from && stage.paused) this.#still = stillOf(stage);
    const time = from?.time ?? this.#still;
    if (time !== undefined) stage.seek(time);
    this.show();
  }

  show(): void {
    const { controls, button, scrub, clock } = this.#look;
    if (controls.hidden) return;
    const { time, duration } = this.#stage;
    // An endless scene goes round the bar.
    const shown = this.#ended || time === duration ? duration : time % duration || 0;
    button.setAttribute('aria-label', this.paused ? 'Play' : 'Pause');
    scrub.max = `${duration}`;
    scrub.valueAsNumber = shown;
    const text = `${seconds(shown)} / ${seconds(duration)} s`;
    if (clock.textContent === text) return;
    clock.textContent = text;
    scrub.setAttribute('aria-valuetext', `${seconds(shown)} of ${seconds(duration)} seconds`);
  }
}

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

// Reduced motion shows a scene's end. One that ends empty names a better time with a label.
function stillOf(stage: Stage): number | undefined {
  try {
    return matchMedia('(prefers-reduced-motion)').matches ? stage.label('still') : undefined;
  } catch {
    return undefined; // it has no such label
  }
}

export class Player {
  #stage: Stage;
  #look: Look;
  // Where the scene came to rest, if it has an end and has reached it.
  #end = Infinity;
  // What to show in place of the end, until the user takes control.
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
    stage.on('frame', () => this.show());
    stage.on('finish', () => {
      const still = this.#still;
      this.#still = undefined;
      if (still !== undefined && stage.paused) return stage.seek(still);
      if (loops() && !stage.paused && stage.duration > 0) return stage.seek(0);
      this.#end = Math.min(stage.time, stage.duration);
      this.show();
    });
  }

  get paused(): boolean {
    return this.#stage.paused || this.#ended;
  }

  get #ended(): boolean {
    return this.#stage.time >= this.#end;
  }

  play(): void {
    if (this.#ended) this.#stage.seek(0);
    this.#stage.play();
    this.show();
  }

  pause(): void {
    this.#still = undefined;
    this.#stage.pause();
    this.show();
  }

  /** After a load. */
  reset(): void {
    this.#end = Infinity;
    this.#still = stillOf(this.#stage);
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

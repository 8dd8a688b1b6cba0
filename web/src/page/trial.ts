// What `auto` asks of GL: that it draws what the CPU would, and is not slower. A driver's name does
// not tell, so it looks at a few of the stage's own frames.
import type { Core } from '../wasm/core.js';
import { CpuRenderer } from './cpu-renderer.js';
import { fail } from '../error.js';
import * as C from '../generated/layout.js';

const TIMED_FRAMES = 4; // of which the fastest counts, since the first ones warm a driver up
const MOST_COMPARISONS = 12; // of frames that turn out to show too little to judge by
const QUICK = 4; // milliseconds, under which a frame is not worth moving
const BYTES_A_MILLISECOND = 3e6; // of a stage, more than which no CPU draws
const STARK = 48; // a difference between two colours that rounding never makes

// Whether the page's GL has drawn a picture as the CPU did.
let trusted = false;

export class Trial {
  #core: Core;
  #context: WebGL2RenderingContext;
  #bytes = 0; // of the stage, when the timing began
  #seenBytes = 0; // in the last frame
  #edited = false;
  #comparisonsLeft = MOST_COMPARISONS;
  #framesLeft = 0;
  #began = 0;
  #fastest = 0;

  constructor(core: Core, context: WebGL2RenderingContext) {
    this.#core = core;
    this.#context = context;
  }

  /** Before a frame. A stage that has grown by half is tried again. */
  begin(): void {
    const core = this.#core;
    const bytes = core.getInt(core.describeStage() + C.stage_info_bytes_held);
    this.#edited ||= bytes !== this.#seenBytes;
    this.#seenBytes = bytes;
    if (bytes > this.#bytes * 1.5) {
      this.#bytes = bytes;
      this.#framesLeft = TIMED_FRAMES;
      this.#fastest = Infinity;
    }
    this.#began = performance.now();
  }

  /** After GL has drawn it: whether the CPU is faster. It throws if the picture is wrong. */
  fails(width: number, height: number): boolean {
    const leastOnCpu = this.#bytes / BYTES_A_MILLISECOND;
    const fresh = this.#edited || this.#framesLeft > 0;
    const compares = !trusted && fresh && leastOnCpu < 10 && this.#comparisonsLeft-- > 0;
    this.#edited = false;
    let time = 0;
    if (this.#framesLeft) {
      // The second wait is what waiting costs by itself.
      const [drawn, idle] = [this.#wait(), this.#wait()];
      this.#fastest = Math.min(this.#fastest, 2 * drawn - idle - this.#began);
      if (!--this.#framesLeft) time = this.#fastest;
    }
    const races = time > Math.max(QUICK, leastOnCpu);
    if (!compares && !races) return false;
    const cpu = new CpuRenderer(this.#core);
    const paint = (): number => {
      const began = performance.now();
      cpu.paint(width, height);
      return performance.now() - began;
    };
    try {
      const first = paint();
      if (compares) this.#compare(cpu.view(), width, height);
      // The first frame is slow while the code is compiled. Showing a frame costs the CPU more too.
      return races && first < 10 * time && Math.min(paint(), paint()) * 1.5 < time;
    } finally {
      cpu.destroy();
    }
  }

  #wait(): number {
    this.#read(1, 1);
    return performance.now();
  }

  #read(width: number, height: number): Uint8Array {
    const gl = this.#context;
    const pixels = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  // Detail is what stands out from the first pixel. Some of it may differ, at edges and in piles.
  #compare(wanted: Uint8ClampedArray, width: number, height: number): void {
    const got = this.#read(width, height);
    const step = Math.ceil(Math.sqrt(width * height) / 256);
    let detail = 0;
    let wrong = 0;
    for (let y = 0; y < height; y += step) {
      for (let x = 0; x < width; x += step) {
        const at = (y * width + x) * 4;
        const flipped = ((height - 1 - y) * width + x) * 4;
        for (let channel = 0; channel < 4; channel++) {
          const value = (wanted[at + channel] * (channel < 3 ? wanted[at + 3] : 255)) / 255;
          detail += +(Math.abs(wanted[at + channel] - wanted[channel]) > STARK);
          wrong += +(Math.abs(got[flipped + channel] - value) > STARK);
        }
      }
    }
    if (wrong > 4 + detail / 10) fail('GL drew a frame wrongly', 'gl');
    trusted = detail > 16;
  }
}

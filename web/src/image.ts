import type { Core, Handle } from './wasm/core.js';
import { fail, whole } from './error.js';
import * as C from './generated/layout.js';
import type { Pointer } from './wasm/heap.js';
import type { Samples, Size } from './types.js';

/** A picture or an atlas that a stage holds. A frame is given by its index or its name. */
export class StageImage {
  #core: Core;
  #handle: Handle;

  /** @internal */
  constructor(core: Core, handle: Handle) {
    this.#core = core;
    this.#handle = handle;
  }

  /** The names of its frames, in order. A frame with no name has an empty one. */
  get frames(): string[] {
    return this.#names(this.#core.c.spg_image_frame_name);
  }

  /** The names that a track's `animation` can give. */
  get animations(): string[] {
    return this.#names(this.#core.c.spg_image_animation_name);
  }

  /** The natural size of a frame, untrimmed. */
  size(frame: number | string = 0): Size {
    const core = this.#core;
    const index = this.#index(frame);
    const out = core.run((c) => c.spg_image_view_frame(core.stage, this.#put(), index, core.out));
    return {
      width: core.getDouble(out + C.frame_view_width),
      height: core.getDouble(out + C.frame_view_height),
    };
  }

  /**
   * Spreads `count` points evenly over the opaque pixels of a frame, measured from its top left.
   * Default: one for each such pixel. Take the same count from two frames to morph one into the
   * other.
   */
  sample(count = 0, frame: number | string = 0): Samples {
    const core = this.#core;
    const index = this.#index(frame);
    if (count !== count >>> 0) fail(`sample: count ${count} is not a whole number from 0`);
    return core.scope((c) => {
      const samples = core.struct();
      const sample = (): void =>
        core.check(c.spg_image_sample(core.stage, this.#put(), index, samples));
      if (!count) {
        sample();
        count = core.getInt(samples + C.samples_count);
      }
      core.setInt(samples + C.samples_count, count);
      const [x, y, colors] = [C.samples_x, C.samples_y, C.samples_colors].map((member) => {
        const array = core.take(count * 4);
        core.setInt(samples + member, array);
        return array >> 2;
      });
      sample();
      return {
        x: core.f32.slice(x, x + count),
        y: core.f32.slice(y, y + count),
        color: { packed: core.u32.slice(colors, colors + count) },
      };
    });
  }

  /**
   * Frees it. This is an error while a layer or the background uses it. Removing it twice does
   * nothing.
   */
  remove(): void {
    const core = this.#core;
    const status = core.scope((c) => c.spg_image_remove(core.stage, this.#put()));
    if (status !== C.SPG_ERROR_STALE) core.check(status);
  }

  #put(): Pointer {
    return this.#core.putHandle(this.#handle);
  }

  #index(frame: number | string): number {
    const index = typeof frame === 'string' ? this.frames.indexOf(frame) : whole(frame, 'frame');
    return index < 0 ? fail(`the image has no frame "${frame}"`) : index;
  }

  #names(nameAt: (stage: Pointer, image: Pointer, index: number) => Pointer): string[] {
    const core = this.#core;
    const names: string[] = [];
    for (;;) {
      const name = core.scope(() => nameAt(core.stage, this.#put(), names.length));
      if (!name) return names;
      names.push(core.getText(name));
    }
  }
}

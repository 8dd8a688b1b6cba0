// The GL renderer, and how its frames reach a canvas. The CPU stands in for it while a shader is
// being compiled, and under `auto` for good once GL has failed, drawn wrongly or been slower.
import type { Core } from '../wasm/core.js';
import { CpuRenderer, type Context2D } from './cpu-renderer.js';
import { messageOf } from '../error.js';
import { readPixels } from '../pixels.js';
import * as C from '../generated/layout.js';
import type { Pointer } from '../wasm/heap.js';
import type { Renderer } from './renderers.js';
import { Trial } from './trial.js';
import type { Frame, StageOptions } from '../types.js';

// A browser tells that a shader is ready only between tasks. A task that has drawn on the CPU for
// this many milliseconds is better off waiting for it.
const PATIENCE = 250;

export class GlRenderer implements Renderer {
  backend: Renderer['backend'] = 'gl';
  _holdsFrame = false;
  #core: Core;
  #context: WebGL2RenderingContext;
  #copy: Context2D | null;
  #minimumLimits: boolean;
  #gl: Pointer = 0;
  #standIn?: CpuRenderer; // for as long as the last frame is its own
  #stoodIn = 0; // milliseconds, in this task
  #trial?: Trial;

  /** With `copy`, the context is the shared one, and frames are copied from it to there. */
  constructor(
    core: Core,
    context: WebGL2RenderingContext,
    copy: Context2D | null,
    options: StageOptions,
  ) {
    this.#core = core;
    core.gl.use((this.#context = context));
    this.#copy = copy;
    this.#minimumLimits = !!options.minimumLimits;
    if (options.backend !== 'gl') this.#trial = new Trial(core, context);
  }

  draw(width: number, height: number): void {
    if (this.backend === 'gl' && this.#context.isContextLost()) return;
    if (this.backend === 'gl' && this.#drawOrGiveUp(width, height)) {
      this.#standIn?.destroy();
      this.#standIn = undefined;
    } else {
      const began = performance.now();
      const cpu = (this.#standIn ??= new CpuRenderer(this.#core, this.#copy ?? this.#context));
      cpu._holdsFrame &&= this._holdsFrame;
      cpu.draw(width, height);
      if (!this.#stoodIn) setTimeout(() => (this.#stoodIn = 0));
      this.#stoodIn += performance.now() - began;
    }
    this._holdsFrame = true;
  }

  pixels(): Frame {
    return this.#standIn?.pixels() ?? readPixels((this.#copy ?? this.#context).canvas);
  }

  describe(): void {
    if (this.#gl) this.#core.c.spg_gl_stats(this.#core.out, this.#gl);
  }

  /** Frees what it has in the context. The next frame makes it again. */
  release(): void {
    if (this.#gl) this.#core.c.spg_gl_destroy(this.#gl);
    this.#gl = 0;
    this.#core.gl.objects.clear();
  }

  // Tells whether the canvas now shows GL's frame.
  #drawOrGiveUp(width: number, height: number): boolean {
    const context = this.#context;
    const { canvas } = context;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    // The browser gives less than was asked for where the GPU cannot do more.
    const across = Math.min(width, context.drawingBufferWidth);
    const down = Math.min(height, context.drawingBufferHeight);
    const trial = this.#trial;
    try {
      trial?.begin();
      if (!this.#render(across, down)) return false;
      if (trial?.fails(across, down)) return this.#giveUp();
    } catch (error) {
      if (context.isContextLost()) return true;
      if (!trial) throw error;
      this.#core.warn(`${messageOf(error)}; drawing on the CPU from now on`);
      return this.#giveUp();
    }
    const copy = this.#copy;
    if (copy) {
      const top = context.drawingBufferHeight - down;
      copy.clearRect(0, 0, width, height);
      copy.drawImage(canvas, 0, top, across, down, 0, 0, width, height);
    } else {
      // The browser clears it once it is shown. A promise costs a frame less than queueMicrotask.
      void Promise.resolve().then(() => (this._holdsFrame &&= !!this.#standIn));
    }
    return true;
  }

  // Tells whether it drew, which it does not while a shader is being compiled.
  #render(width: number, height: number): boolean {
    const core = this.#core;
    if (!this.#gl) {
      core.run((c) => {
        const desc = core.struct();
        core.u8[desc + C.gl_desc_minimum_limits] = +this.#minimumLimits;
        core.u8[desc + C.gl_desc_exclusive] = +!this.#copy;
        return c.spg_gl_create(core.stage, desc, core.out);
      });
      this.#gl = core.getInt(core.out);
    }
    const waits = this.#stoodIn > PATIENCE;
    core.run((c) => {
      const target = core.struct();
      core.setInt(target + C.gl_target_width, width);
      core.setInt(target + C.gl_target_height, height);
      return waits
        ? c.spg_gl_render(this.#gl, target)
        : c.spg_gl_try_render(this.#gl, target, core.out);
    });
    return waits || !!core.u8[core.out];
  }

  #giveUp(): false {
    this.backend = 'cpu';
    this._holdsFrame = false;
    this.release();
    return false;
  }
}

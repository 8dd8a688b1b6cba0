// The two renderers, and how each one's frames reach a canvas.
import {
  findDriver,
  hasRoomForContext,
  ownContext,
  shareContext,
  type Canvas,
} from './contexts.js';
import type { Core } from '../wasm/core.js';
import { fail } from '../error.js';
import { readPixels } from '../pixels.js';
import * as C from '../generated/layout.js';
import { forgetPrograms } from '../wasm/gl-bindings.js';
import type { Pointer } from '../wasm/heap.js';
import type { Frame, StageOptions } from '../types.js';

export interface Renderer {
  readonly backend: 'gl' | 'cpu';
  /** Whether `pixels` would give the last frame, or it must be drawn again first. */
  holdsFrame: boolean;
  /** Draws the present at a size in device pixels, which the canvas has already. */
  draw(width: number, height: number): void;
  pixels(): Frame;
  /** Leaves its spg_frame_stats in `out`, which is zeroed. */
  describe(): void;
}

type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export class CpuRenderer implements Renderer {
  readonly backend = 'cpu';
  holdsFrame = false;
  #core: Core;
  #context?: Context2D | WebGL2RenderingContext;
  #cpu: Pointer;
  #data: Pointer = 0;
  #width = 0;
  #height = 0;

  constructor(core: Core, context?: Context2D | WebGL2RenderingContext) {
    this.#core = core;
    this.#context = context;
    this.#cpu = core.getInt(core.run((c) => c.spg_cpu_create(core.stage, 0, core.out)));
  }

  draw(width: number, height: number): void {
    const core = this.#core;
    if (width !== this.#width || height !== this.#height) {
      core.c.free(this.#data);
      this.holdsFrame = false;
      this.#data = this.#width = 0;
      this.#data = core.allocate(width * height * 4);
      this.#width = width;
      this.#height = height;
    }
    core.run((c) => {
      const pixels = core.struct();
      core.setInt(pixels + C.pixels_data, this.#data);
      core.setInt(pixels + C.pixels_width, width);
      core.setInt(pixels + C.pixels_height, height);
      core.u8[pixels + C.pixels_retained] = +this.holdsFrame;
      return c.spg_cpu_render(this.#cpu, pixels);
    });
    this.holdsFrame = true;
    const context = this.#context;
    if (!context) return;
    const image = new ImageData(this.#view(), width, height);
    if ('putImageData' in context) this.#putRegions(context, image);
    else blit(context, image);
  }

  pixels(): Frame {
    return { width: this.#width, height: this.#height, data: this.#view().slice() };
  }

  describe(): void {
    this.#core.c.spg_cpu_stats(this.#core.out, this.#cpu);
  }

  #view(): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.#core.u8.buffer, this.#data, this.#width * this.#height * 4);
  }

  #putRegions(context: Context2D, image: ImageData): void {
    const core = this.#core;
    const get = (member: number): number => core.getInt(core.out + member);
    core.scope((c) => {
      const cursor = core.struct();
      while (c.spg_cpu_next_region(this.#cpu, cursor, core.out)) {
        context.putImageData(
          image,
          0,
          0,
          get(C.region_x),
          get(C.region_y),
          get(C.region_width),
          get(C.region_height),
        );
      }
    });
  }
}

// A canvas keeps its first kind of context, so after `gl` it can show the CPU's frames only thus.
function blit(gl: WebGL2RenderingContext, image: ImageData): void {
  const { width, height } = image;
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.blitFramebuffer(0, height, width, 0, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
}

class GlRenderer implements Renderer {
  readonly backend = 'gl';
  holdsFrame = false;
  #core: Core;
  #context: WebGL2RenderingContext;
  #copy: Context2D | null;
  #minimumLimits: boolean;
  #gl: Pointer = 0;

  /** With `copy`, the context is the shared one, and frames are copied from it to there. */
  constructor(
    core: Core,
    context: WebGL2RenderingContext,
    copy: Context2D | null,
    minimumLimits = false,
  ) {
    this.#core = core;
    core.gl.use((this.#context = context));
    this.#copy = copy;
    this.#minimumLimits = minimumLimits;
  }

  draw(width: number, height: number): void {
    const core = this.#core;
    const context = this.#context;
    const { canvas } = context;
    if (context.isContextLost()) return;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    // The browser gives less than was asked for where the GPU cannot do more.
    const drawnWidth = Math.min(width, context.drawingBufferWidth);
    const drawnHeight = Math.min(height, context.drawingBufferHeight);
    const status = core.scope((c) => {
      if (!this.#gl) {
        const desc = core.struct();
        core.u8[desc + C.gl_desc_minimum_limits] = +this.#minimumLimits;
        core.u8[desc + C.gl_desc_exclusive] = +!this.#copy;
        const created = c.spg_gl_create(core.stage, desc, core.out);
        if (created) return created;
        this.#gl = core.getInt(core.out);
      }
      const target = core.struct();
      core.setInt(target + C.gl_target_width, drawnWidth);
      core.setInt(target + C.gl_target_height, drawnHeight);
      return c.spg_gl_render(this.#gl, target);
    });
    if (status && !context.isContextLost()) core.check(status);
    const copy = this.#copy;
    if (copy) {
      const top = context.drawingBufferHeight - drawnHeight;
      copy.clearRect(0, 0, width, height);
      copy.drawImage(canvas, 0, top, drawnWidth, drawnHeight, 0, 0, width, height);
    } else if (!this.holdsFrame) {
      queueMicrotask(() => (this.holdsFrame = false)); // the browser clears it once it is shown
    }
    this.holdsFrame = true;
  }

  pixels(): Frame {
    return readPixels((this.#copy ?? this.#context).canvas);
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
}

let driver: string | undefined;

/** The renderer for a canvas, which it uses until `signal` aborts. */
export async function createRenderer(
  core: Core,
  canvas: Canvas,
  options: StageOptions,
  signal: AbortSignal,
): Promise<Renderer> {
  const { backend = 'auto' } = options;
  const name = backend === 'auto' ? (driver ??= findDriver()) : '';
  const wantsGl =
    backend === 'gl' || (!!name && !core.scope((c) => c.spg_gl_is_software(core.text(name))));
  let own = wantsGl && hasRoomForContext() ? await ownContext(canvas, signal) : null;
  const flat = own ? null : (canvas as OffscreenCanvas).getContext('2d');
  if (!flat)
    own ??= (await ownContext(canvas, signal)) ?? fail('the canvas has a context of another kind');
  const context = own ?? (wantsGl ? shareContext(signal) : null);
  if (backend === 'gl' && !context) fail('backend: WebGL2 is not available', 'gl');

  const gl = wantsGl && context && new GlRenderer(core, context, flat, options.minimumLimits);
  const renderer = gl || new CpuRenderer(core, flat ?? own!);
  const release = (): void => void (gl && gl.release());
  const lost = (event: Event): void => {
    event.preventDefault();
    forgetPrograms(context!);
    release();
  };
  const restored = (): void => {
    renderer.holdsFrame = false;
    core.loop.wake();
  };
  signal.addEventListener('abort', release);
  canvas.addEventListener('contextrestored', restored, { signal });
  context?.canvas.addEventListener('webglcontextlost', lost, { signal });
  context?.canvas.addEventListener('webglcontextrestored', restored, { signal });
  return renderer;
}

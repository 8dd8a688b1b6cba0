// The CPU renderer, and how its frames reach a canvas.
import type { Core } from '../wasm/core.js';
import * as C from '../generated/layout.js';
import type { Pointer } from '../wasm/heap.js';
import type { Renderer } from './renderers.js';
import type { Frame } from '../types.js';

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export class CpuRenderer implements Renderer {
  readonly backend = 'cpu';
  _holdsFrame = false;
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
    this.paint(width, height);
    const context = this.#context;
    if (!context) return;
    const image = new ImageData(this.view(), width, height);
    if ('putImageData' in context) this.#putRegions(context, image);
    else blit(context, image);
  }

  /** Draws in memory alone. */
  paint(width: number, height: number): void {
    const core = this.#core;
    if (width !== this.#width || height !== this.#height) {
      core.c.free(this.#data);
      this._holdsFrame = false;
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
      core.u8[pixels + C.pixels_retained] = +this._holdsFrame;
      return c.spg_cpu_render(this.#cpu, pixels);
    });
    this._holdsFrame = true;
  }

  pixels(): Frame {
    return { width: this.#width, height: this.#height, data: this.view().slice() };
  }

  describe(): void {
    this.#core.c.spg_cpu_stats(this.#core.out, this.#cpu);
  }

  destroy(): void {
    this.#core.c.spg_cpu_destroy(this.#cpu);
    this.#core.c.free(this.#data);
  }

  /** The last frame, until the next call into the core. */
  view(): Uint8ClampedArray<ArrayBuffer> {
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

// A canvas keeps its first kind of context, so after WebGL it can show the CPU's frames only thus.
// It leaves alone all that the GL renderer does not set in each frame.
function blit(gl: WebGL2RenderingContext, image: ImageData): void {
  const { width, height } = image;
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.activeTexture(gl.TEXTURE15);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.scissor(0, 0, width, height);
  const [across, down] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  gl.blitFramebuffer(0, height, width, 0, 0, 0, across, down, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
}

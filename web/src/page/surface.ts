// Where a stage's frames go: a canvas on a page, an OffscreenCanvas, or only memory.
import type { Canvas } from './contexts.js';
import type { Core } from '../wasm/core.js';
import { fail } from '../error.js';
import * as C from '../generated/layout.js';
import { followCanvas, followReducedMotion } from './visibility.js';
import { followPointer } from './pointer.js';
import { CpuRenderer } from './cpu-renderer.js';
import { createRenderer, type Renderer } from './renderers.js';
import type { Stage } from '../stage.js';
import type { Frame, StageOptions, Stats } from '../types.js';

export class Surface {
  canvas: Canvas | null = null;
  /** Whether the size wins over a scene's. */
  fixesSize = false;

  #core: Core;
  #stage?: Stage;
  #renderer?: Renderer;
  #attachment = new AbortController();
  #pixelRatio: number;
  // The size in device pixels where the page gives it; else `pixelRatio` does.
  #device?: [number, number];
  #drawTime = 0;

  constructor(core: Core, pixelRatio = 1) {
    this.#core = core;
    this.#pixelRatio = pixelRatio;
  }

  /** Whether the page's layout gives it its size. */
  get followsPage(): boolean {
    return !!this.#stage && !!this.canvas;
  }

  get backend(): Renderer['backend'] {
    return this.#renderer?.backend ?? 'cpu';
  }

  async attach(stage: Stage, canvas: Canvas, options: StageOptions): Promise<void> {
    const { loop } = this.#core;
    const { signal } = this.#attachment;
    const { width, height } = canvas;
    this.#renderer = await createRenderer(this.#core, canvas, options, signal);
    this.canvas = canvas;
    this.fixesSize = loop.attached = true;
    // Setting the size also clears the canvas, and frees its pixels.
    signal.addEventListener('abort', () => Object.assign(canvas, { width, height }));
    loop.restart();
    if (!('style' in canvas)) return;
    followCanvas(canvas, loop, options.pixelRatio, this.#follow.bind(this), signal);
    followPointer(stage, canvas, signal);
    if (options.reducedMotion !== 'ignore') followReducedMotion(loop, signal);
    this.#stage = stage;
  }

  /** Lets go of the canvas. The stage is headless afterwards. */
  detach(): void {
    const { loop } = this.#core;
    loop.attached = false;
    loop.restart();
    this.#attachment.abort();
    this.canvas = null;
    this.#renderer = undefined;
  }

  resize(width: number, height: number, pixelRatio = this.#pixelRatio): void {
    const core = this.#core;
    checkPixelRatio(pixelRatio);
    core.edit((c) => c.spg_stage_resize(core.stage, width, height));
    this.#pixelRatio = pixelRatio;
  }

  draw(): void {
    const core = this.#core;
    const began = performance.now();
    const { canvas } = this;
    const width = this.#side(0);
    const height = this.#side(1);
    if (Math.max(width, height) > C.SPG_MAX_OUTPUT_SIDE) {
      fail(
        `${width}x${height} is past the limit of ${C.SPG_MAX_OUTPUT_SIDE} pixels a side`,
        'limit',
      );
    }
    const renderer = (this.#renderer ??= new CpuRenderer(core));
    core.loop.dirty = false;
    if (canvas && (canvas.width !== width || canvas.height !== height)) {
      canvas.width = width;
      canvas.height = height;
      renderer._holdsFrame = false;
    }
    renderer.draw(width, height);
    this.#drawTime = performance.now() - began;
  }

  /** With `present`, a frame that is out of date is drawn again first. */
  pixels(present: boolean): Frame {
    if ((present && this.#core.loop.dirty) || !this.#renderer?._holdsFrame) this.draw();
    return this.#renderer!.pixels();
  }

  stats(): Stats {
    const core = this.#core;
    const get = (member: number): number => core.getInt(core.out + member);
    const inMemory = core.getInt(core.describeStage() + C.stage_info_bytes_held);
    core.u8.fill(0, core.out, core.out + C.sizeof_frame_stats);
    this.#renderer?.describe();
    const gpuBytesHeld = this.backend === 'gl' ? get(C.frame_stats_bytes_held) : 0;
    return {
      drawCalls: get(C.frame_stats_draw_calls),
      shaders: get(C.frame_stats_shaders),
      bytesUploaded: get(C.frame_stats_bytes_uploaded),
      bytesHeld: inMemory + gpuBytesHeld,
      gpuBytesHeld,
      drawTime: this.#drawTime,
    };
  }

  // In device pixels, along the stage's width (0) or its height (1).
  #side(axis: number): number {
    const core = this.#core;
    // A page cannot be refused its size, so past the limit its picture is only less sharp.
    const size = this.#device
      ? Math.min(this.#device[axis], C.SPG_MAX_OUTPUT_SIDE)
      : core.getDouble(core.describeStage() + (axis ? C.stage_info_height : C.stage_info_width)) *
        this.#pixelRatio;
    return Math.max(1, Math.round(size));
  }

  #follow(width: number, height: number, across: number, down: number): void {
    const stage = this.#stage;
    const resized = stage && (width !== stage.width || height !== stage.height);
    const changed = resized || across !== this.#device?.[0] || down !== this.#device[1];
    this.#device = [across, down];
    this.resize(width, height);
    if (resized) stage._emit('resize', { width, height });
    // The page is about to be painted, and would show the last frame stretched.
    if (changed && this.canvas && this.#core.loop.visible) stage?._showFrame();
  }
}

export function checkPixelRatio(pixelRatio: number): void {
  if (!(pixelRatio > 0 && pixelRatio < Infinity)) fail('pixelRatio: expected a number above 0');
}

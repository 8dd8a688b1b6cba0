// Choosing a renderer for a canvas.
import {
  findDriver,
  hasRoomForContext,
  ownContext,
  shareContext,
  type Canvas,
} from './contexts.js';
import type { Core } from '../wasm/core.js';
import { CpuRenderer } from './cpu-renderer.js';
import { fail } from '../error.js';
import { forgetPrograms } from '../wasm/gl-bindings.js';
import { GlRenderer } from './gl-renderer.js';
import type { Frame, StageOptions } from '../types.js';

export interface Renderer {
  readonly backend: 'gl' | 'cpu';
  /** Whether `pixels` would give the last frame, or it must be drawn again first. */
  _holdsFrame: boolean;
  /** Draws the present at a size in device pixels, which the canvas has already. */
  draw(width: number, height: number): void;
  pixels(): Frame;
  /** Leaves its spg_frame_stats in `out`, which is zeroed. */
  describe(): void;
}

let driver: Promise<string> | undefined;

/** The name of the driver that `auto` would get. Finding it blocks, so that has a task to itself. */
export function askDriver({ backend = 'auto' }: StageOptions): Promise<string> | string {
  if (backend !== 'auto') return '';
  return (driver ??= new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  }).then(findDriver));
}

/** The renderer for a canvas, which it uses until `signal` aborts. */
export async function createRenderer(
  core: Core,
  canvas: Canvas,
  options: StageOptions,
  signal: AbortSignal,
): Promise<Renderer> {
  const { backend = 'auto' } = options;
  const name = await askDriver(options);
  const wantsGl =
    backend === 'gl' || (!!name && !core.scope((c) => c.spg_gl_is_software(core.text(name))));
  let own = wantsGl && hasRoomForContext() ? await ownContext(canvas, signal) : null;
  const flat = own ? null : (canvas as OffscreenCanvas).getContext('2d');
  if (!flat)
    own ??= (await ownContext(canvas, signal)) ?? fail('the canvas has a context of another kind');
  const context = own ?? (wantsGl ? shareContext(signal) : null);
  if (backend === 'gl' && !context) fail('backend: WebGL2 is not available', 'gl');

  const gl = wantsGl && context && new GlRenderer(core, context, flat, options);
  const renderer = gl || new CpuRenderer(core, flat ?? own!);
  const release = (): void => void (gl && gl.release());
  const lost = (event: Event): void => {
    event.preventDefault();
    forgetPrograms(context!);
    release();
  };
  const restored = (): void => {
    renderer._holdsFrame = false;
    core.loop.wake();
  };
  signal.addEventListener('abort', release);
  canvas.addEventListener('contextrestored', restored, { signal });
  context?.canvas.addEventListener('webglcontextlost', lost, { signal });
  context?.canvas.addEventListener('webglcontextrestored', restored, { signal });
  return renderer;
}

// WebGL contexts. A page may have as few as 8, and one more costs it its oldest, whoever owns that.
// So only a few canvases get a context of their own; the rest copy their frames from a shared one.
import { forgetPrograms } from '../wasm/gl-bindings.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

const MOST_OWN_CONTEXTS = 4;
const ATTRIBUTES = { antialias: false, depth: false };

let ownCount = 0;
let shared: WebGL2RenderingContext | null = null;
let sharers = 0;
// Canvases whose context was given up, each with the means to get it back.
const parked = /* @__PURE__ */ new WeakMap<Canvas, Promise<WEBGL_lose_context>>();

export function createCanvas(width: number, height: number): OffscreenCanvas {
  const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
  return Object.assign(canvas, { width, height }) as unknown as OffscreenCanvas;
}

function createContext(canvas: Canvas): WebGL2RenderingContext | null {
  return (canvas as OffscreenCanvas).getContext('webgl2', ATTRIBUTES);
}

function loser(gl: WebGL2RenderingContext): WEBGL_lose_context | null {
  return gl.getExtension('WEBGL_lose_context');
}

/** The shared context, until `signal` aborts; null if there is no WebGL2. */
export function shareContext(signal: AbortSignal): WebGL2RenderingContext | null {
  const gl = (shared ??= createContext(createCanvas(1, 1)));
  if (!gl) return null;
  sharers++;
  signal.addEventListener('abort', () => {
    if (--sharers) return;
    loser(gl)?.loseContext();
    shared = null;
  });
  return gl;
}

// A GPU stretches a megapixel in well under a millisecond, which no software driver does.
function copiesSlowly(gl: WebGL2RenderingContext): boolean {
  const buffers = [gl.READ_FRAMEBUFFER, gl.DRAW_FRAMEBUFFER].map((target) => {
    const [framebuffer, pixels] = [gl.createFramebuffer(), gl.createRenderbuffer()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, pixels);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1000, 1000);
    gl.bindFramebuffer(target, framebuffer);
    gl.framebufferRenderbuffer(target, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixels);
    return [framebuffer, pixels];
  });
  const time = (copies: number): number => {
    const began = performance.now();
    while (copies--) {
      gl.blitFramebuffer(copies, 0, 999, 999, 0, 0, 1000, 1000, gl.COLOR_BUFFER_BIT, gl.LINEAR);
      buffers.reverse();
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, buffers[0][0]);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, buffers[1][0]);
    }
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - began;
  };
  time(1); // warms the driver up
  const slow = [0, 1].every(() => time(7) - time(1) > 6);
  for (const [framebuffer, pixels] of buffers) {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(pixels);
  }
  return slow;
}

/** The driver's name; empty if there is no WebGL2. It asks a canvas other than the user's. */
export function findDriver(): string {
  const probe = new AbortController();
  const gl = shareContext(probe.signal);
  let name = gl?.getParameter(gl.RENDERER) as string | undefined;
  if (name?.startsWith('WebKit')) {
    const info = gl!.getExtension('WEBGL_debug_renderer_info');
    if (info) name = gl!.getParameter(info.UNMASKED_RENDERER_WEBGL) as string;
  }
  if (name === 'Apple GPU' && copiesSlowly(gl!)) name = 'software'; // WebKit calls any driver that
  probe.abort();
  return name ?? '';
}

/** Whether a canvas should get a context of its own. */
export function hasRoomForContext(): boolean {
  return ownCount < MOST_OWN_CONTEXTS;
}

/** The canvas's own context, until `signal` aborts; null if it cannot have one. */
export async function ownContext(
  canvas: Canvas,
  signal: AbortSignal,
): Promise<WebGL2RenderingContext | null> {
  const gl = createContext(canvas);
  if (!gl) return null;
  ownCount++;
  signal.addEventListener('abort', () => {
    ownCount--;
    park(canvas, gl);
  });
  const extension = await parked.get(canvas);
  if (extension) {
    parked.delete(canvas);
    await new Promise((resolve) => {
      canvas.addEventListener('webglcontextrestored', resolve, { once: true });
      setTimeout(resolve, 1000); // the stage copes with a context that stays lost for longer
      extension.restoreContext();
    });
  }
  return gl;
}

// Losing a context is the only way to give up its place before the canvas is collected.
function park(canvas: Canvas, gl: WebGL2RenderingContext): void {
  const extension = loser(gl);
  if (!extension) return;
  const restorable = new Promise<WEBGL_lose_context>((resolve) => {
    const allowRestoring = (event: Event): void => {
      event.preventDefault();
      setTimeout(resolve, 0, extension);
    };
    canvas.addEventListener('webglcontextlost', allowRestoring, { once: true });
  });
  parked.set(canvas, restorable);
  forgetPrograms(gl);
  extension.loseContext();
}

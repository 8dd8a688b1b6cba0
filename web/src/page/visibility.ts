// Follows what the page does to a canvas: its size, whether it shows, and the wish for less motion.
import type { Loop } from './loop.js';
import { lendStyle } from './style.js';

/** Told the size in CSS pixels, and in device pixels. */
export type Resize = (width: number, height: number, across: number, down: number) => void;

/** Calls `resize` at once, unless the canvas has no size yet, and on each change. */
export function followCanvas(
  canvas: HTMLCanvasElement,
  loop: Loop,
  pixelRatio: number | undefined,
  resize: Resize,
  signal: AbortSignal,
): void {
  pinLayout(canvas, signal);
  const style = getComputedStyle(canvas);
  let width = canvas.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  let height = canvas.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  let device: ResizeObserverSize | undefined;
  let onScreen = true;

  const show = (): void => {
    loop.visible = onScreen && width > 0 && height > 0 && !document.hidden;
    loop.restart();
  };
  const measure = (): void => {
    // The browser's own count lines up with the screen, but under emulation it is not to scale.
    const snap = (size: number, counted = 0): number => {
      const scaled = size * (pixelRatio ?? devicePixelRatio);
      return !pixelRatio && Math.abs(counted - scaled) <= 1 ? counted : scaled;
    };
    show();
    if (width > 0 && height > 0) {
      resize(width, height, snap(width, device?.inlineSize), snap(height, device?.blockSize));
    }
  };
  const followRatio = (): void => {
    const query = matchMedia(`(resolution:${devicePixelRatio}dppx)`);
    query.addEventListener('change', followRatio, { once: true, signal });
    measure();
  };

  const sizes = new ResizeObserver(([entry]) => {
    ({ width, height } = entry.contentRect);
    device = entry.devicePixelContentBoxSize?.[0];
    measure();
  });
  try {
    sizes.observe(canvas, { box: 'device-pixel-content-box' });
  } catch {
    sizes.observe(canvas); // Safari
  }
  const sight = new IntersectionObserver((entries) => {
    onScreen = entries.pop()!.isIntersecting;
    show();
  });
  sight.observe(canvas);
  document.addEventListener('visibilitychange', show, { signal });
  signal.addEventListener('abort', () => {
    sizes.disconnect();
    sight.disconnect();
  });
  followRatio();
}

// Where CSS does not size a canvas, its pixels do: each resize would cause another. So its layout
// keeps to the size that its attributes gave, until they are put back.
function pinLayout(canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const { width, height } = canvas;
  if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) {
    lendStyle(canvas, 'aspect-ratio', `${width}/${height}`, signal);
  }
  lendStyle(canvas, 'contain', 'size', signal);
  lendStyle(canvas, 'contain-intrinsic-size', `${width}px ${height}px`, signal);
}

export function followReducedMotion(loop: Loop, signal: AbortSignal): void {
  const query = matchMedia('(prefers-reduced-motion:reduce)');
  const follow = (): void => {
    loop._catchUp();
    loop.still = loop._unsettled = query.matches;
    loop.restart();
  };
  query.addEventListener('change', follow, { signal });
  follow();
}

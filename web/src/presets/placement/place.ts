// Puts an effect's canvas on the page. With default options the effect can then be seen, and
// nothing of the page has moved, been restacked or stopped taking clicks.
import { fail } from '../../error.js';
import { coverOf } from './cover.js';
import { createCanvas } from './holder.js';
import { overlay } from './overlay.js';
import { findSheet } from './stacking.js';

// What these hold is not laid out with CSS.
const CHILDLESS = /^(img|video|audio|iframe|embed|object|input|select|textarea|progress|meter)$/;

export interface Placement {
  canvas: HTMLCanvasElement;
  /** The element whose content the effect lies over or behind. */
  host: () => HTMLElement;
  /** Measures that again, for movements that no event tells of. */
  follow?: () => void;
}

/** Where an effect goes among the others on its element: a sky goes beneath them all. */
export type Depth = 'over' | 'behind' | 'sky';

/** Uses a canvas as it is. For any other element it makes one, until `signal` aborts. */
export function place(
  name: string,
  element: Element,
  depth: Depth,
  signal: AbortSignal,
): Placement {
  const { localName, ownerDocument: document } = element;
  const target = element as HTMLElement;
  if (localName === 'canvas') return { canvas: target as HTMLCanvasElement, host: () => target };
  if (CHILDLESS.test(localName) || !('offsetWidth' in element)) {
    fail(`${name}: <${localName}> cannot hold an effect; give an element around it`);
  }
  const canvas = createCanvas(document);
  const root = document.documentElement;
  const isPage = target === document.body || target === root;
  const host = (): HTMLElement => {
    const sheet = isPage ? findSheet(document) : target;
    return sheet === root ? (document.body ?? root) : sheet;
  };
  if (isPage && depth === 'over') {
    overlay(canvas, signal);
    return { canvas, host };
  }
  if (!isPage && target.getClientRects().length && !(target.offsetWidth && target.offsetHeight)) {
    const size = `${target.offsetWidth} by ${target.offsetHeight} pixels`;
    console.warn(`${name}: its <${localName}> is ${size}; nothing shows until CSS gives it a size`);
  }
  const cover = coverOf(isPage ? root : target, depth === 'over', signal);
  cover.view[depth === 'sky' ? 'prepend' : 'append'](canvas);
  signal.addEventListener('abort', () => canvas.remove());
  return { canvas, host, follow: () => cover.follow() };
}

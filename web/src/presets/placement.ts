// Puts an effect's canvas on the page, and takes it off again.
import { fail } from '../error.js';

export interface Placement {
  canvas: HTMLCanvasElement;
  /** The element that the effect fills; null for the whole window. */
  host: HTMLElement | null;
  remove(): void;
}

// Several effects can share an element, whose style is restored when the last has gone.
const hosts = /* @__PURE__ */ new WeakMap<HTMLElement, { users: number; restore(): void }>();

export function findElement(effect: string, target: unknown): Element {
  const element = typeof target === 'string' ? document.querySelector(target) : target;
  if ((element as Node | null)?.nodeType === Node.ELEMENT_NODE) return element as Element;
  const cause = typeof target === 'string' ? `nothing matches "${target}"` : 'expected an element';
  return fail(`${effect}: ${cause}`);
}

// Makes the element the canvas's containing block, and keeps the canvas above its background.
function borrow(host: HTMLElement): () => void {
  const { style } = host;
  const { position, isolation } = style;
  const loan = hosts.get(host) ?? {
    users: 0,
    restore: () => Object.assign(style, { position, isolation }),
  };
  hosts.set(host, loan);
  loan.users++;
  if (/^(static|)$/.test(getComputedStyle(host).position)) style.position = 'relative';
  style.isolation = 'isolate';
  return () => {
    if (--loan.users) return;
    hosts.delete(host);
    loan.restore();
  };
}

/** Uses a canvas as it is. For any other element, or none, makes one that clicks pass through. */
export function place(element: Element | null, over: boolean): Placement {
  if (element?.localName === 'canvas') {
    const canvas = element as HTMLCanvasElement;
    return { canvas, host: canvas, remove() {} };
  }
  const isPage = element === document.body || element === document.documentElement;
  const host = isPage ? null : (element as HTMLElement | null);
  const canvas = document.createElement('canvas');
  canvas.setAttribute('aria-hidden', 'true');
  // `all` keeps out the page's own rules for canvases.
  canvas.style.cssText = `all:initial;position:${host ? 'absolute' : 'fixed'};inset:0;
    width:100%;height:100%;border-radius:inherit;overflow:clip;
    visibility:inherit;pointer-events:none;z-index:${over ? 2147483647 : -1}`;
  const giveBack = host ? borrow(host) : undefined;
  (host ?? document.body).append(canvas);
  return {
    canvas,
    host,
    remove() {
      canvas.remove();
      giveBack?.();
    },
  };
}

// How a canvas gets between an element's background and its content, with nothing restacked.
//
// A negative z-index is painted just above the background of the nearest stacking context. To make
// the element one would trap its menus and fixed bars under what follows it. So the canvas stays in
// the context that is there, and a background that would hide it is lifted off its element and
// painted beneath the canvas instead.
import { lineage } from '../../spangle.js';
import { childrenOf } from './insert.js';
import { hides } from './paint.js';

export function isStackingContext(element: Element): boolean {
  const { isolation, position, zIndex, transform } = getComputedStyle(element);
  return (
    /isolate|fixed|sticky/.test(isolation + position) ||
    (position !== 'static' && zIndex !== 'auto') ||
    transform !== 'none'
  );
}

/** Orders boxes as they are painted: a z-index, or just under 0 for one that is not positioned. */
export function levelOf(element: Element, pseudo?: string): number {
  const { position, zIndex } = getComputedStyle(element, pseudo);
  return +zIndex || (position === 'static' ? -0.5 : 0);
}

// Whether it is painted over a sibling, such as a photograph, which would hide the canvas too.
function liesOverSibling(element: Element): boolean {
  const level = levelOf(element);
  const box = element.getBoundingClientRect();
  const { parentElement, parentNode } = element;
  if (parentElement && level >= 0 && levelOf(parentElement, '::before') === level) return true;
  let earlier = true;
  return childrenOf(parentNode!).some((sibling) => {
    if (sibling === element) return (earlier = false);
    const { left, top, right, bottom } = sibling.getBoundingClientRect();
    const width = Math.min(right, box.right) - Math.max(left, box.left);
    const height = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    return width > 1 && height > 1 && levelOf(sibling) < level + (earlier ? 0.1 : 0);
  });
}

/** What must be done for a canvas behind `host`'s content to show. */
export interface Clearing {
  /** The elements whose backgrounds are to be lifted. */
  lift: HTMLElement[];
  /** The element to make a stacking context, where lifting would not do. */
  isolate?: HTMLElement;
}

export function planClearing(host: HTMLElement): Clearing {
  const { body, defaultView } = host.ownerDocument;
  const lift: HTMLElement[] = [];
  for (const element of lineage(host).slice(0, -1)) {
    if (isStackingContext(element)) break;
    const hiding = hides(element);
    // What holds the whole page has nothing beside it to be restacked against.
    const holdsPage =
      element === body || (element !== host && element.offsetHeight >= defaultView!.innerHeight);
    if ((hiding && holdsPage) || liesOverSibling(element)) return { lift, isolate: element };
    if (hiding) lift.push(element);
  }
  return { lift };
}

/** The innermost element whose background fills the page; the root if there is none. */
export function findSheet(document: Document): HTMLElement {
  const { documentElement: root, body } = document;
  let sheet = root;
  for (let element: HTMLElement | undefined = body; element;) {
    if (hides(element)) sheet = element;
    const least: number = Math.max(body.offsetHeight, document.defaultView!.innerHeight) * 0.9;
    element = childrenOf(element).find(
      (child) =>
        child.children.length &&
        child.offsetHeight > least &&
        child.offsetWidth > root.clientWidth * 0.9,
    );
  }
  return sheet;
}

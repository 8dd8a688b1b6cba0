// Where an element lies in its window, whatever CSS transforms and zoom have done to it.
import type { Point } from '../types.js';

/** The element and those that it is laid out in, from the inside out, through shadow trees. */
export function lineage(element: Element | null | undefined): HTMLElement[] {
  if (!element) return [];
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot)?.host;
  return [element as HTMLElement, ...lineage(parent)];
}

/** Its bounds in the window's pixels. */
export function boundsOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if (element.currentCSSZoom) return box;
  // A browser that lacks that property has divided the element's place on the page by its zoom.
  const zoom = lineage(element).reduce((all, each) => all * (+getComputedStyle(each).zoom || 1), 1);
  const { scrollX, scrollY } = element.ownerDocument.defaultView!;
  const [x, y] = [(box.x + scrollX) * zoom - scrollX, (box.y + scrollY) * zoom - scrollY];
  return new DOMRect(x, y, box.width * zoom, box.height * zoom);
}

/** Maps the element's own pixels, from its border's top left corner, to the window's. */
export function matrixOf(element: HTMLElement): DOMMatrix {
  const turn = new DOMMatrix();
  for (const each of lineage(element)) {
    const { transform, rotate } = getComputedStyle(each);
    turn.preMultiplySelf(new DOMMatrix(transform));
    turn.preMultiplySelf(new DOMMatrix().rotate(parseFloat(rotate) || 0));
  }
  // The styles give only the directions of its axes. Its bounds give the rest, `zoom` included.
  const { a, b, c, d } = turn;
  const { offsetWidth: width, offsetHeight: height } = element;
  const box = boundsOf(element);
  const axis = (start: number, length: number, across: number, down: number): number[] => {
    const expected = Math.abs(across) * width + Math.abs(down) * height;
    const scale = Math.abs(length - expected) < 1 ? 1 : length / expected; // offsets are rounded
    const corner = start - scale * (Math.min(across * width, 0) + Math.min(down * height, 0));
    return [across * scale, down * scale, corner];
  };
  const x = axis(box.left, box.width, a, c);
  const y = axis(box.top, box.height, b, d);
  return new DOMMatrix([x[0], y[0], x[1], y[1], x[2], y[2]]);
}

/** A point of the window, in the pixels of a canvas's picture. */
export function toCanvas(canvas: HTMLElement, point: Point): Point {
  const { x, y } = matrixOf(canvas).inverse().transformPoint(point);
  const { paddingLeft, paddingTop } = getComputedStyle(canvas);
  return {
    x: x - canvas.clientLeft - parseFloat(paddingLeft),
    y: y - canvas.clientTop - parseFloat(paddingTop),
  };
}

// Lays boxes over an element by measuring it, so that the element itself need not be positioned.
import { boundsOf, lineage, matrixOf } from '../../spangle.js';

// An element up to this many windows long gets a canvas of its own size. A longer one gets a canvas
// of the window's size, which stays in sight as the element scrolls by.
const LONGEST = 1.5;
const BACKGROUND = ['color', 'image', 'position', 'size', 'repeat', 'origin', 'attachment'];

/** Each lies in the one before it. */
export interface Boxes {
  /**
   * Cuts off what the element's ancestors would. Margins offset it from where it would stand in the
   * flow, so that it moves with the element with no help.
   */
  clip: HTMLElement;
  /** Has the element's shape. */
  frame: HTMLElement;
  /** Holds the canvases. */
  view: HTMLElement;
}

/** In the element's own pixels, from the top left corner of its border. */
type Rect = [left: number, top: number, right: number, bottom: number];

const meet = (a: Rect, b: Rect): Rect =>
  a.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, b[i])) as Rect;
const lengthOf = (rect: Rect, axis: number): number => Math.max(rect[axis + 2] - rect[axis], 0);
const sizeOf = (rect: Rect): string =>
  `width:${lengthOf(rect, 0)}px;height:${lengthOf(rect, 1)}px;overflow:clip;`;

function localBounds(inverse: DOMMatrix, { left, top, right, bottom }: DOMRect): Rect {
  const corners = [left, right].flatMap((x) =>
    [top, bottom].map((y) => inverse.transformPoint({ x, y })),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

// The body's overflow, like the root's, is the window's.
function clips(element: Element): boolean {
  return (
    !/^(body|html)$/.test(element.localName) && getComputedStyle(element).overflow !== 'visible'
  );
}

// All that the element scrolls through.
function contentOf(host: HTMLElement, rightToLeft: boolean): Rect {
  const { scrollWidth, scrollHeight } = host;
  const left =
    host.clientLeft - host.scrollLeft - (rightToLeft ? scrollWidth - host.clientWidth : 0);
  const top = host.clientTop - host.scrollTop;
  return [left, top, left + scrollWidth, top + scrollHeight];
}

/** With `lifted`, the boxes also paint the element's background. */
export function fit(host: HTMLElement, boxes: Boxes, zIndex: number, lifted: boolean): void {
  const { clip, frame, view } = boxes;
  const { innerWidth, innerHeight } = host.ownerDocument.defaultView!;
  const style = getComputedStyle(host);
  // Only an element that contains the boxes scrolls and clips them.
  const container = clip.offsetParent;
  const carried = container === host && clips(host);
  // Or it would keep the scrolling area from shrinking.
  if (carried) clip.style.cssText = sizeOf([0, 0, 0, 0]);

  const inverse = matrixOf(host).inverse();
  const bounds = (element: Element): Rect => localBounds(inverse, boundsOf(element));
  const window = localBounds(inverse, new DOMRect(0, 0, innerWidth, innerHeight));
  const { clientLeft, clientTop, clientWidth, clientHeight } = host;
  // Bounds keep fractions of a pixel, but are too large for an element that is turned.
  let shape = bounds(host);
  if (shape[0] < -0.5) shape = [0, 0, host.offsetWidth, host.offsetHeight];
  if (carried) shape = contentOf(host, style.direction === 'rtl');

  let cut = shape;
  let seen = meet(window, [
    clientLeft,
    clientTop,
    clientLeft + clientWidth,
    clientTop + clientHeight,
  ]);
  let position = 'sticky';
  let escaped = container !== host;
  for (const ancestor of lineage(host).slice(1)) {
    escaped &&= ancestor !== container;
    if (!clips(ancestor)) continue;
    seen = meet(seen, bounds(ancestor));
    if (escaped) cut = meet(cut, bounds(ancestor));
    // WebKit would stick the view to it, although it does not scroll the boxes.
    if (escaped && ancestor.scrollHeight > ancestor.clientHeight) position = 'relative';
  }
  // A box that is cut away whole must not lengthen the page either.
  if (!lengthOf(cut, 0) || !lengthOf(cut, 1)) cut = [window[0], window[1], window[0], window[1]];

  // Its margin box has no size, so that no alignment of the host's moves it.
  const now = bounds(clip);
  const { marginLeft, marginTop, width, height } = clip.style;
  const margins = (axis: number, margin: string, length: string): number[] => {
    const start = (now[axis] + now[axis + 2] - (parseFloat(length) || 0)) / 2;
    const offset = (parseFloat(margin) || 0) + cut[axis] - start;
    return [offset, -offset - lengthOf(cut, axis)];
  };
  const [left, right] = margins(0, marginLeft, width);
  const [top, bottom] = margins(1, marginTop, height);
  clip.style.cssText = `${sizeOf(cut)}z-index:${zIndex};margin:${top}px ${right}px ${bottom}px ${left}px`;

  const copy = (name: string): string => `${name}:${style.getPropertyValue(name)};`;
  const background = lifted ? BACKGROUND.map((part) => copy(`background-${part}`)).join('') : '';
  const border = `border:solid #0000;${copy('border-width')}${copy('border-radius')}`;
  frame.style.cssText = `left:${shape[0] - cut[0]}px;top:${shape[1] - cut[1]}px;
    ${sizeOf(shape)}${carried ? '' : border + background}`;

  const side = (length: number, axis: number): string => {
    const most = lengthOf(window, axis);
    return length > most * LONGEST ? `${most}px` : carried ? `${length}px` : '100%';
  };
  view.style.cssText = `position:${position};width:${side(clientWidth, 0)};height:${side(clientHeight, 1)};
    ${carried ? `left:-${style.paddingLeft};top:-${style.paddingTop};${background}` : 'left:0;top:0'}`;

  // Sticking follows a scroll with no delay, but only that of the nearest scrolling ancestor.
  const stuck = bounds(view);
  const shift = (axis: number): number =>
    lengthOf(seen, axis) && lengthOf(stuck, axis) < lengthOf(shape, axis) - 1
      ? Math.min(seen[axis] - stuck[axis], Math.max(seen[axis + 2] - stuck[axis + 2], 0))
      : 0;
  view.style.translate = `${shift(0)}px ${shift(1)}px`;
}

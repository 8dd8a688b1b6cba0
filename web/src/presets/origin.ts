// Where a burst sets out from.
import { fail } from '../error.js';
import { boundsOf, matrixOf, type Point } from '../spangle.js';
import { number } from './options.js';
import { findElement } from './target.js';

/** An element or a selector, an event (React's too), or a point in the window's pixels. */
export type ConfettiOrigin = Element | string | Event | { nativeEvent: Event } | Point | null;

/** A point of a document's window. */
type Spot = [Document, Point];

function lowerMiddle(document: Document): Spot {
  const { innerWidth, innerHeight } = document.defaultView!;
  return [document, { x: innerWidth / 2, y: innerHeight * 0.7 }];
}

// The middle of as much of it as is in sight, if any is.
function middleOf(element: Element): Spot {
  const document = element.ownerDocument;
  if (element === document.body || !element.getClientRects().length) return lowerMiddle(document);
  const { innerWidth, innerHeight } = document.defaultView!;
  const { left, top, right, bottom } = boundsOf(element);
  const middle = (start: number, end: number, limit: number): number =>
    (end < 0 || start > limit ? start + end : Math.max(start, 0) + Math.min(end, limit)) / 2;
  return [document, { x: middle(left, right, innerWidth), y: middle(top, bottom, innerHeight) }];
}

function spotOf(event: Event): Spot {
  const { submitter, changedTouches, detail, type } = event as SubmitEvent & TouchEvent;
  const target = (submitter ?? event.composedPath()[0] ?? event.target) as Element | null;
  const owner = target?.ownerDocument ?? document;
  const { clientX: x, clientY: y } = changedTouches?.[0] ?? event;
  // A click made with the keyboard has no position.
  if (x !== undefined && (detail || type !== 'click')) return [owner, { x, y }];
  return target?.getClientRects ? middleOf(target) : lowerMiddle(owner);
}

// A frame would cut the burst off, so it is thrown in the window that the script runs in.
function outOfFrames(spot: Spot): Spot {
  const [inner, { x, y }] = spot;
  const frame = inner !== document && (inner.defaultView!.frameElement as HTMLElement | null);
  if (!frame) return spot;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const point = matrixOf(frame).transformPoint({
    x: x + frame.clientLeft + parseFloat(paddingLeft),
    y: y + frame.clientTop + parseFloat(paddingTop),
  });
  return outOfFrames([frame.ownerDocument, point]);
}

/** @internal */
export function locate(origin: ConfettiOrigin | undefined): Spot {
  if (origin === undefined) return lowerMiddle(document);
  if (typeof origin !== 'object' || !origin || 'nodeType' in origin) {
    return outOfFrames(middleOf(findElement('confetti', origin)));
  }
  if ('nativeEvent' in origin) return outOfFrames(spotOf(origin.nativeEvent));
  if ('composedPath' in origin) return outOfFrames(spotOf(origin));
  const { x, y } = origin;
  if (number(x) || number(y)) fail('confetti: expected an element, an event or { x, y }');
  return [document, { x, y }];
}

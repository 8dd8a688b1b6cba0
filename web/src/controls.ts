// The `spangle/controls` entry point: drag to pan or to lasso, and the wheel or a pinch to zoom.
import { fail } from './error.js';
import { drawOutline, type Outline } from './lasso.js';
import type { Point, Stage } from './spangle.js';
import { turn } from './turn.js';

export interface ControlsOptions {
  /** Whether dragging pans. Default true. */
  pan?: boolean;
  /** Whether the wheel and a pinch zoom. Default true. */
  zoom?: boolean;
  /** Default 0.1. */
  minZoom?: number;
  /** Default 1000. */
  maxZoom?: number;
  /**
   * A rectangle that the view cannot leave, as `[left, top, right, bottom]` in stage pixels at a
   * zoom of 1. `true` is the stage itself. A view that is larger is centred on it.
   */
  bounds?: boolean | readonly [number, number, number, number];
  /**
   * Receives the lasso that the user drew by dragging with Shift held, or by any drag if `pan` is
   * false. The corners are in stage pixels, for `layer.select({ polygon })`.
   */
  lasso?: (polygon: Point[], event: PointerEvent) => void;
}

// A press that moves no farther than this many pixels is a click, not a drag.
const CLICK_SLOP = 4;
// How far the wheel scrolls to double the zoom, for each of its units: pixels, lines and pages.
const WHEEL_DOUBLING = [400, 16, 1];
// A pinch on a touchpad comes as the wheel with Ctrl held, in small steps.
const PINCH_GAIN = 5;

/** Lets the user move a stage's camera. Returns a function that removes the controls. */
export function addControls(stage: Stage, options: ControlsOptions = {}): () => void {
  const { pan = true, zoom = true, minZoom = 0.1, maxZoom = 1000, bounds, lasso } = options;
  const { canvas } = stage;
  if (!canvas || !('style' in canvas)) fail('addControls: the stage has no canvas on a page');
  const listening = new AbortController();
  const { touchAction } = canvas.style;
  const pointers = new Map<number, Point>();
  let dragged = false;
  let loop: { polygon: Point[]; outline: Outline } | undefined;

  const confine = (view: Point & { zoom: number }): void => {
    if (!bounds) return;
    const { width, height } = stage;
    const sides = bounds === true ? [0, 0, width, height] : bounds;
    for (const [i, axis] of (['x', 'y'] as const).entries()) {
      const half = (i ? height : width) / 2;
      const middle = (sides[i] + sides[i + 2]) / 2 - half;
      const slack = Math.max(Math.abs(sides[i + 2] - sides[i]) / 2 - half / view.zoom, 0);
      view[axis] = Math.min(Math.max(view[axis], middle - slack), middle + slack);
    }
  };

  // Zooms by `factor`, and brings what lay under `from` to `to`.
  const carry = (from: Point, to: Point, factor: number): void => {
    const camera = stage.camera.get();
    const zoomed =
      factor === 1 ? camera.zoom : Math.min(Math.max(camera.zoom * factor, minZoom), maxZoom);
    const shift = (axis: 'x' | 'y', middle: number): number =>
      (from[axis] - middle) / camera.zoom - (to[axis] - middle) / zoomed;
    const { x, y } = turn(
      { x: shift('x', stage.width / 2), y: shift('y', stage.height / 2) },
      camera,
    );
    const view = { x: camera.x + x, y: camera.y + y, zoom: zoomed };
    confine(view);
    // A base value would stay hidden under a track on the camera, so those are taken over first.
    stage.animate(stage.camera, { to: view, duration: 0 }).cancel();
    stage.camera.set(view);
  };

  const dropLasso = (): void => {
    loop?.outline.remove();
    loop = undefined;
  };
  const stop = (): void => {
    dropLasso();
    if (!listening.signal.aborted) canvas.style.touchAction = touchAction;
    listening.abort();
  };
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => {
    const options = { signal: listening.signal, capture: true, passive: false };
    canvas.addEventListener(type, (event) => (stage.canvas ? listener(event) : stop()), options);
  };

  canvas.style.touchAction = 'none';
  listen('pointerdown', (event) => {
    if (event.button) return;
    dragged = pointers.size > 0;
    pointers.set(event.pointerId, stage.locate(event));
    canvas.setPointerCapture(event.pointerId);
    // A second finger turns a lasso into a pinch.
    dropLasso();
    if (lasso && !dragged && (event.shiftKey || !pan)) {
      event.preventDefault(); // with Shift, it would select the page's text
      loop = { polygon: [stage.locate(event)], outline: drawOutline(canvas.ownerDocument) };
      loop.outline.extend(event);
    }
  });
  listen('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = stage.locate(event);
    dragged ||= distance(from, to) > CLICK_SLOP;
    if (!dragged) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (loop) {
      loop.polygon.push(to);
      return loop.outline.extend(event);
    }
    const factor = other && zoom ? distance(to, other) / distance(from, other) : 1;
    const grip = midpoint(from, other ?? from);
    if (factor > 0 && factor < Infinity)
      carry(grip, pan ? midpoint(to, other ?? to) : grip, factor);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(type, (event) => {
      const polygon = loop?.polygon ?? [];
      pointers.delete(event.pointerId);
      dropLasso();
      if (type === 'pointerup' && polygon.length > 2) lasso?.(polygon, event);
    });
  }
  listen('click', (event) => dragged && event.stopImmediatePropagation());
  if (zoom) {
    listen('wheel', (event) => {
      event.preventDefault();
      const doublings =
        (-event.deltaY / WHEEL_DOUBLING[event.deltaMode]) * (event.ctrlKey ? PINCH_GAIN : 1);
      const point = stage.locate(event);
      carry(point, point, 2 ** doublings);
    });
  }
  return stop;
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function midpoint(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

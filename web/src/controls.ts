// The `spangle/controls` entry point: drag to pan, and the wheel or a pinch to zoom.
import { fail } from './error.js';
import type { Point, Stage } from './spangle.js';

export interface ControlsOptions {
  /** Whether dragging pans. Default true. */
  pan?: boolean;
  /** Whether the wheel and a pinch zoom. Default true. */
  zoom?: boolean;
  /** Default 0.1. */
  minZoom?: number;
  /** Default 1000. */
  maxZoom?: number;
}

// A press that moves no farther than this many pixels is a click, not a drag.
const CLICK_SLOP = 4;
// How far the wheel scrolls to double the zoom, for each of its units: pixels, lines and pages.
const WHEEL_DOUBLING = [400, 16, 1];
// A pinch on a touchpad comes as the wheel with Ctrl held, in small steps.
const PINCH_GAIN = 5;

/** Lets the user move a stage's camera. Returns a function that takes that away again. */
export function addControls(stage: Stage, options: ControlsOptions = {}): () => void {
  const { pan = true, zoom = true, minZoom = 0.1, maxZoom = 1000 } = options;
  const { canvas } = stage;
  if (!canvas || !('style' in canvas)) fail('addControls: the stage has no canvas on a page');
  const listening = new AbortController();
  const { touchAction } = canvas.style;
  const pointers = new Map<number, Point>();
  let dragged = false;

  // Zooms by `factor`, and brings what lay under `from` to `to`.
  const carry = (from: Point, to: Point, factor: number): void => {
    const camera = stage.camera.get();
    const zoomed =
      factor === 1 ? camera.zoom : Math.min(Math.max(camera.zoom * factor, minZoom), maxZoom);
    const shift = (axis: 'x' | 'y', middle: number): number =>
      (from[axis] - middle) / camera.zoom - (to[axis] - middle) / zoomed;
    const [x, y] = [shift('x', stage.width / 2), shift('y', stage.height / 2)];
    const angle = (camera.rotation * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const view = { x: camera.x + x * cos - y * sin, y: camera.y + x * sin + y * cos, zoom: zoomed };
    // A base value would stay hidden under a track on the camera, so those are taken over first.
    stage.animate(stage.camera, { to: view, duration: 0 }).cancel();
    stage.camera.set(view);
  };

  const stop = (): void => {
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
  });
  listen('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = stage.locate(event);
    dragged ||= distance(from, to) > CLICK_SLOP;
    if (!dragged) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    const factor = other && zoom ? distance(to, other) / distance(from, other) : 1;
    const grip = midpoint(from, other ?? from);
    if (factor > 0 && factor < Infinity)
      carry(grip, pan ? midpoint(to, other ?? to) : grip, factor);
  });
  listen('pointerup', (event) => pointers.delete(event.pointerId));
  listen('pointercancel', (event) => pointers.delete(event.pointerId));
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

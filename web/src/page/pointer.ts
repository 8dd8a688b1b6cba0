// Turns a canvas's pointer events into the stage's, and moves the point that layers flee from.
import * as C from '../generated/layout.js';
import { toCanvas } from './geometry.js';
import { watchPointer } from './input.js';
import type { Items } from '../items.js';
import type { Stage } from '../stage.js';
import type { Point, StagePointerEvent } from '../types.js';

const PUSH_FADE = 250;
// While items move under a resting pointer, it looks at them this often.
const HOVER_INTERVAL = 100;

/** Where an event or a touch happened, in the pixels of a canvas's picture. */
export function locate(event: MouseEvent | Touch, canvas = event.target as HTMLElement): Point {
  // The browser's own offsets undo perspective too, but browsers disagree on them under `zoom`.
  if (event.target !== canvas || !('offsetX' in event) || (canvas.currentCSSZoom ?? 1) !== 1) {
    return toCanvas(canvas, { x: event.clientX, y: event.clientY });
  }
  const { paddingLeft, paddingTop } = getComputedStyle(canvas);
  return { x: event.offsetX - parseFloat(paddingLeft), y: event.offsetY - parseFloat(paddingTop) };
}

function usesPointer(stage: Stage): boolean {
  return !!stage._core.u8[stage._core.describeStage() + C.stage_info_uses_pointer];
}

// The stage's pointer follows the real one over whatever covers the canvas, such as a headline.
function movePointer(stage: Stage, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  let strength = 0;
  const move = (at?: MouseEvent | Touch): void => {
    if (!usesPointer(stage)) return;
    const { x, y } = at ? locate(at, canvas) : { x: -1, y: -1 };
    const inside = x >= 0 && y >= 0 && x < stage.width && y < stage.height;
    if (inside) stage.pointer.set({ x, y });
    // A load resets the strength, and a clock that stands cannot ease it.
    if (strength === +inside && !(inside && stage.pointer.get().strength === 0)) return;
    strength = +inside;
    const duration = stage.paused ? 0 : PUSH_FADE;
    stage.animate(stage.pointer, { to: { strength }, duration, ease: 'ease-out' });
  };
  watchPointer(canvas.ownerDocument, move, signal);
}

export function followPointer(stage: Stage, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  let last: StagePointerEvent | undefined;
  let inside = false;
  let hovered: Items | null = null;
  let timer = 0;

  // Picking is the costly part, so it waits until a listener asks for the item.
  const describe = (event: MouseEvent): StagePointerEvent => {
    const { x, y } = locate(event);
    let item: Items | null | undefined;
    return {
      x,
      y,
      event,
      get item() {
        return item === undefined ? (item = stage.pick(x, y)) : item;
      },
    };
  };
  const hovers = (): boolean => stage._has('enter') || stage._has('leave');
  const hover = (): void => {
    if (!last || signal.aborted || !hovers()) return;
    const { x, y, event } = last;
    const left = hovered;
    const item = (hovered = inside ? stage.pick(x, y) : null);
    if (left?.indexOf(item) === 0) return;
    if (left) stage._emit('leave', { x, y, event, item: left });
    if (item) stage._emit('enter', { x, y, event, item });
  };
  const follow = (event: PointerEvent): void => {
    inside = event.type !== 'pointerleave';
    last = hovers() || stage._has('move') ? describe(event) : undefined;
    if (last && event.type === 'pointermove') stage._emit('move', last);
    hover();
  };

  movePointer(stage, canvas, signal);
  for (const type of ['pointerdown', 'pointermove', 'pointerleave'] as const) {
    canvas.addEventListener(type, follow, { signal });
  }
  canvas.addEventListener('click', (event) => stage._emit('click', describe(event)), { signal });
  stage.on('frame', () => {
    if (timer || !inside || !hovers()) return;
    timer = setTimeout(() => {
      timer = 0;
      hover();
    }, HOVER_INTERVAL);
  });
}

// Turns a canvas's pointer events into the stage's, and moves the point that layers flee from.
import * as C from '../generated/layout.js';
import type { Items } from '../items.js';
import type { Stage } from '../stage.js';
import type { Point, StagePointerEvent } from '../types.js';

const PUSH_FADE = 250;
// While items move under a resting pointer, it looks at them this often.
const HOVER_INTERVAL = 100;

/** Offsets are from the padding's edge, and the browser has undone CSS transforms in them. */
export function locate({ target, offsetX, offsetY }: MouseEvent): Point {
  const { paddingLeft, paddingTop } = getComputedStyle(target as Element);
  return { x: offsetX - parseFloat(paddingLeft), y: offsetY - parseFloat(paddingTop) };
}

export function followPointer(stage: Stage, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const core = stage._core;
  let last: StagePointerEvent | undefined;
  let inside = false;
  let hovered: Items | null = null;
  let strength = 0;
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
  const pushes = (): boolean =>
    stage.layers.some((layer) =>
      core.getDouble(layer._describe() + C.layer_info_style + C.layer_style_push_radius),
    );
  const follow = (event: PointerEvent): void => {
    const pushing = pushes();
    inside = event.type !== 'pointerleave';
    last = pushing || hovers() || stage._has('move') ? describe(event) : undefined;
    if (!last) return;
    if (pushing && inside) stage.pointer.set({ x: last.x, y: last.y });
    // A load resets the strength, and a clock that stands cannot ease it.
    if (pushing && (strength !== +inside || stage.pointer.get().strength === +!inside)) {
      strength = +inside;
      const duration = stage.paused ? 0 : PUSH_FADE;
      stage.animate(stage.pointer, { to: { strength }, duration, ease: 'ease-out' });
    }
    if (event.type === 'pointermove') stage._emit('move', last);
    hover();
  };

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

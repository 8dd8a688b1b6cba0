// Follows the mouse and fingers over a whole document, without taking an event from the page.

/**
 * Tells `move` where the mouse or a finger is in a document, whatever lies there, and undefined when
 * it has gone. A touch that scrolls ends its pointer events, so fingers are followed by touch events.
 */
export function watchPointer(
  document: Document,
  move: (at?: MouseEvent | Touch) => void,
  signal: AbortSignal,
): void {
  const listen = (types: string, listener: (event: PointerEvent & TouchEvent) => void): void => {
    for (const type of types.split(' ')) {
      const options = { signal, capture: true, passive: true };
      document.addEventListener(type, listener as EventListener, options);
    }
  };
  listen('pointerdown pointermove pointerup pointerout', (event) => {
    if (event.pointerType === 'touch') return;
    move(event.type !== 'pointerout' || event.relatedTarget ? event : undefined);
  });
  listen('touchstart touchmove touchend touchcancel', (event) => move(event.touches[0]));
}

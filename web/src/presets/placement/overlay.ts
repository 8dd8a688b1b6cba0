// A canvas over the whole window.
import { createHolder, styleHolder } from './holder.js';

/**
 * Shows the canvas until `signal` aborts. Returns a function that raises it above the dialogs,
 * popovers and fullscreen elements that have opened since.
 */
export function overlay(canvas: HTMLCanvasElement, signal: AbortSignal): () => void {
  const document = canvas.ownerDocument;
  const [holder, box] = createHolder(document, signal);
  box.className = 'window';
  box.append(canvas);
  const raise = (): void => {
    if (signal.aborted) return;
    // Beside the body it is out of reach of the body's transform, and outlasts a new body.
    if (!holder.isConnected) styleHolder(document.documentElement.appendChild(holder));
    // The top layer is above every z-index, and what entered it last is on top.
    box.popover = null;
    box.popover = 'manual';
    box.showPopover?.();
  };
  raise();
  return raise;
}

// Notices the changes to a page that can move an element, empty it, or change its colours.
import { lineage } from '../../spangle.js';

// Pages change attributes on every frame of a scroll, so changes are looked at only this often.
const INTERVAL = 100;

/** Returns a function that calls `action` soon, and once for many calls. */
export function throttle(action: () => void, signal: AbortSignal, delay = INTERVAL): () => void {
  let timer = 0;
  return () => {
    timer ||= setTimeout(() => {
      timer = 0;
      if (!signal.aborted) action();
    }, delay);
  };
}

/**
 * Calls `review` soon after a change to the element or to what it lies in, and `follow` at once
 * when it scrolls or changes size.
 */
export function watchPage(
  elementOf: () => HTMLElement,
  signal: AbortSignal,
  review: () => void,
  follow?: () => void,
): void {
  const window = elementOf().ownerDocument.defaultView!;
  const options = { signal, passive: true };
  const moved = (): void => follow?.();
  const changed = throttle(() => (observe(), review()), signal);
  const mutations = new MutationObserver(changed);
  const sizes = new window.ResizeObserver(() => (moved(), changed()));
  const observe = (): void => {
    const element = elementOf();
    if (element !== measured) sizes.observe((measured = element));
    for (const each of lineage(element)) {
      mutations.observe(each, { attributes: true, childList: true });
      if (each.shadowRoot) mutations.observe(each.shadowRoot, { childList: true });
      each.addEventListener('scroll', moved, options);
    }
  };
  let measured: Element;
  observe();
  for (const type of ['scroll', 'resize']) window.addEventListener(type, moved, options);
  for (const type of ['transitionend', 'load']) window.addEventListener(type, changed, options);
  window.matchMedia('(prefers-color-scheme:dark)').addEventListener('change', changed, options);
  signal.addEventListener('abort', () => (mutations.disconnect(), sizes.disconnect()));
}

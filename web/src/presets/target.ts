// What callers give as the place of an effect: an element, a selector, or nothing.
import { fail } from '../error.js';

export function findElement(effect: string, target: unknown): Element {
  const element = typeof target === 'string' ? document.querySelector(target) : target;
  if ((element as Node | null)?.nodeType === Node.ELEMENT_NODE) return element as Element;
  const cause = typeof target === 'string' ? `nothing matches "${target}"` : 'expected an element';
  return fail(`${effect}: ${cause}`);
}

/** Whether it is an object as `{ … }` makes them, in this window or another. */
export function isPlain(value: unknown): boolean {
  return (
    !!value &&
    typeof value === 'object' &&
    !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value)
  );
}

// What the page paints: colours and backgrounds, as computed styles give them.
import { isLent } from '../../spangle.js';

/** A computed colour's lightness and alpha, both from 0 to 1. */
export function readColor(color: string): [number, number] {
  const [a = 0, b, c, alpha = 1] = color.match(/(?<![a-z\d])-?[\d.]+/g)?.map(Number) ?? [];
  if (/^(ok)?l/.test(color)) return [color[0] === 'o' ? a : a / 100, alpha];
  return [(0.3 * a + 0.59 * b + 0.11 * c) / (color[0] === 'r' ? 255 : 1) || 0, alpha];
}

/** Whether its background would hide what lies beneath it. */
export function hasBackground(element: Element): boolean {
  const { backgroundClip, backgroundColor, backgroundImage } = getComputedStyle(element);
  if (backgroundClip === 'text' && !isLent(element, 'background-clip')) return false;
  return backgroundImage !== 'none' || readColor(backgroundColor)[1] > 0.5;
}

/** The same, but for a body whose background the browser paints for the whole window instead. */
export function hides(element: Element): boolean {
  const { body, documentElement } = element.ownerDocument;
  return hasBackground(element) && (element !== body || hasBackground(documentElement));
}

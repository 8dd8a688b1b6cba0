// Packed colours. They are needed before any stage exists, so they are not calls into C.
import { fail } from './error.js';

/**
 * Packs a tint, 0xRRGGBB, and an alpha from 0 to 1 into a number whose bytes in memory are
 * R, G, B, A. Put such numbers in a Uint32Array and give it as `color: { packed }`.
 */
export function packColor(tint: number, alpha = 1): number {
  if (typeof tint !== 'number') fail('packColor: expected 0xRRGGBB; stage.parseColor reads text');
  const rgb = Math.round(Math.min(Math.max(tint, 0), 0xffffff));
  const byte = Math.round(Math.min(Math.max(alpha, 0), 1) * 255);
  return (swapEnds(rgb) | (byte << 24)) >>> 0;
}

/** The inverse of {@link packColor}. */
export function unpackColor(color: number): { tint: number; alpha: number } {
  return { tint: swapEnds(color), alpha: (color >>> 24) / 255 };
}

function swapEnds(color: number): number {
  return ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
}

/** @internal #rrggbb, with two more digits unless it is opaque. */
export function formatColor(color: number): string {
  const digits = (swapEnds(color) * 256 + (color >>> 24)).toString(16).padStart(8, '0');
  return '#' + digits.replace(/ff$/, '');
}

// Pixels as a PNG file. A canvas has a limit to its size, and Node has no canvas.
/*! Bundles fast-png and iobuffer, (c) Michaël Zasso, and fflate, (c) Arjun Barrett. MIT license. */
import { encode } from 'fast-png';
import type { Frame } from './types.js';

export function encodePng(frame: Frame): Blob {
  return new Blob([encode(frame) as Uint8Array<ArrayBuffer>], { type: 'image/png' });
}

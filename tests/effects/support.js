// Measures of screenshots, for the tests in this folder.
import { screenshot } from '../web/support.js';

// The count, mean position and bounds of a screenshot's pixels that pass `test(r, g, b)`.
export async function inkOf(page, test, clip) {
  const { width, data } = await screenshot(page, clip);
  const ink = { count: 0, x: 0, y: 0, left: Infinity, right: -Infinity };
  for (let i = 0; i < data.length / 4; i++) {
    if (!test(...data.subarray(i * 4, i * 4 + 3))) continue;
    ink.count++;
    ink.x += ((i % width) - ink.x) / ink.count;
    ink.y += (Math.floor(i / width) - ink.y) / ink.count;
    ink.left = Math.min(ink.left, i % width);
    ink.right = Math.max(ink.right, i % width);
  }
  return ink;
}

export const isRed = (r, g, b) => r > 150 && g < 90 && b < 90;
export const isGreen = (r, g, b) => g > 150 && r < 90 && b < 90;
export const isLight = (r, g, b) => r + g + b > 300;

// Measures of screenshots, for the tests in this folder.
import { PNG } from 'pngjs';

// The count, mean position and bounds of a screenshot's pixels that pass `test(r, g, b)`. With
// `clip`, only that rectangle is looked at, and positions count from its corner.
export async function inkOf(page, test, clip) {
  const picture = PNG.sync.read(await page.screenshot());
  const { x: left, y: top, width, height } = clip ?? { x: 0, y: 0, ...picture };
  const ink = { count: 0, x: 0, y: 0, left: width, right: -1, top: height, bottom: -1 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = ((top + y) * picture.width + left + x) * 4;
      if (!test(picture.data[at], picture.data[at + 1], picture.data[at + 2])) continue;
      ink.count++;
      ink.x += (x - ink.x) / ink.count;
      ink.y += (y - ink.y) / ink.count;
      ink.left = Math.min(ink.left, x);
      ink.right = Math.max(ink.right, x);
      ink.top = Math.min(ink.top, y);
      ink.bottom = y;
    }
  }
  return ink;
}

export const isRed = (r, g, b) => r > 150 && g < 90 && b < 90;
export const isGreen = (r, g, b) => g > 150 && r < 90 && b < 90;
export const isLight = (r, g, b) => r + g + b > 300;

// Spangle's noise(x, y, z) in plain JavaScript, so that a peer can draw the same picture. It follows
// src/kernel/noise.h, less what only far coordinates need, and allocates nothing.
const FIRST = 0x9e3779b1 | 0;
const SECOND = 0x85ebca77 | 0;
const THIRD = 0xc2b2ae3d | 0;
const ALL = (FIRST + SECOND + THIRD) | 0;

function bump(corner, x, y, z) {
  const left = 0.5 - x * x - y * y - z * z;
  if (left <= 0) return 0;
  let bits = Math.imul(corner ^ (corner >>> 15), 0x2c1b3c6d);
  bits ^= bits >>> 16;
  return left * left * left * (bits * x + (bits << 8) * y + (bits << 16) * z + (bits << 24) * 0.1);
}

export function noise(a, b, c) {
  const skew = (a + b + c + 4.21) / 3;
  const i = Math.floor(a + 1.31 + skew);
  const j = Math.floor(b + 1.77 + skew);
  const k = Math.floor(c + 1.13 + skew);
  const unskew = (i + j + k) / 6;
  const x = a + 1.31 + unskew - i;
  const y = b + 1.77 + unskew - j;
  const z = c + 1.13 + unskew - k;
  const corner = (Math.imul(i, FIRST) + Math.imul(j, SECOND) + Math.imul(k, THIRD)) | 0;
  // The steps to the second corner, and from the third to the last.
  const x1 = +(x >= y && x >= z);
  const y1 = +(y > x && y >= z);
  const z1 = 1 - x1 - y1;
  const x3 = +(x < y && x < z);
  const y3 = +(x >= y && y < z);
  const z3 = 1 - x3 - y3;
  const second = (corner + (x1 ? FIRST : y1 ? SECOND : THIRD)) | 0;
  const third = (corner + ALL - (x3 ? FIRST : y3 ? SECOND : THIRD)) | 0;
  const sum =
    bump(corner, x, y, z) +
    bump(second, x + 1 / 6 - x1, y + 1 / 6 - y1, z + 1 / 6 - z1) +
    bump(third, x - 2 / 3 + x3, y - 2 / 3 + y3, z - 2 / 3 + z3) +
    bump((corner + ALL) | 0, x - 0.5, y - 0.5, z - 0.5);
  const v = Math.min(Math.max((sum * 26) / 2 ** 31, -1), 1);
  return v * (1.875 + v * v * (0.375 * v * v - 1.25));
}

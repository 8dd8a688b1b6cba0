// Whether two contenders drew comparable pictures, judged on thumbnails.
const COLUMNS = 80;
const ROWS = 45;

// The mean premultiplied colour of each block, from 0 to 1.
export function thumbnail({ width, height, data }, straight) {
  const sums = new Float64Array(COLUMNS * ROWS * 4);
  const side = width / COLUMNS;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const block = (Math.floor(y / side) * COLUMNS + Math.floor(x / side)) * 4;
      const weight = straight ? data[at + 3] / 255 : 1;
      for (let c = 0; c < 3; c++) sums[block + c] += data[at + c] * weight;
      sums[block + 3] += data[at + 3];
    }
  }
  return Array.from(sums, (sum) => sum / (255 * side * side));
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

function describe(picture) {
  const channel = (c) => picture.filter((_, i) => i % 4 === c);
  const alpha = channel(3);
  const coverage = mean(alpha);
  const offsets = alpha.map((value) => value - coverage);
  return {
    coverage,
    offsets,
    spread: Math.sqrt(mean(offsets.map((offset) => offset ** 2))),
    color: [0, 1, 2].map((c) => mean(channel(c)) / coverage),
  };
}

// What is wrong with a picture beside the reference, or undefined. With `ownRandom` its items lie
// elsewhere by design, and with `untinted` they have other colours.
export function findDifference(picture, reference, { ownRandom, untinted } = {}) {
  const [a, b] = [picture, reference].map(describe);
  if (!a.coverage) return 'blank';
  const ratio = a.coverage / b.coverage;
  if (Math.max(ratio, 1 / ratio) > (ownRandom ? 3 : 1.15)) {
    return `${Math.round(100 * ratio)}% of the ink`;
  }
  if (ownRandom) return undefined;
  if (!untinted && a.color.some((value, c) => Math.abs(value - b.color[c]) > 0.05)) {
    return 'another colour';
  }
  // A picture that is covered almost evenly has no pattern left to compare.
  const together = mean(a.offsets.map((offset, i) => offset * b.offsets[i]));
  if (b.spread > 0.02 && !(together > 0.8 * a.spread * b.spread)) return 'another pattern';
  return undefined;
}

// Runs in the page: formulas through Spangle's CPU and its shader, and paths beside the browser's.
import { createStage } from 'spangle';
import { ITEMS, TIME } from './formulas.js';

const PER_TRACK = 10;
const TRACKS_A_LAYER = 5;
const STEPS = 2 ** 23; // on each side of 0, in the 24 bits of a colour

// Each item is one pixel, which takes its formula by `k`. Its rotation is the result, and its colour
// is the result over `top`, as a whole number.
function addTrack(stage, layer, formulas, row) {
  const items = formulas.flatMap(({ items }, k) => items.map((item, i) => ({ ...item, k, i })));
  const each = (read) => items.map(read);
  const tops = each(({ wanted }) => 2 ** Math.ceil(Math.log2(Math.abs(wanted) * 1.5 + 1)));
  const added = layer.add({ x: { formula: 'i' }, y: row, count: items.length });
  stage.animate(added, {
    let: {
      ...Object.fromEntries(['p', 'q', 'k', 'i'].map((name) => [name, each((item) => item[name])])),
      n: ITEMS,
      top: tops,
      result: formulas.map(({ text }, k) => `(k == ${k} ? (${text}) : 0)`).join(' + '),
    },
    formula: { rotation: 'result', color: `round(result / top * ${STEPS}) + ${STEPS}` },
  });
  return { added, tops };
}

// For each side, the results for all items of all formulas.
export async function measureFormulas(formulas, width) {
  const rows = Math.ceil(formulas.length / PER_TRACK);
  const stage = await createStage(new OffscreenCanvas(width, rows), {
    backend: 'gl',
    autoplay: false,
  });
  let layer;
  const tracks = Array.from({ length: rows }, (_, row) => {
    if (row % TRACKS_A_LAYER === 0) {
      layer = stage.addLayer({ shape: 'square', size: 1, anchor: [0, 0] });
    }
    return addTrack(stage, layer, formulas.slice(row * PER_TRACK, (row + 1) * PER_TRACK), row);
  });
  stage.seek(TIME);
  const cpu = tracks.flatMap(({ added }) => added.getAll().map(({ rotation }) => rotation));
  // Turned squares would not fill their pixels.
  for (const layer of stage.layers) stage.animate(layer, { formula: { rotation: '0' }, start: 0 });
  stage.render(TIME);
  const { data } = stage.pixels();
  const shader = tracks.flatMap(({ tops }, row) =>
    tops.map((top, column) => {
      const [red, green, blue] = data.subarray((row * width + column) * 4);
      return (((red << 16) + (green << 8) + blue) / STEPS - 1) * top;
    }),
  );
  return { cpu, [stage.backend]: shader };
}

// For each path, the farthest that an item on it is from where the browser puts that share of it.
export async function measurePaths(paths, count) {
  const stage = await createStage({ width: 100, height: 100 });
  const element = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  const shares = Array.from({ length: count }, (_, i) => (i + 0.37) / count);
  return paths.map((path) => {
    const layer = stage.addLayer({ count });
    stage.animate(layer, { path, duration: 1000, start: shares.map((share) => -1000 * share) });
    element.setAttribute('d', path);
    const length = element.getTotalLength();
    const errors = layer.getAll().map(({ x, y }, i) => {
      const wanted = element.getPointAtLength(shares[i] * length);
      return Math.hypot(x - wanted.x, y - wanted.y);
    });
    layer.remove();
    return { path, length, error: Math.max(...errors) };
  });
}

// The `data` workload: the time that an update, a lasso and a hover take on a layer of many points.
import { launchChromium, openPage, serve } from '../tests/web/harness.js';
import { headers } from './browser.js';
import { sizes } from './input.js';
import { median } from './median.js';

const USUAL_COUNT = 1_000_000;

// Runs in the page. Gives the times of each call, by its name.
async function timeCalls(count) {
  const { createStage } = await import('spangle');
  const results = {};
  const time = (name, rounds, prepare) => {
    results[name] = Array.from({ length: rounds }, (_, round) => {
      const action = prepare(round + 1);
      const began = performance.now();
      action();
      return performance.now() - began;
    });
  };
  const heap = (side) =>
    Float32Array.from(
      { length: count },
      () => ((Math.random() + Math.random() + Math.random()) / 3) * side,
    );
  const positions = [0, 1].map(() => ({ x: heap(1280), y: heap(720) }));
  const from = (first) => new Uint32Array(count).map((_, i) => first + i);
  const shuffle = (keys) => {
    for (let i = count - 1; i > 0; i--) {
      const other = Math.floor(Math.random() * (i + 1));
      [keys[i], keys[other]] = [keys[other], keys[i]];
    }
    return keys;
  };
  const polygon = Array.from({ length: 300 }, (_, i) => {
    const [angle, radius] = [(i / 150) * Math.PI, 1 + 0.2 * Math.sin(i / 5)];
    return [640 + 180 * radius * Math.cos(angle), 360 + 100 * radius * Math.sin(angle)];
  });
  const keyings = {
    'the same keys': () => from(0),
    'the same keys, shuffled': () => shuffle(from(0)),
    'a tenth replaced': (round) => from((round * count) / 10),
    'a tenth replaced, shuffled': (round) => shuffle(from((round * count) / 10)),
    'a tenth replaced, text keys': (round) =>
      Array.from(from((round * count) / 10), (key) => `k${key}`),
  };
  for (const [index, [name, keysOf]] of Object.entries(keyings).entries()) {
    const stage = await createStage({ width: 1280, height: 720 });
    const table = (round) => ({ id: keysOf(round), ...positions[round % 2] });
    const layer = stage.addLayer({
      data: table(0),
      key: 'id',
      x: { column: 'x' },
      y: { column: 'y' },
      size: 2,
    });
    const point = (when) => {
      time(`lasso, ${when}`, 7, () => () => layer.select({ polygon }));
      time(`hover, ${when}`, 51, (round) => () => stage.pick(round * 25, round * 14, 8));
    };
    if (!index) point('before any update');
    time(`update, ${name}`, 3, (round) => {
      const rows = table(round);
      stage.advance(200);
      return () => layer.update(rows);
    });
    stage.advance(300);
    point(`after updates with ${name}`);
    stage.destroy();
  }
  return results;
}

// One row for each call, with its median time.
export async function measureData({ sizes: chosen }) {
  const count = USUAL_COUNT * (chosen.includes('usual') ? 1 : Math.min(1, sizes[chosen[0]]));
  const [server, browser] = [await serve({ headers }), await launchChromium({ webgl: false })];
  try {
    const page = await openPage(browser, `${server.url}/blank.html`);
    const times = await page.evaluate(timeCalls, count);
    return Object.entries(times).map(([call, all]) => ({ call, count, time: median(all) }));
  } finally {
    await browser.close();
    server.close();
  }
}

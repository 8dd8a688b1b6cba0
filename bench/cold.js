// The `cold` workload: from the import of a bundled effect to its first frame, on a slowed CPU.
import { buildSync } from 'esbuild';
import { launchChromium, root, serve } from '../tests/web/harness.js';
import { args } from './browser.js';
import { HEIGHT, WIDTH } from './input.js';
import { median } from './median.js';

const SLOWDOWN = 4;
const TRIES = 5;

// The peers get the same number of particles: 220 pieces, and 2,600 stars a million square pixels.
const tsParticles = (particles) => `import { tsParticles } from '@tsparticles/engine';
  import { loadSlim } from '@tsparticles/slim';
  await loadSlim(tsParticles);
  await tsParticles.load({ options: { particles: ${JSON.stringify(particles)} } });`;
const stars = {
  number: { value: Math.round((2600 * WIDTH * HEIGHT) / 1e6) },
  size: { value: { min: 1, max: 3 } },
  opacity: { value: { min: 0.2, max: 1 }, animation: { enable: true, speed: 1 } },
  move: { enable: true, speed: 0.3, direction: 'left' },
};
const pieces = {
  number: { value: 220 },
  shape: { type: 'square' },
  size: { value: { min: 3, max: 6 } },
  rotate: { value: { min: 0, max: 360 }, animation: { enable: true, speed: 30 } },
  move: { enable: true, speed: { min: 10, max: 40 }, direction: 'top', gravity: { enable: true } },
};

const coldCases = [
  ['confetti', 'Spangle', `import { confetti } from 'spangle/presets'; confetti();`],
  ['confetti', 'tsParticles slim', tsParticles(pieces)],
  ['confetti', 'canvas-confetti', `import confetti from 'canvas-confetti';
    confetti.create(null, { resize: true })({ particleCount: 220 });`],
  ['starfield', 'Spangle', `import { starfield } from 'spangle/presets'; starfield();`],
  ['starfield', 'tsParticles slim', tsParticles(stars)],
].map(([effect, library, source]) => ({ effect, library, source })); // prettier-ignore

// Runs in the page. It marks the import, and the end of the task that first leaves ink on a canvas.
async function importAndWatch(url) {
  await new Promise((resolve) => setTimeout(resolve, 200));
  const inked = new Promise((resolve) => {
    const watch = ({ prototype }, name, hasInk = () => true) => {
      const original = prototype[name];
      prototype[name] = function (...given) {
        if (hasInk(...given)) {
          prototype[name] = original;
          resolve();
        }
        return original.apply(this, given);
      };
    };
    for (const context of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      watch(context, 'fill');
      watch(context, 'putImageData', ({ data }) =>
        new Uint32Array(data.buffer, data.byteOffset, data.length / 4).some(Boolean),
      );
    }
    for (const name of ['drawArrays', 'drawElements']) watch(WebGL2RenderingContext, name);
  });
  performance.mark('import');
  await Promise.all([import(url), inked]);
  performance.mark('ink');
  await new Promise((resolve) => setTimeout(resolve, 50));
}

function readTrace(trace) {
  const { traceEvents } = JSON.parse(trace);
  const [start, ink] = ['import', 'ink'].map((mark) =>
    traceEvents.find(({ name }) => name === mark),
  );
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts, dur }) =>
      name === 'RunTask' &&
      pid === start.pid &&
      tid === start.tid &&
      ts + dur > start.ts &&
      ts < ink.ts,
  );
  const end = Math.max(...tasks.map(({ ts, dur }) => ts + dur));
  return {
    first: (end - start.ts) / 1000,
    longest: Math.max(...tasks.map(({ dur }) => dur)) / 1000,
  };
}

// One row for each case, with the medians of its tries. The cases take turns, each with empty caches.
export async function measureCold() {
  const routes = Object.fromEntries(
    coldCases.map(({ source, library }, i) => {
      const stdin = {
        contents: source,
        resolveDir: library === 'Spangle' ? root : `${root}/bench`,
      };
      const options = { stdin, bundle: true, minify: true, format: 'esm', write: false };
      return [`/${i}.js`, buildSync(options).outputFiles[0].text];
    }),
  );
  const [server, browser] = [await serve({ routes }), await launchChromium({ args })];
  const results = coldCases.map(() => []);
  try {
    for (let turn = 0; turn < TRIES * coldCases.length; turn++) {
      const i = turn % coldCases.length;
      const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
      await page.goto(`${server.url}/blank.html`);
      await page.addStyleTag({ content: 'html { background: #000; color: #fff }' });
      const session = await page.context().newCDPSession(page);
      await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
      const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
      await browser.startTracing(page, { categories });
      await page.evaluate(importAndWatch, `/${i}.js`);
      results[i].push(readTrace(await browser.stopTracing()));
      await page.context().close();
    }
  } finally {
    await browser.close();
    server.close();
  }
  return coldCases.map(({ effect, library }, i) => ({
    effect,
    library,
    first: median(results[i].map(({ first }) => first)),
    longest: median(results[i].map(({ longest }) => longest)),
  }));
}

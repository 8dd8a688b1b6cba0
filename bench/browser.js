// Measurements in Chromium, each in a fresh page.
import { existsSync, readFileSync } from 'node:fs';
import { launchChromium, serve } from '../tests/web/harness.js';
import { HEIGHT, WIDTH } from './input.js';

const PATIENCE = 120_000;
const BEFORE = '/before/spangle.js';

// Isolation gives performance.now() steps of 5 microseconds in place of 100.
export const headers = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

// Headless Chromium uses a GPU only when told to. Told so where there is none, it would composite
// and draw 2D canvases on SwiftShader, as no user's browser does.
const mayHaveGpu = process.platform !== 'linux' || existsSync('/dev/dri/renderD128');
export const args = mayHaveGpu ? ['--enable-gpu'] : [];

async function heapBytes(session) {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

function describeGl() {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
}

// `against` is another checkout, or undefined.
export async function launch(against) {
  const browser = await launchChromium({ args });
  const routes = against && { [BEFORE]: readFileSync(`${against}/dist/spangle.js`) };
  const server = await serve({ headers, routes });
  // A tab costs far less than a window, so one tab stays to keep the window open.
  const context = await browser.newContext({ viewport: { width: WIDTH, height: HEIGHT } });
  const firstTab = await context.newPage();

  async function withPage(action) {
    const page = await context.newPage();
    const timer = setTimeout(() => page.close(), PATIENCE);
    try {
      await page.goto(`${server.url}/blank.html`);
      return await action(page);
    } finally {
      clearTimeout(timer);
      await page.close();
    }
  }

  return {
    version: browser.version(),
    // This also starts the GPU process, which no contender should pay for.
    renderer: await firstTab.evaluate(describeGl),
    measure: ({ module, backend, peer, before }, job) =>
      withPage(async (page) => {
        const call = (name, argument) =>
          page.evaluate(
            async ([name, argument]) => (await import('/bench/page/measure.js'))[name](argument),
            [name, argument],
          );
        const session = await context.newCDPSession(page);
        const [library, scene] = [before && BEFORE, job.scene && `/${job.scene}`];
        await call('open', { ...job, module, backend, library, scene });
        const held = await heapBytes(session); // for all, so that all start with no garbage
        const result = await call('measure');
        return peer ? { ...result, bytes: (await heapBytes(session)) - held } : result;
      }),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

// Measurements in Chromium, each in a fresh page.
import { existsSync } from 'node:fs';
import { launchChromium, serve } from '../tests/web/harness.js';
import { HEIGHT, WIDTH } from './input.js';

const PATIENCE = 120_000;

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

export async function launch() {
  const browser = await launchChromium({ args });
  const server = await serve({ headers });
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
    measure: ({ module, backend, peer }, job) =>
      withPage(async (page) => {
        const call = (name, argument) =>
          page.evaluate(
            async ([name, argument]) => (await import('/bench/page/measure.js'))[name](argument),
            [name, argument],
          );
        const session = await context.newCDPSession(page);
        await call('open', { ...job, module, backend, scene: job.scene && `/${job.scene}` });
        const before = await heapBytes(session); // for all, so that all start with no garbage
        const result = await call('measure');
        return peer ? { ...result, bytes: (await heapBytes(session)) - before } : result;
      }),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

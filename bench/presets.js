// The `presets` workload: the script time of a frame of each preset, as a page with no GPU runs it.
import { launchChromium, serve } from '../tests/web/harness.js';
import { headers } from './browser.js';
import { median } from './median.js';

const WARM_UP = 1200; // long enough for rockets to burst and text to assemble
const MEASURED = 1000;

const screens = {
  desktop: { viewport: { width: 1920, height: 1080 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
};

// Runs in the page. A frame's script is all that runs in its animation frame callbacks.
async function timeFrames([name, warmUp, measured]) {
  const frames = new Map();
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) =>
    request((now) => {
      const began = performance.now();
      callback(now);
      frames.set(now, (frames.get(now) ?? 0) + performance.now() - began);
    });
  const presets = await import('/dist/presets.js');
  if (name === 'confetti') void presets.confetti();
  else
    await presets[name](...(name === 'particleText' ? ['body', 'Hello'] : []), { backend: 'cpu' });
  const mouse = setInterval(() => {
    const angle = performance.now() / 200;
    const [clientX, clientY] = [200 + 150 * Math.cos(angle), 400 + 150 * Math.sin(angle)];
    const move = { clientX, clientY, pointerType: 'mouse', isPrimary: true, bubbles: true };
    document.body.dispatchEvent(new PointerEvent('pointermove', move));
  }, 16);
  const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  await wait(warmUp);
  frames.clear();
  await wait(measured);
  clearInterval(mouse);
  return [...frames.values()];
}

// One row for each preset, with the median for each screen.
export async function measurePresets() {
  const exported = Object.keys(await import('../dist/presets.js'));
  const [server, browser] = [await serve({ headers }), await launchChromium({ webgl: false })];
  const rows = exported
    .filter((name) => name !== 'playScene' && name !== 'scenes')
    .map((preset) => ({ preset }));
  try {
    for (const [screen, options] of Object.entries(screens)) {
      const page = await browser.newPage(options);
      for (const row of rows) {
        await page.goto(`${server.url}/blank.html`);
        await page.addStyleTag({ content: 'html { background: #000; color: #fff; height: 100% }' });
        row[screen] = median(await page.evaluate(timeFrames, [row.preset, WARM_UP, MEASURED]));
      }
      await page.context().close();
    }
  } finally {
    await browser.close();
    server.close();
  }
  return rows;
}

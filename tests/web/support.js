// Set-up and assertions for the tests in this folder.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { PNG } from 'pngjs';
import { launchChromium, openPage, serve } from './harness.js';

export const backends = ['gl', 'cpu'];

// A track that takes x from 0 to 100 in a second.
export const ramp = {
  keys: {
    x: [
      [0, 0],
      [1000, 100],
    ],
  },
};

export function near(actual, expected, tolerance, what = 'value') {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const close = wanted.every((value, i) => Math.abs(got[i] - value) <= tolerance);
  assert.ok(close, `${what}: ${got} is not within ${tolerance} of ${wanted}`);
}

export function pixelAt({ width, data }, x, y) {
  const at = (y * width + x) * 4;
  return Array.from(data.slice(at, at + 4));
}

export async function screenshot(page, clip) {
  return PNG.sync.read(await page.screenshot({ clip }));
}

// Runs in the page, and leaves there what most tests need.
async function preparePage() {
  Object.assign(window, await import('/dist/spangle.js'));
  window.addCanvas = (css = 'width:100px;height:100px') => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.style.cssText = `display:block;${css}`;
    return canvas;
  };
  window.pixelOf = (stage, x, y) => {
    const { width, data } = stage.pixels();
    return [...data.slice((y * width + x) * 4, (y * width + x + 1) * 4)];
  };
  window.next = (source, name) =>
    new Promise((resolve) =>
      source.on ? source.on(name, resolve) : source.addEventListener(name, resolve, { once: true }),
    );
  window.failure = (promise) =>
    promise.then(
      () => null,
      (error) => `${error.code}: ${error.message}`,
    );

  // The frame callbacks that Spangle has asked for in all, and asks for while `count` frames pass.
  const request = requestAnimationFrame.bind(window);
  window.requests = 0;
  window.requestAnimationFrame = (callback) => (window.requests++, request(callback));
  window.requestsIn = async (count) => {
    const before = window.requests;
    for (let i = 0; i < count; i++) await new Promise(request);
    return window.requests - before;
  };
}

// Leaves a stage in the page's `stage`, on a new canvas of that CSS, with one layer.
export function startStage(page, layer, options, css) {
  return page.evaluate(
    async ([layer, options, css]) => {
      window.stage = await window.createStage(window.addCanvas(css), options);
      window.stage.addLayer(layer);
    },
    [layer, options, css],
  );
}

// One server and browser for the suite that calls this. Returns open(t, options), which gives a
// page that is closed with the test and fails it on any uncaught error. With `frozen`, the page's
// time moves only through page.clock.
export function useBrowser({ webgl, args, ...served } = {}) {
  let server, browser;
  before(async () => {
    server = await serve(served);
    browser = await launchChromium({ webgl, args });
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });
  return async (t, { path = '/blank.html', frozen = false, ...options } = {}) => {
    const page = await openPage(browser, 'about:blank', options);
    t.after(async () => {
      await page.context().close();
      assert.deepEqual(
        page.errors.filter((error) => !/status of 404/.test(error)),
        [],
      );
    });
    if (frozen) {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60000);
    }
    await page.goto(server.url + path);
    if (path === '/blank.html') await page.evaluate(preparePage);
    return page;
  };
}

// Effects on ordinary pages, in each browser.
import { after, before, describe, it } from 'node:test';
import { launchFirefox, skipWithoutFirefox } from '../web/firefox.js';
import { launchChromium, serve } from '../web/harness.js';
import { launchWebKit, skipWithoutWebKit } from '../web/webkit.js';
import { cases, preparePage } from './pages.js';

// Each gives one window, which `open(url)` takes to a new page.
async function withPlaywright(launching) {
  const browser = await launching;
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  return { open: (url) => page.goto(url).then(() => page), close: () => browser.close() };
}

// Software GL is slow to start, and where a canvas lies does not depend on what draws on it.
function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === '2d' ? getContext.call(this, kind, options) : null;
  };
}

const browsers = {
  Chromium: { launch: () => withPlaywright(launchChromium({ webgl: false })) },
  Firefox: { launch: () => withPlaywright(launchFirefox()), skip: skipWithoutFirefox },
  WebKit: { launch: launchWebKit, skip: skipWithoutWebKit },
};

for (const [name, { launch, skip }] of Object.entries(browsers)) {
  describe(`pages in ${name}`, { skip }, () => {
    let server, browser;
    before(async () => {
      server = await serve();
      browser = await launch();
    });
    after(async () => {
      await browser?.close();
      server?.close();
    });
    const open = async (html) => {
      const page = await browser.open(`${server.url}/blank.html`);
      await page.evaluate(withoutWebGl);
      await page.evaluate(preparePage, html);
      return page;
    };
    for (const [title, run] of Object.entries(cases)) it(title, () => run(open));
  });
}

// What browser tests and benchmarks share: a static server on loopback, and Chromium.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const sharedData = join(root, '../shared/data');

// For a test's `skip` option: false where the outside files are, and always in CI.
export const skipWithoutData =
  !existsSync(sharedData) && !process.env.CI && '../shared/data is absent';

const types = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

const blankPage = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script type="importmap">{"imports":{"spangle":"/dist/spangle.js"}}</script>`;

// Serves `folder`, with ../shared/data at /data/. `routes` maps a path to its text or to a
// handler(request, response). /blank.html is an empty page on which import('spangle') works.
export async function serve({ folder = root, routes = {}, headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url, 'http://127.0.0.1');
      const path = join('/', decodeURIComponent(pathname).replace(/\/$/, '/index.html'));
      const route = routes[path] ?? (path === '/blank.html' ? blankPage : undefined);
      if (typeof route === 'function') return await route(request, response);
      const file = path.startsWith('/data/') ? join(sharedData, path.slice(6)) : join(folder, path);
      const body = route ?? (await readFile(file));
      const type = types[extname(path)] ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type, ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((path) => join(path, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH`);
  return found;
}

// A Playwright browser. WebGL is SwiftShader where there is no GPU, or absent with `webgl: false`.
export function launchChromium({ webgl = true, args = [], ...options } = {}) {
  return chromium.launch({
    ...options,
    executablePath:
      process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome'),
    args: [webgl ? '--enable-unsafe-swiftshader' : '--disable-3d-apis', '--disable-quic', ...args],
  });
}

// Opens a page in a context of its own; `options` are Playwright's. Uncaught errors and console
// errors gather in `page.errors`.
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (line) => line.type() === 'error' && page.errors.push(line.text()));
  await page.goto(url);
  return page;
}

// npm run pictures: remakes docs/images/ from the gallery, in Chromium.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium, openPage, serve } from '../../tests/web/harness.js';
import { catalog } from '../catalog.js';
import { buildSite, root } from './site.js';

const QUALITY = 80;

// Runs in the page, and replaces it with a grid of stills.
async function showStills([names, columns, width]) {
  const { catalog } = await import('/catalog.js');
  const { drawStill } = await import('/stills.js');
  const grid = document.createElement('div');
  grid.style.cssText = `display:inline-grid;grid-template-columns:repeat(${columns},auto);gap:4px`;
  document.body.style.background = '#000';
  document.body.replaceChildren(grid);
  for (const name of names) {
    const canvas = grid.appendChild(document.createElement('canvas'));
    Object.assign(canvas, { width, height: (width * 9) / 16 }).style.background = '#14122a';
    const entry = catalog.find((entry) => entry.name === name);
    await drawStill(entry, canvas);
  }
  return { width: grid.offsetWidth, height: grid.offsetHeight };
}

async function save(page, name, { width, height } = page.viewportSize()) {
  const session = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, width, height, scale: 1 };
  const shot = { format: 'webp', quality: QUALITY, clip };
  const bytes = Buffer.from((await session.send('Page.captureScreenshot', shot)).data, 'base64');
  writeFileSync(join(root, `docs/images/${name}.webp`), bytes);
  console.log(`docs/images/${name}.webp: ${bytes.length} bytes`);
}

mkdirSync(join(root, 'docs/images'), { recursive: true });
const server = await serve({ folder: await buildSite() });
const browser = await launchChromium();
try {
  const viewport = { width: 1440, height: 1000 };
  const page = await openPage(browser, `${server.url}/`, { viewport });
  await page.waitForSelector('[data-drawn]', { timeout: 120000 });
  // A picture is no place for a measurement.
  await page.addStyleTag({ content: '.meter { display: none }' });
  await page.evaluate(() => document.querySelector('spangle-scene').stage.render(21000));
  await save(page, 'gallery');

  await page.goto(`${server.url}/blank.html`);
  const presets = catalog.filter(({ call }) => call).map(({ name }) => name);
  const grids = {
    galaxy: [['demo'], 1, 1280],
    presets: [presets, 4, 352],
  };
  for (const [name, grid] of Object.entries(grids)) {
    await save(page, name, await page.evaluate(showStills, grid));
  }
} finally {
  await browser.close();
  server.close();
}

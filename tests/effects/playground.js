// The gallery's site in a folder of its own, and what its tests do on the playground's page.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { buildSite } from '../../gallery/tools/site.js';
import { useBrowser } from '../web/support.js';

// Returns the folder that is served, and open(t, path, options) for a page of the site in it.
export function useSite() {
  const folder = mkdtempSync(join(tmpdir(), 'spangle-gallery-'));
  before(() => buildSite(join(folder, 'some/path')));
  after(() => rmSync(folder, { recursive: true }));
  const openPage = useBrowser({ folder });
  // Stills keep these tests light.
  const usual = { viewport: { width: 1000, height: 700 }, reducedMotion: 'reduce' };
  const open = (t, path, options) =>
    openPage(t, { path: path.replace(/^(?!\/)/, '/some/path/'), ...usual, ...options });
  return { folder, open };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function choose(page, title) {
  await page.getByRole('link', { name: title, exact: true }).click();
  await page.getByRole('heading', { name: title }).waitFor();
  await shown(page);
}

// Waits until the open scene has loaded, and so has a snippet, which holds `hasText`.
export const shown = (page, hasText = 'script') => page.locator('#usage', { hasText }).waitFor();

export async function write(page, text) {
  await page.locator('.cm-content').press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

// The same, for a text that loads.
export async function edit(page, text) {
  await write(page, text);
  await shown(page, text);
}

export const layersOf = (page) =>
  page.locator('spangle-scene').evaluate(async (element) => {
    await element.ready;
    return element.stage.layers.map(({ name, count }) => name ?? count);
  });

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), path: await file.path() };
}

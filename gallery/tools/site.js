// Gathers the gallery into a folder of static files, which works under any path of any server.
import { cpSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

// Scenes lie beside the page, so that an edited one finds its images and tables.
const PARTS = { gallery: '.', scenes: '.', dist: 'dist', 'examples/web': 'examples/web' };

export function buildSite(folder = join(root, 'build/gallery')) {
  if (!existsSync(join(root, 'dist/element.js'))) {
    throw new Error('dist/ is not built. Run npm run build first.');
  }
  const filter = (path) => !['tools', 'types'].includes(basename(path));
  for (const [from, to] of Object.entries(PARTS)) {
    cpSync(join(root, from), join(folder, to), { recursive: true, filter });
  }
  return folder;
}

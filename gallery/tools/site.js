// Gathers the gallery into a folder of static files, which works under any path of any server.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { writeManual } from './manual.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

// Scenes lie beside the page, so that an edited one finds its images and tables.
const PARTS = {
  gallery: '.',
  scenes: '.',
  dist: 'dist',
  schema: 'schema',
  'examples/web': 'examples/web',
  'docs/images': 'docs/images',
};

// The site's pages share the files of dist/, as a user's would.
const fromDist = {
  name: 'dist',
  setup(build) {
    build.onResolve({ filter: /^spangle(\/\w+)?$|^\.\/dist\// }, ({ path }) => ({
      path: `./dist/${basename(path, '.js')}.js`,
      external: true,
    }));
  },
};

// Writes the npm package as it is built now. Packing the checkout itself would build it again.
export function writePackage(file) {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const copy = mkdtempSync(join(tmpdir(), 'spangle-pack-'));
  try {
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    for (const part of [...manifest.files, 'LICENSE', 'README.md']) {
      cpSync(join(root, part), join(copy, part), { recursive: true });
    }
    const name = execFileSync('npm', ['pack', '--loglevel=error'], { cwd: copy, encoding: 'utf8' });
    cpSync(join(copy, name.trim()), file);
  } finally {
    rmSync(copy, { recursive: true });
  }
}

export async function buildSite(folder = join(root, 'build/gallery')) {
  if (!existsSync(join(root, 'dist/element.js'))) {
    throw new Error('dist/ is not built. Run npm run build first.');
  }
  const filter = (path) => !['tools', 'types', 'playground'].includes(basename(path));
  for (const [from, to] of Object.entries(PARTS)) {
    cpSync(join(root, from), join(folder, to), { recursive: true, filter });
  }
  const common = { absWorkingDir: root, outdir: folder, bundle: true, minify: true };
  const entryPoints = ['main', 'trial-worker'].map((name) => `gallery/playground/${name}.js`);
  const mainFields = ['browser', 'module', 'main'];
  await esbuild.build({ ...common, entryPoints, format: 'esm', mainFields, plugins: [fromDist] });
  await esbuild.build({
    ...common,
    entryPoints: { standalone: 'dist/element.js' },
    format: 'iife',
  });
  writeManual(root, folder);
  writePackage(join(folder, 'spangle.tgz'));
  return folder;
}

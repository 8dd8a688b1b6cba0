// The package as users get it: installed outside the checkout, and put through their tools.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as vite from 'vite';
import webpack from 'webpack';
import { writePackage } from '../../gallery/tools/site.js';
import { launchChromium, openPage, root, serve } from './harness.js';
import { examplesOf } from './manual.js';
import { near, pixelAt, screenshot } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'spangle-package-'));
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8' });

const [firstExample] = examplesOf('README.md', 'js');
const pageWith = (scripts) => `<!doctype html><link rel="icon" href="data:,">
  <body style="margin:0;background:#000"><canvas></canvas>${scripts}`;
const importMap = `<script type="importmap">{"imports":{"spangle":"/node_modules/spangle/dist/spangle.js"}}</script>`;
const mainScript = '<script type="module" src="/main.js"></script>';

function write(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

function install(name, ...packages) {
  const folder = write(join(scratch, name), {
    'package.json': '{ "private": true, "type": "module" }',
  });
  npm(folder, 'install', '--prefer-offline', '--no-audit', ...packages);
  return folder;
}

describe('the package', () => {
  let browser, project;

  // Clicks until the pixel under the pointer has the stars' colour.
  async function expectStars(url) {
    const page = await openPage(browser, url);
    let pixel;
    for (let tries = 0; tries < 100 && !(pixel?.[0] > 219) && !page.errors.length; tries++) {
      await page.mouse.click(100, 60, { delay: 30 });
      pixel = pixelAt(await screenshot(page, { x: 100, y: 60, width: 1, height: 1 }), 0, 0);
    }
    await page.context().close();
    assert.deepEqual(page.errors, []);
    near(pixel, [0xde, 0xeb, 0xff], 2);
  }

  async function expectStarsIn(folder, path = '/') {
    const server = await serve({ folder });
    await expectStars(server.url + path).finally(server.close);
  }

  async function expectStarsFromVite(path) {
    const server = await vite.createServer({
      root: project,
      logLevel: 'error',
      esbuild: { jsx: 'automatic' },
      optimizeDeps: { entries: [path] },
      server: { host: '127.0.0.1', port: 0 },
    });
    await server.listen();
    await expectStars(server.resolvedUrls.local[0] + path).finally(() => server.close());
  }

  before(async () => {
    const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    const tarball = join(scratch, 'spangle.tgz');
    writePackage(tarball);
    const react = ['react', 'react-dom'].map((name) => `${name}@${manifest.devDependencies[name]}`);
    project = write(install('tarball', tarball, ...react), {
      'main.js': firstExample,
      'index.html': pageWith(mainScript),
    });
    browser = await launchChromium();
  });
  after(async () => {
    await browser?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  it('is no larger than the README says', () => {
    const [, stated] = readFileSync(join(root, 'README.md'), 'utf8').match(/(\d+) kB gzipped/);
    const size = gzipSync(readFileSync(join(root, 'dist/spangle.js')), { level: 9 }).length;
    assert.ok(Math.round(size / 1000) <= +stated, `dist/spangle.js is ${size} bytes gzipped`);
  });

  it('has no eval, and imports nothing from outside itself but React', () => {
    for (const name of readdirSync(join(root, 'dist')).filter((name) => name.endsWith('.js'))) {
      const code = readFileSync(join(root, 'dist', name), 'utf8');
      assert.doesNotMatch(
        code,
        /\beval\(|\bFunction\(|\bimport\((?!"\.\/\w+\.js"\))|\bfrom ?"(?!\.\/|react")[\w:@/.-]+"/,
        name,
      );
    }
  });

  it("runs the README's first example from a script tag, and the manual's page as it stands", async () => {
    const [manualPage] = examplesOf('docs/web.md', 'html');
    write(project, {
      'tag.html': pageWith(importMap + mainScript),
      'manual.html': `<link rel="icon" href="data:,">${manualPage}`,
    });
    await expectStarsIn(project, '/tag.html');
    await expectStarsIn(project, '/manual.html');
  });

  it("works in Vite's development server", () => expectStarsFromVite('index.html'));

  it("works in Vite's build", async () => {
    // The example itself awaits at its top level, which Vite allows by default only from version 7.
    await vite.build({ root: project, logLevel: 'error', build: { target: 'es2022' } });
    await expectStarsIn(join(project, 'dist'));
  });

  it('works in webpack, with no warning', async () => {
    const path = write(join(project, 'webpack'), { 'index.html': pageWith(mainScript) });
    const stats = await promisify(webpack)({
      mode: 'production',
      context: project,
      entry: './main.js',
      output: { path },
    });
    const { errors, warnings } = stats.compilation;
    assert.deepEqual([...errors, ...warnings], []);
    await expectStarsIn(path);
  });

  it('works in React under StrictMode', async () => {
    write(project, {
      'app.jsx': `import { StrictMode } from 'react';
        import { createRoot } from 'react-dom/client';
        import { Spangle } from 'spangle/react';
        const scene = { layers: [{ x: 0, y: 60, size: 9, color: '#deebff', tracks: [{ to: { x: 100 } }] }] };
        createRoot(document.body).render(<StrictMode><Spangle scene={scene} /></StrictMode>);`,
      'react.html': pageWith('<script type="module" src="/app.jsx"></script>').replace(
        '<canvas></canvas>',
        '',
      ),
    });
    await expectStarsFromVite('react.html');
  });

  it('has types that take good calls and catch a misspelt property', () => {
    write(project, {
      'typed.ts': `import { createStage, type Layer, type Scene, type TrackDescription } from 'spangle';
        import { parseCsv } from 'spangle/csv';
        import { sampleText } from 'spangle/text';
        const stage = await createStage(new OffscreenCanvas(1, 1), { csv: parseCsv });
        const layer: Layer = stage.addLayer({ data: await parseCsv(''), x: { column: 'a' } });
        const track: TrackDescription = { keys: { alpha: [[0, 1], [5, 0, 'ease']] } };
        await stage.load({ layers: [{ tracks: [track] }] } satisfies Scene);
        stage.animate(layer.add(await sampleText(stage, '')), { to: { x: new Float32Array(1) } });
        stage.animate({ level: 0, name: '' }, { keys: { level: [[0, 1]] }, ease: (t) => t * t });
        stage.on('enter', ({ item }) => item.get().alpha.toFixed());
        // @ts-expect-error
        layer.add({ sise: 1 });
        // @ts-expect-error
        stage.animate(layer, { to: { alhpa: 1 } });
        // @ts-expect-error
        stage.animate({ level: 0, name: '' }, { to: { name: 1 } });
        // @ts-expect-error
        stage.on('clik', () => {});
        // @ts-expect-error
        stage.camera.set({ size: 1 });`,
    });
    const options = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
    const tsc = join(root, 'node_modules/typescript/bin/tsc');
    const run = spawnSync(process.execPath, [tsc, ...options, 'typed.ts'], {
      cwd: project,
      encoding: 'utf8',
    });
    assert.deepEqual([run.stdout, run.status], ['', 0]);
  });

  it("builds from a git URL, and runs the README's first example", async () => {
    const folder = install('git', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`);
    await expectStarsIn(
      write(folder, { 'main.js': firstExample, 'index.html': pageWith(importMap + mainScript) }),
    );
  });
});

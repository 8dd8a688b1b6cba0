// Every script of the README and the manual is also strict TypeScript.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { root } from './harness.js';
import { examplesOf } from './manual.js';

const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));

const compilerOptions = {
  ...{ strict: true, noEmit: true, target: 'es2022', module: 'nodenext', jsx: 'react-jsx' },
  ...{ moduleDetection: 'force', types: [] },
};

it("the manual's examples pass strict TypeScript", (t) => {
  const project = mkdtempSync(join(tmpdir(), 'spangle-types-'));
  t.after(() => rmSync(project, { recursive: true }));
  const write = (name, text) => writeFileSync(join(project, name), text);
  for (const part of ['dist', 'package.json']) {
    cpSync(join(root, part), join(project, 'node_modules/spangle', part), { recursive: true });
  }
  symlinkSync(join(root, 'node_modules/@types'), join(project, 'node_modules/@types'));
  write('package.json', '{ "type": "module" }');
  write('tsconfig.json', JSON.stringify({ compilerOptions }));
  // The examples go on from a stage, as the manual says.
  write('stage.ts', `declare global { const stage: import('spangle').Stage }`);
  for (const page of ['README.md', ...pages.map((name) => `docs/${name}`)]) {
    const scripts = ['js', 'ts', 'jsx', 'tsx'].flatMap((language) => examplesOf(page, language));
    scripts.forEach((script, i) => write(`${page.replace('docs/', '')}-${i + 1}.tsx`, script));
  }
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const run = spawnSync(process.execPath, [tsc], { cwd: project, encoding: 'utf8' });
  assert.ok(run.status === 0, run.stdout);
});

// The two entry points as a project gets them, with nothing of the repository beside dist/.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { buildSync } from 'esbuild';
import { Folder, root } from '../cli/support.js';

const use = `import 'spangle/element';
import { confetti, particleText, snow } from 'spangle/presets';
document.body.addEventListener('click', confetti);
await confetti({ count: 50 });
await (await particleText('h1', 'Hi', { colors: ['red', 0xff00] })).setText('Ho');
document.querySelector('spangle-scene')?.pause();
// @ts-expect-error A misspelt option.
await snow('h1', { densty: 1 });`;

describe('spangle/presets and spangle/element', () => {
  const project = new Folder({ 'use.mts': use });
  for (const part of ['dist', 'package.json']) {
    cpSync(`${root}/${part}`, `${project.path}/node_modules/spangle/${part}`, { recursive: true });
  }
  const bundle = (contents) =>
    buildSync({
      stdin: { contents, resolveDir: project.path },
      bundle: true,
      format: 'esm',
      write: false,
    }).outputFiles[0].text;

  it('import on a server, and carry no WebAssembly of their own', async () => {
    assert.equal(typeof (await import('../../dist/element.js')).SpangleScene, 'function');
    for (const name of ['presets', 'element']) {
      const code = readFileSync(`${root}/dist/${name}.js`, 'utf8');
      assert.match(code, /from"\.\/spangle\.js"/);
      assert.doesNotMatch(code, /WebAssembly/);
    }
  });

  it('keep only what is used, and the definition of the element, in a bundle', () => {
    const confetti = bundle(`import { confetti } from 'spangle/presets'; confetti();`);
    assert.ok(confetti.includes('lengths') && !confetti.includes('rayAngles'));
    assert.ok(bundle(`import 'spangle/element';`).includes('customElements.define'));
  });

  it('have types that stand alone, and catch a misspelt option', () => {
    const tsc = [process.execPath, `${root}/node_modules/typescript/bin/tsc`];
    const flags = '--noEmit --strict --module nodenext --target es2022 use.mts'.split(' ');
    const { status, text } = project.attempt([...tsc, ...flags]);
    assert.equal(status, 0, text);
  });
});

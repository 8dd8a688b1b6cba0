// The two entry points as a project gets them, with nothing of the repository beside dist/.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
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
  const bundle = (contents, options) =>
    buildSync({
      ...options,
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

  it("add at most 4 kB for each preset, beside the shared placement and the globe's map", async () => {
    const sizeOf = (...names) => {
      const options = { minify: true, external: ['./spangle.js'] };
      const code = bundle(`export { ${names} } from 'spangle/presets';`, options);
      return gzipSync(code, { level: 9 }).length;
    };
    const shared = sizeOf('playScene');
    const { scenes, ...presets } = await import('../../dist/presets.js');
    for (const name of Object.keys(presets).filter((name) => name !== 'playScene')) {
      const added = sizeOf('playScene', name) - shared;
      const map = name === 'globe' ? gzipSync(scenes.globe.params.land.join()).length : 0;
      assert.ok(added > 300 && added - map <= 4000, `${name} adds ${added} bytes`);
    }
  });

  it('add at most 4 kB to a bundle of the engine for confetti', () => {
    // Without the WebAssembly, which is the same in both, and after which gzip's blocks fall by chance.
    const sizeOf = (source) => {
      const code = bundle(source, { minify: true, external: ['./formats.js', './png.js'] });
      return gzipSync(code.replace(/[\w+/=]{10000,}/, ''), { level: 9 }).length;
    };
    const engine = sizeOf(`export { createStage } from 'spangle';`);
    const added = sizeOf(`export { confetti } from 'spangle/presets';`) - engine;
    assert.ok(added > 1000 && added <= 4000, `it adds ${added} bytes`);
  });

  it('have types that stand alone, and catch a misspelt option', () => {
    const tsc = [process.execPath, `${root}/node_modules/typescript/bin/tsc`];
    const flags = '--noEmit --strict --module nodenext --target es2022 use.mts'.split(' ');
    const { status, text } = project.attempt([...tsc, ...flags]);
    assert.equal(status, 0, text);
  });
});

// Builds dist/: the C as WebAssembly, the generated TypeScript that holds it, and for each entry in
// package.json's `exports` one ES module with its types. dist/NAME.js comes from web/src/NAME.ts.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { embed } from './build/embed.js';
import { run } from './build/run.js';

const DECLARATIONS = ['web/src/wasm/exports.ts', 'web/src/wasm/csv-exports.ts'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function generate(name, source, lines) {
  mkdirSync('web/src/generated', { recursive: true });
  const text = [`// Generated from ${source} by web/build.js.`, ...lines, ''].join('\n');
  writeFileSync(`web/src/generated/${name}.ts`, text);
}

function compileC() {
  if (!existsSync('build-wasm/build.ninja')) {
    const toolchain = ['--toolchain', 'web/wasm32.cmake', '-DCMAKE_BUILD_TYPE=MinSizeRel'];
    const options = ['-DSPANGLE_TESTS=OFF', `-DSPANGLE_WERROR=${process.env.CI ? 'ON' : 'OFF'}`];
    run('cmake', '-S', '.', '-B', 'build-wasm', '-G', 'Ninja', ...toolchain, ...options);
  }
  run('cmake', '--build', 'build-wasm', '-j', `${availableParallelism()}`, '--target', 'web/all');
}

// layout.wasm reports its constants and offsets, as the compiler has them, by calling back.
async function generateLayout() {
  const constants = {};
  const text = (at) => {
    const bytes = Buffer.from(instance.exports.memory.buffer);
    return bytes.toString('utf8', at, bytes.indexOf(0, at));
  };
  const build = {
    number: (name, value) => (constants[text(name)] = value),
    word: (list, word) => (constants[text(list)] ??= []).push(text(word)),
  };
  const { instance } = await WebAssembly.instantiate(readFileSync('build-wasm/web/layout.wasm'), {
    build,
  });
  instance.exports.spg_web_layout();
  constants.STATUS_NAMES = constants.STATUS_NAMES.map((name) =>
    name.split('_').pop().toLowerCase(),
  );
  const declare = ([name, value]) => `export const ${name} = ${JSON.stringify(value)};`;
  // The bundler inlines only the constants that come before any array.
  const entries = Object.entries(constants).sort(
    ([, a], [, b]) => Array.isArray(a) - Array.isArray(b),
  );
  generate('layout', 'web/c/layout.c', entries.map(declare));
}

// The scenes are the files that the command line embeds. They are not in the package, so no public
// type may come from them.
function generatePresets() {
  const files = readdirSync('scenes/presets').filter((file) => file.endsWith('.json'));
  const names = files.map((file) => basename(file, '.json'));
  const from = (name) => `'../../../scenes/presets/${name}.json'`;
  const exports = names.map((name) => `export { default as ${name} } from ${from(name)};`);
  generate('preset-files', 'scenes/presets', exports);
  generate('presets', 'scenes/presets', [
    `import type { Scene } from '../scene-types.js';`,
    `import { ${names} } from './preset-files.js';`,
    `export type PresetName = ${names.map((name) => `'${name}'`).join(' | ')};`,
    `/** Each preset's scene, for \`stage.load(scene, params)\` or as the start of your own. */`,
    `export const scenes = { ${names} } as unknown as Record<PresetName, Scene>;`,
  ]);
}

// The script and the modules call each function of the C interface by a short name.
function shortenExports() {
  const names = DECLARATIONS.flatMap((file) =>
    readFileSync(file, 'utf8').match(/(?<=^ {2})spg_\w+/gm),
  );
  return Object.fromEntries(names.map((name, i) => [name, `$${i.toString(36)}`]));
}

async function generateModule(name, exportNames) {
  const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = [
    ...[name, 'unpack'].map((module) => `build-wasm/web/${module}.wasm`),
    ...readdirSync('web/build').map((file) => `web/build/${file}`),
    ...DECLARATIONS,
    'web/build.js',
  ];
  if (inputs.every((input) => changed(input) < changed(`web/src/generated/${name}.ts`))) return;
  generate(name, `${name}.wasm`, [
    `import type { Embedded } from '../wasm/embedded.js';`,
    `export default ${JSON.stringify(await embed(name, exportNames))} as Embedded;`,
  ]);
}

// Entry points import each other as files, so a page loads the WebAssembly only once.
async function bundle(exportNames) {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const names = Object.values(exports).flatMap(
    (entry) => entry.default?.match(/\/(\w+)\.js$/)?.[1] ?? [],
  );
  names.push('png'); // only `snapshot` imports it
  const siblings = {
    name: 'siblings',
    setup(build) {
      const filter = new RegExp(`^[./]+/(${names.join('|')})\\.js$`);
      build.onResolve({ filter }, ({ path, importer }) =>
        importer.startsWith(resolve('web'))
          ? { path: `./${basename(path)}`, external: true }
          : null,
      );
    },
  };
  await esbuild.build({
    entryPoints: names.map((name) => `web/src/${name}.ts`),
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    // What is private, the C interface, and the accessors of a module's memory.
    mangleProps: /^(_[a-z]|spg_|([gs]et(Int|Double)|get(Long|Text|Handle)|struct|describeStage)$)/,
    mangleCache: { ...exportNames, spg_web_unpack: false },
    external: ['react'],
    plugins: [siblings],
  });
  return names.map((name) => `dist/${name}.js`);
}

compileC();
await generateLayout();
generatePresets();
const exportNames = shortenExports();
await generateModule('core', exportNames);
await generateModule('csv', exportNames);
rmSync('dist', { recursive: true, force: true });
run(process.execPath, 'node_modules/typescript/bin/tsc', '--project', 'web');
for (const file of await bundle(exportNames)) {
  console.error(`${file}: ${gzipSync(readFileSync(file), { level: 9 }).length} bytes gzipped`);
}

// Builds dist/: the C as WebAssembly, the generated TypeScript that holds it, and for each entry in
// package.json's `exports` one ES module with its types. dist/NAME.js comes from web/src/NAME.ts.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import zopfli from '@gfx/zopfli';
import * as esbuild from 'esbuild';
import { pack } from './build/pack.js';
import { minifyShaders } from './build/shaders.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(program, ...args) {
  try {
    return execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  } catch (error) {
    const missing = `${program} is not installed. Run ./dev build, or see docs/contributing.md.`;
    console.error(error.code === 'ENOENT' ? missing : error.stdout);
    process.exit(1);
  }
}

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

// V8 builds a vector constant anew from four instructions wherever it stands, in loops too, but
// reads a global with one load. Sprites are painted in two thirds of the time.
// Also, the C converts only signed lanes to floats. Where clang sees no negative lane it converts
// as unsigned all the same, which costs V8 eight instructions in place of one.
function moveVectorsToGlobals(file) {
  const names = new Map();
  const text = `${file}.wat`;
  run('wasm-dis', file, '-o', text);
  const signed = readFileSync(text, 'utf8').replaceAll('convert_i32x4_u', 'convert_i32x4_s');
  const code = signed.replace(/\(v128\.const [^)]*\)/g, (constant) => {
    if (!/0x0*[1-9a-f]/.test(constant)) return constant;
    if (!names.has(constant)) names.set(constant, `$vector${names.size}`);
    return `(global.get ${names.get(constant)})`;
  });
  const globals = [...names].map(([value, name]) => `(global ${name} (mut v128) ${value})`);
  writeFileSync(
    text,
    code.replace(/^ \(memory /m, (memory) => globals.join('\n') + memory),
  );
  const features = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'];
  run('wasm-as', ...features.map((feature) => `--enable-${feature}`), text, '-o', file);
}

async function embed(name) {
  const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = [
    `build-wasm/web/${name}.wasm`,
    'web/build.js',
    'web/build/glsl.js',
    'web/build/shaders.js',
    'build-wasm/web/unpack.wasm',
    'web/build/instructions.js',
    'web/build/pack.js',
  ];
  if (inputs.every((input) => changed(input) < changed(`web/src/generated/${name}.ts`))) return;
  const [linked, optimised] = [`build-wasm/web/${name}.wasm`, `build-wasm/web/${name}.min.wasm`];
  const shaders = readFileSync('build-wasm/src/generated/shaders.h', 'utf8');
  writeFileSync(optimised, minifyShaders(readFileSync(linked), shaders));
  run(
    'wasm-opt',
    '-Os',
    '--low-memory-unused',
    '--zero-filled-memory',
    '--strip-debug',
    '--strip-producers',
    '--strip-target-features',
    optimised,
    '-o',
    optimised,
  );
  moveVectorsToGlobals(optimised);
  const { parts, size } = pack(readFileSync(optimised));
  const unpacker = readFileSync('build-wasm/web/unpack.wasm');
  const bytes = Buffer.concat([unpacker, ...parts]);
  const options = { numiterations: 10, blocksplittingmax: 60 };
  const deflated = Buffer.from(await zopfli.zlibAsync(bytes, options));
  generate(name, `${name}.wasm`, [
    `import type { Embedded } from '../wasm/embedded.js';`,
    `export default ${JSON.stringify([deflated.toString('base64'), unpacker.length, size])} as Embedded;`,
  ]);
}

// Entry points import each other as files, so a page loads the WebAssembly only once.
async function bundle() {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const names = Object.values(exports).flatMap(
    (entry) => entry.default?.match(/\/(\w+)\.js$/)?.[1] ?? [],
  );
  const siblings = {
    name: 'siblings',
    setup(build) {
      const filter = new RegExp(`^\\.\\.?/(${names.join('|')})\\.js$`);
      build.onResolve({ filter }, ({ path }) => ({
        path: path.replace('..', '.'),
        external: true,
      }));
    },
  };
  await esbuild.build({
    entryPoints: names.map((name) => `web/src/${name}.ts`),
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    mangleProps: /^_[a-z]/,
    external: ['react'],
    plugins: [siblings],
  });
  return names.map((name) => `dist/${name}.js`);
}

compileC();
await generateLayout();
await embed('core');
await embed('csv');
rmSync('dist', { recursive: true, force: true });
run(process.execPath, 'node_modules/typescript/bin/tsc', '--project', 'web');
for (const file of await bundle()) {
  console.error(`${file}: ${gzipSync(readFileSync(file), { level: 9 }).length} bytes gzipped`);
}

// Takes a linked WebAssembly module to the text that web/src/wasm/embedded.ts compiles.
import { readFileSync, writeFileSync } from 'node:fs';
import zopfli from '@gfx/zopfli';
import { pack } from './pack.js';
import { run } from './run.js';
import { minifyShaders } from './shaders.js';

const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'];
const OPTIMISATIONS = [
  '-Oz',
  '--converge',
  '--one-caller-inline-max-function-size=0', // a browser compiles only the functions that are called
  '--low-memory-unused',
  '--zero-filled-memory',
  '--strip-debug',
  '--strip-producers',
  '--strip-target-features',
];
const Q15_MULTIPLY = [0xfd, 0x82, 0x01];

// V8 builds a vector constant anew from four instructions wherever it stands, in loops too, but
// reads a global with one load. Sprites are painted in two thirds of the time.
function moveVectorsToGlobals(text) {
  const names = new Map();
  const code = text.replace(/\(v128\.const [^)]*\)/g, (constant) => {
    if (!/0x0*[1-9a-f]/.test(constant)) return constant;
    if (!names.has(constant)) names.set(constant, `$vector${names.size}`);
    return `(global.get ${names.get(constant)})`;
  });
  const globals = [...names].map(([value, name]) => `(global ${name} (mut v128) ${value})`);
  return code.replace(/^ \(memory /m, (memory) => globals.join('\n') + memory);
}

// The C converts only signed lanes to floats. Where clang sees no negative lane it converts as
// unsigned all the same, which costs V8 eight instructions in place of one.
const convertAsSigned = (text) => text.replaceAll('convert_i32x4_u', 'convert_i32x4_s');

const renameExports = (text, names) =>
  text.replace(/(?<=^ \(export ")\w+/gm, (name) => names[name] ?? name);

function optimise(name, exportNames) {
  const file = `build-wasm/web/${name}.min.wasm`;
  const shaders = readFileSync('build-wasm/src/generated/shaders.h', 'utf8');
  writeFileSync(file, minifyShaders(readFileSync(`build-wasm/web/${name}.wasm`), shaders));
  run('wasm-opt', ...OPTIMISATIONS, file, '-o', file);
  run('wasm-dis', file, '-o', `${file}.wat`);
  const text = renameExports(readFileSync(`${file}.wat`, 'utf8'), exportNames);
  writeFileSync(`${file}.wat`, moveVectorsToGlobals(convertAsSigned(text)));
  run('wasm-as', ...FEATURES.map((feature) => `--enable-${feature}`), `${file}.wat`, '-o', file);
  return readFileSync(file);
}

/** Returns an `Embedded`. `exportNames` maps the names of exports to shorter ones. */
export async function embed(name, exportNames) {
  const { bytes, size, findOpcode } = pack(optimise(name, exportNames));
  const unpacker = readFileSync('build-wasm/web/unpack.wasm');
  const options = { numiterations: 10, blocksplittingmax: 60 };
  const deflated = await zopfli.zlibAsync(Buffer.concat([unpacker, bytes]), options);
  return [
    Buffer.from(deflated).toString('base64'),
    unpacker.length,
    size,
    findOpcode(Q15_MULTIPLY),
  ];
}

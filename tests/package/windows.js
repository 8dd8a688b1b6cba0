// Windows programs draw what Linux ones do. `.ci/run windows` builds them, and runs this with Wine.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { Folder, build, root } from '../cli/support.js';
import { assertSamePictures, compileDropIn, dropInProject } from './drop-in.js';

const windows = join(root, 'build-windows');

test('the core draws the same pixels with each instruction set', () => {
  assertSamePictures(new Folder(), ['wine', join(windows, 'tests/package/picture.exe')]);
});

test('spangle.c builds with mingw-w64, and draws them too', () => {
  const folder = dropInProject();
  compileDropIn(folder, 'x86_64-w64-mingw32-gcc', 'picture.exe');
  assertSamePictures(folder, ['wine', 'picture.exe']);
});

test('spangle_io draws the sample scenes as it does on Linux', () => {
  const folder = new Folder();
  const names = readdirSync(join(root, 'scenes'), { recursive: true });
  let drawn = 0;
  for (const scene of names.filter((name) => name.endsWith('.json'))) {
    const path = join(root, 'scenes', scene);
    const result = folder.attempt([
      'wine',
      join(windows, 'tests/io/draw_scene.exe'),
      path,
      'a.png',
    ]);
    if (/this build (draws no text|reads no SVG)/.test(result.errors)) continue;
    assert.equal(result.status, 0, result.errors);
    folder.run([join(build, 'tests/io/draw_scene'), path, 'b.png']);
    const [got, wanted] = ['a.png', 'b.png'].map((name) => PNG.sync.read(folder.read(name)).data);
    assert.ok(got.equals(wanted), scene);
    drawn++;
  }
  assert.ok(drawn >= 8);
});

// With mingw-w64's headers, since Microsoft's cannot be had here. An option that clang-cl does not
// know is a warning, and so an error.
test('clang-cl compiles the core with the options that CMake gives it', () => {
  const folder = new Folder();
  delete folder.env.CMAKE_C_COMPILER_LAUNCHER; // ccache mistakes clang-cl's options
  const headers = '/imsvc /usr/x86_64-w64-mingw32/include /clang:-fgnuc-version=12 -D__MINGW32__';
  folder.run([
    ...['cmake', '-S', root, '-B', '.', '-G', 'Ninja', '-DCMAKE_SYSTEM_NAME=Windows'],
    ...['-DCMAKE_C_COMPILER=clang-cl-19', '-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY'],
    ...['-DSPANGLE_WERROR=ON', `-DCMAKE_C_FLAGS=${headers} -D__MINGW64__`],
    '-DCMAKE_C_FLAGS_DEBUG=/O1',
  ]);
  folder.run('cmake --build . --target spangle');
  assert.match(folder.run('llvm-nm-19 src/spangle.lib').text, /spg_painter_avx512/);
});

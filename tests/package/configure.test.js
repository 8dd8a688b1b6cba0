// What the build says, and makes, where a library is too old or absent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Folder, root } from '../cli/support.js';

// Configures where pkg-config gives this version of a module.
function configure(module, version, ...options) {
  const folder = new Folder({
    [`old/${module}.pc`]: `Name: ${module}\nDescription: Old\nVersion: ${version}\n`,
  });
  folder.env.PKG_CONFIG_PATH = `${folder.path}/old`;
  const cmake = ['cmake', '-S', root, '-B', 'build', '-G', 'Ninja', '-DSPANGLE_TESTS=OFF'];
  return { folder, ...folder.attempt([...cmake, '-DCMAKE_BUILD_TYPE=None', ...options]) };
}

test('an old Jansson is named, with how to get a newer one', () => {
  const { status, errors } = configure('jansson', '2.13.1');
  assert.equal(status, 1);
  assert.match(errors, /jansson>=2.14[^]*apt install libjansson-dev[^]*brew install jansson/);
});

test('with an old SDL and no EGL, the command lacks only play and GL', () => {
  const { folder, status, errors } = configure('sdl2', '2.0.20', '-DSPANGLE_EGL=OFF');
  assert.equal(status, 0, errors);
  assert.match(errors, /`spangle play` is left out: it needs SDL 2.26/);
  folder.run('cmake --build build --target spangle_cli');
  folder.write('s.json', { width: 1, height: 1, background: 'gold' });
  assert.deepEqual(
    [...folder.run('build/spangle render s.json -o - --time 0').bytes],
    [255, 215, 0, 255],
  );
  folder.fails('build/spangle render s.json -o x.png --backend gl', 1, /without EGL.*libegl-dev/);
  folder.fails('build/spangle play s.json', 1, /without play.*libsdl2-dev/);
});

// The .deb, unpacked outside the checkout and used as its users would.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Folder, build, root } from '../cli/support.js';
import { examplesOf } from '../web/manual.js';
import { buildWithCMake, findPackage, firstOutput, firstProgram, fragments } from './consumer.js';

const system = new Folder();
system.run(['cpack', '--config', join(build, 'CPackConfig.cmake')]);
const deb = system.list().find((name) => name.endsWith('.deb'));
system.run(`dpkg-deb --extract ${deb} .`);
const prefix = join(system.path, 'usr');
const libraries = join(prefix, 'lib');

function user(files) {
  const folder = new Folder(files);
  Object.assign(folder.env, {
    PATH: `${prefix}/bin:${process.env.PATH}`,
    PKG_CONFIG_PATH: join(libraries, 'pkgconfig'),
    LD_RUN_PATH: libraries,
  });
  return folder;
}

test('the package names what it needs', () => {
  assert.match(system.run(`dpkg-deb --field ${deb} Depends`).text, /libjansson.*libsdl2/);
  assert.match(system.run(`dpkg-deb --field ${deb} Recommends`).text, /ffmpeg/);
  assert.doesNotMatch(system.run('readelf --dynamic usr/bin/spangle').text, /libEGL|libGL/);
});

test('its program renders a preset to MP4', () => {
  const folder = user();
  folder.shell('spangle new starfield | spangle render - -o x.mp4 --size 320x180 --duration 1s');
  const frames = folder.decode('x.mp4');
  assert.equal(frames.length, 30 * 320 * 180 * 4);
  assert.ok(new Set(frames).size > 50);
});

test('its man page is well formed', () => {
  const { text, errors } = system.run([
    'man',
    '--warnings',
    '-M',
    `${prefix}/share/man`,
    'spangle',
  ]);
  assert.match(text, /spangle render SCENE/);
  assert.equal(errors, '');
});

test('find_package gives both libraries', () => {
  const lines = `${findPackage}
add_executable(files files.c)
target_link_libraries(files PRIVATE spangle::io)`;
  const files = {
    'files.c': `#include <spangle/io.h>
int main(void) {
    spg_stage *stage;
    return spg_stage_create(NULL, &stage) || spg_io_load_scene_text(stage, "{}", 2, NULL);
}`,
  };
  buildWithCMake(lines, [`-DCMAKE_PREFIX_PATH=${prefix}`], files).run('build/files');
});

test('pkg-config builds the first program, and each example by the line in its header', () => {
  const folder = user({ 'game.c': firstProgram });
  folder.shell(examplesOf('docs/c.md', 'sh')[0]);
  assert.equal(folder.run('./game').text, firstOutput);
  folder.shell(`cp ${prefix}/share/doc/spangle/examples/*.c .`);
  for (const name of ['frame.c', 'sprites.c', 'stars.c']) {
    folder.shell(String(folder.read(name)).match(/^\/\/ +(cc .*)/m)[1]);
  }
});

test("the installed spangle.c builds the first program by the manual's line", () => {
  const folder = user({ 'game.c': firstProgram });
  folder.shell(`cp -r ${prefix}/share/spangle/drop-in spangle`);
  // drop-in.test.js builds it optimised, which takes a minute.
  folder.shell(examplesOf('docs/c.md', 'sh')[1].replace('-O2', '-O0'));
  assert.equal(folder.run('./game').text, firstOutput);
});

test("the README's commands and C program run", () => {
  const folder = user({ 'game.c': examplesOf('README.md', 'c')[0] });
  folder.shell(`${examplesOf('docs/c.md', 'sh')[0].trim()} -Wall -Wextra -Werror`);
  assert.equal(folder.run('./game').text, 'drawn\n');
  folder.shell(
    'clang-19 -Wall -Wextra -Werror -fsyntax-only game.c $(pkg-config --cflags spangle)',
  );
  folder.shell(examplesOf('README.md', 'sh')[1]);
  assert.equal(folder.decode('sky.png').length, 1280 * 720 * 4);
});

test("the manual's fragments run", () => {
  const folder = user({
    'main.c': `#include "headless/headless.h"
#include <assert.h>
#include <spangle/io.h>
#include <spangle/spangle.h>
#define check(call) if (call) return fputs(spg_stage_error(stage), stderr), 1
#define glfwGetProcAddress spg_headless_gl_desc(context).load
int main(void) {
    const char *cause;
    spg_headless *context = spg_headless_open(NULL, &cause);
    spg_gl_target target;
    spg_stage *stage;
    assert(context && spg_headless_resize(context, 640, 360, &target));
    assert(spg_stage_create(NULL, &stage) == SPG_OK);
    spg_gl *gl;
    const spg_gl_desc own = spg_headless_gl_desc(context);
    check(spg_gl_create(stage, &own, &gl));
    const uint32_t framebuffer = target.framebuffer, pitch = 2600, elapsed_ms = 16;
    static uint8_t screen[360][2600];
    ${fragments.map((fragment) => `{\n${fragment}}\n`).join('')}
}`,
    'crowd.json': JSON.stringify({
      frames: [0, 16].map((x) => ({ filename: `${x}`, frame: { x, y: 0, w: 16, h: 16 } })),
      meta: { image: 'crowd.png', frameTags: [{ name: 'walk', from: 0, to: 1 }] },
    }),
  });
  folder.env.SOURCE = join(root, 'src');
  folder.shell(`spangle new starfield -o sky.json
    spangle render sky.json -o crowd.png --size 32x16
    cp "$SOURCE/../examples/c/explosion.json" .
    cc -Wall -Wextra -Werror main.c -I"$SOURCE" "$SOURCE/headless/headless.c" \\
      $(pkg-config --cflags --libs spangle_io)
    ./a.out`);
});

test('the loaders of SDL, GLFW and EGL are taken with no warning', () => {
  const program = (wrap) => `#include <spangle/gl.h>
#include <EGL/egl.h>
#include <GLFW/glfw3.h>
#include <SDL.h>
spg_gl_loader loaders[] = {${wrap}(SDL_GL_GetProcAddress), ${wrap}(glfwGetProcAddress), eglGetProcAddress};
`;
  user({
    'plain.c': `${program('')}spg_gl_desc desc = {.load = SDL_GL_GetProcAddress};`,
    'strict.c': program('SPG_GL_LOADER').replace(', eglGetProcAddress', ''),
    'strict.cpp': program('SPG_GL_LOADER'),
  }).shell(`for compiler in gcc clang-19; do
      check="$compiler -Wall -Wextra -Werror -fsyntax-only $(pkg-config --cflags spangle sdl2)"
      $check plain.c && $check -Wpedantic strict.c strict.cpp || exit
    done`);
});

test('each header stands alone in C and in C++, and links from C++', () => {
  const folder = user({
    'main.cpp': `#include <spangle/io.h>
#include <spangle/spangle.h>
int main() { spg_stage *stage; return spg_stage_create(nullptr, &stage); }`,
  });
  folder.shell(`
    flags="-Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags spangle)"
    for header in ${prefix}/include/spangle/*.h; do
      printf '%s\\n' "#include <$header>" 'int main(void);' | gcc -x c -std=c11 -fsyntax-only $flags -
      echo "#include <$header>" | g++ -x c++ -std=c++11 -fsyntax-only $flags -
    done
    g++ $flags main.cpp $(pkg-config --libs spangle) && ./a.out`);
});

test('the libraries define every public function, and no name without spg_', () => {
  const shared = system.list('usr/lib').includes('libspangle.so');
  const command = shared ? '--dynamic usr/lib/*.so' : '--extern-only usr/lib/*.a';
  const names = system.shell(`nm --defined-only --just-symbols ${command}`).text.match(/^\S+$/gm);
  assert.deepEqual(
    names.filter((name) => !name.startsWith('spg_')),
    [],
  );

  const headers = system.shell('cat usr/include/spangle/*.h').text;
  const declared = [...headers.matchAll(/^SPG_API [^(]*?(\w+)\(/gm)].map((match) => match[1]);
  assert.ok(declared.length > 50);
  assert.deepEqual(
    declared.filter((name) => !names.includes(name)),
    [],
  );
});

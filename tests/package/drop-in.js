// A program outside the checkout that has only spangle.c and spangle.h.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Folder, build, root } from '../cli/support.js';

const PICTURE_SIZE = 333 * 200 * 4;

export function dropInProject() {
  return new Folder({
    'spangle/spangle.c': readFileSync(join(build, 'drop-in/spangle.c')),
    'spangle/spangle.h': readFileSync(join(build, 'drop-in/spangle.h')),
    'picture.c': readFileSync(join(root, 'tests/package/tools/picture.c')),
  });
}

// If this fails with a redefinition, two files of the core use that name in a way that
// tools/amalgamate does not see, as when a macro pastes it together. Rename one of them.
export function compileDropIn(folder, compiler, output) {
  folder.run(
    `${compiler} -O2 -Wall -Wextra -Werror -I. picture.c spangle/spangle.c -lm -o ${output}`,
  );
}

// `command` runs a build of tools/picture.c, which draws once with each instruction set.
export function assertSamePictures(folder, command) {
  folder.run([join(build, 'tests/package/picture'), 'library.rgba']);
  folder.run([...command, 'other.rgba']);
  const [wanted, got] = ['library.rgba', 'other.rgba'].map((name) => folder.read(name));
  assert.ok(new Set(wanted).size > 200, 'the picture has ink');
  assert.equal(got.length / PICTURE_SIZE, wanted.length / PICTURE_SIZE, 'instruction sets');
  assert.ok(got.equals(wanted), 'the pixels differ');
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSamePictures, compileDropIn, dropInProject } from './drop-in.js';

for (const compiler of ['gcc', 'clang-19']) {
  test(`spangle.c builds with ${compiler}, keeps its SIMD and draws the library's picture`, () => {
    const folder = dropInProject();
    compileDropIn(folder, compiler, 'picture');
    assertSamePictures(folder, ['./picture']);
    if (process.arch === 'x64') {
      const code = folder.run('objdump --disassemble picture').text;
      for (const wide of [/vmulps.*%ymm/, /vmulps.*%zmm/]) assert.ok(wide.test(code), String(wide));
    }
    const names = folder.run('nm --defined-only --extern-only picture').text.match(/ T [a-z]\w*/g);
    assert.deepEqual(
      names.filter((name) => !/ (spg_|main$)/.test(name)),
      [],
    );
  });
}

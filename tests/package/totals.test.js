// The line that ends `./dev test`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Folder, root } from '../cli/support.js';

test('the last line totals the cases in C and JavaScript, crashes included', () => {
  const folder = new Folder({
    'package.json': { type: 'module' },
    'some.test.js': `import { test } from 'node:test';
      test('passes', () => {}); test.skip('skips', () => {}); test('fails', () => { throw 1; });`,
    'dies.test.js': 'process.exit(3);',
    'cases.c': `#include <setjmp.h>
      #include <stdarg.h>
      #include <stddef.h>
      #include <cmocka.h>
      static void passes(void **state) {}
      static void passes_too(void **state) {}
      static void skips(void **state) { skip(); }
      static void fails(void **state) { fail(); }
      int main(int count, char **arguments) {
        const struct CMUnitTest tests[] = {cmocka_unit_test(passes), cmocka_unit_test(passes_too),
                                           cmocka_unit_test(skips), cmocka_unit_test(fails)};
        return _cmocka_run_group_tests("", tests, 2 + count, NULL, NULL);
      }`,
    'CTestTestfile.cmake': `add_test(good_cases ./cases)
      add_test(bad_cases ./cases all)
      add_test(good_plain true)
      add_test(bad_plain false)`,
  });
  folder.env.SOURCE = root;
  delete folder.env.NODE_TEST_CONTEXT;
  folder.shell('cp "$SOURCE"/tests/{run,totals}.js . && cc cases.c -lcmocka -o cases');
  const ending = (words) => {
    const { status, text } = folder.attempt(`node run.js --ctest=.${words}`);
    return [status, text.trimEnd().split('\n').at(-1)];
  };
  assert.deepEqual(ending(''), [1, '6 passed, 4 failed, 3 skipped']);
  assert.deepEqual(ending(' good'), [0, '3 passed, 0 failed, 1 skipped']);
  folder.fails('node run.js --ctest=. nothing', 1, /No test matches "nothing"/);
});

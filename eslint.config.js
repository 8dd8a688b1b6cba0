import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/', 'build-*/', 'dist/', 'web/src/generated/'] },
  js.configs.recommended,
  {
    // Tests and benchmarks run in Node and hand functions to a page, so they see both.
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: ['error', 'smart'], 'no-eval': 'error', 'prefer-const': 'error' },
  },
  {
    files: ['web/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);

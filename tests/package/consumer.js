// A small project of a user's, made from the examples in docs/c.md.
import assert from 'node:assert/strict';
import { Folder } from '../cli/support.js';
import { examplesOf } from '../web/manual.js';

export const [firstProgram, ...fragments] = examplesOf('docs/c.md', 'c');
export const [fetchContent, findPackage] = examplesOf('docs/c.md', 'cmake');
export const firstOutput = 'green 255, alpha 153\n';

// Builds and runs the first program with CMake, and returns its folder.
export function buildWithCMake(lines, options, files = {}) {
  const folder = new Folder({
    'game.c': firstProgram,
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)
project(game C)
add_executable(game game.c)
${lines}`,
    ...files,
  });
  folder.run(['cmake', '-G', 'Ninja', '-B', 'build', ...options]);
  folder.run('cmake --build build');
  assert.equal(folder.run('build/game').text, firstOutput);
  return folder;
}

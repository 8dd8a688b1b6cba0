import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Folder, root } from '../cli/support.js';

test('the npm tarball installs with no warning about scripts', () => {
  const project = new Folder({ 'package.json': { private: true } });
  // dist/ is built already, and other tests are reading it.
  const tarball = project.run(['npm', 'pack', '--ignore-scripts', root]).text.trim();
  const { errors } = project.run(`npm install --offline --no-audit --loglevel warn ./${tarball}`);
  assert.doesNotMatch(errors, /script/);
  assert.ok(project.list('node_modules/spangle/dist').includes('spangle.js'));
});

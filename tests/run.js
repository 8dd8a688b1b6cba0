// Runs every tests/**/*.test.js, or those whose path holds one of the arguments. They run one at a
// time, because most start a browser.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('.', import.meta.url));
const words = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith('.test.js'))
  .filter((file) => words.length === 0 || words.some((word) => file.includes(word)))
  .sort();

const failed = files.filter((file) => {
  console.log(`\ntests/${file}`);
  const run = spawnSync(process.execPath, ['--test-reporter=spec', folder + file], {
    stdio: 'inherit',
  });
  return run.status !== 0;
});

if (files.length === 0 || failed.length > 0) {
  console.error(files.length === 0 ? 'No test matches.' : `Failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}

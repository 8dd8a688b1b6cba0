// Runs every tests/**/*.test.js, or those whose path holds one of the arguments. They run one at a
// time, because most start a browser.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const PATIENCE = 600_000; // for one file; a test that waits for an event in vain would wait for ever

const folder = fileURLToPath(new URL('.', import.meta.url));
const all = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.test.js'));
const words = process.argv.length > 2 ? process.argv.slice(2) : [''];
const files = all.filter((file) => words.some((word) => file.includes(word))).sort();

const unmatched = words.find((word) => !all.some((file) => file.includes(word)));
if (unmatched !== undefined) {
  console.error(`No test matches "${unmatched}".`);
  process.exit(1);
}

const failed = files.filter((file) => {
  console.log(`\ntests/${file}`);
  const run = spawnSync(process.execPath, ['--test-reporter=spec', folder + file], {
    stdio: 'inherit',
    timeout: PATIENCE,
    killSignal: 'SIGKILL',
  });
  if (run.error) console.error(run.error.message);
  return run.status !== 0;
});

if (failed.length > 0) {
  console.error(`Failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}

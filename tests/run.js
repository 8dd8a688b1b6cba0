// Runs every tests/**/*.test.js, or those whose path holds one of the arguments, and ends with a
// line of totals. With --ctest=FOLDER it first runs the C tests there whose names hold one.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { countCTest, countTap } from './totals.js';

const PATIENCE = 600_000; // for one file; a test that waits for an event in vain would wait for ever

const { values, positionals } = parseArgs({
  options: { ctest: { type: 'string' } },
  allowPositionals: true,
});
const words = positionals.length > 0 ? positionals : [''];
const isWanted = (name) => words.some((word) => name.includes(word));

const scratch = mkdtempSync(join(tmpdir(), 'spangle-totals-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const report = join(scratch, 'report');
const totals = { passed: 0, failed: 0, skipped: 0 };
const failures = [];

// Runs a program that writes `report`. One that dies without telling of a failure counts as one.
function run(name, program, options, count, timeout) {
  writeFileSync(report, '');
  const ended = spawnSync(program, options, { stdio: 'inherit', timeout, killSignal: 'SIGKILL' });
  if (ended.error) console.error(ended.error.message);
  const counts = count(readFileSync(report, 'utf8'));
  if (ended.status !== 0) counts.failed ||= 1;
  for (const kind in totals) totals[kind] += counts[kind];
  if (counts.failed > 0) failures.push(name);
}

function listCTests() {
  if (!values.ctest) return [];
  const { stdout } = spawnSync('ctest', ['--test-dir', values.ctest, '--show-only']);
  return [...String(stdout).matchAll(/^ +Test +#\d+: (\S+)/gm)].map((match) => match[1]);
}

const folder = fileURLToPath(new URL('.', import.meta.url));
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.test.js'));
const programs = listCTests();

const unmatched = words.find(
  (word) => ![...files, ...programs].some((name) => name.includes(word)),
);
if (unmatched !== undefined || (values.ctest && programs.length === 0)) {
  console.error(`No test matches "${unmatched ?? values.ctest}".`);
  process.exit(1);
}

if (programs.some(isWanted)) {
  const options = [
    ...['--test-dir', values.ctest, '-R', `^(${programs.filter(isWanted).join('|')})$`],
    ...['--parallel', String(availableParallelism()), '--output-on-failure'],
    ...['--output-junit', report, '--test-output-size-passed', '10000000'],
  ];
  run('ctest', 'ctest', options, countCTest);
}

// One at a time, because most start a browser.
for (const file of files.filter(isWanted).sort()) {
  console.log(`\ntests/${file}`);
  const options = [
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=tap', `--test-reporter-destination=${report}`],
  ];
  run(file, process.execPath, [...options, folder + file], countTap, PATIENCE);
}

console.log(failures.length > 0 ? `\nFailed: ${failures.join(', ')}` : '');
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exitCode = failures.length > 0 ? 1 : 0;

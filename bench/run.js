// The benchmark's command line. `./dev bench` builds what it needs and then runs this.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../tests/web/harness.js';
import { chart } from './chart.js';
import { measureCold } from './cold.js';
import { contenders } from './contenders.js';
import { measureData } from './data.js';
import { measureGpuCost } from './gpu-cost.js';
import { sizes, usualCounts } from './input.js';
import { execute, folder } from './native.js';
import { measurePresets } from './presets.js';
import { figure, note, report } from './report.js';
import { Suite } from './suite.js';
import { summary } from './summary.js';
import { wideCases } from './wide.js';

const groups = { main: Object.keys(usualCounts), wide: Object.keys(wideCases) };
// The workloads that have a method of their own: where their rows go, and whom they measure.
const others = {
  cold: { key: 'cold', contender: 'js', measure: measureCold, hasPeers: true },
  presets: { key: 'presets', contender: 'js', measure: measurePresets },
  data: { key: 'data', contender: 'js', measure: measureData },
  'gpu-cost': {
    key: 'gpuCost',
    contender: 'js-gl',
    measure: () => measureGpuCost().catch(skip),
    hasPeers: true,
  },
};
const words = (object) => Object.keys(object).join(' ');
const help = `Usage: ./dev bench [WORKLOAD...] [OPTION...]

Workloads (default: all)
  main, or any of: ${words(usualCounts)}
  wide, or any of: ${words(wideCases)}
  cold: from an effect's import to its first frame
  presets: each preset's script time on the CPU renderer
  data: updates, lassos and hovers on a million points
  gpu-cost: static counts of the shaders, compiled for Mali, Adreno and AMD (needs Debian 12)

  --size A,B           ${words(sizes)}: 1/100, once and ten times the count
  --via A,B            interfaces: js c cli python
  --with A,B           ${words(contenders)}
  --launches N         rounds, each with a new browser, of which the best counts;
                       default 3, or 1 with a choice above
  --budget MS          time that each measurement spends on frames; default 300
  --against FOLDER     also measure another checkout, which ./dev bench has built, on the
                       workloads that need no feature newer than 0.1.0
  --software-baseline  run the baseline for real GPUs on software GL too, at 1/1000 of its counts
  --from FILE          report an earlier run's JSON, and measure nothing
  --write              put a summary in docs/performance.md and its chart`;

function refuse(message) {
  console.error(`${message}\n\n${help}`);
  process.exit(2);
}

function choose(given, known) {
  const unknown = given?.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`"${unknown}" is not one of: ${known.join(' ')}`);
  return known.filter((name) => !given || given.includes(name));
}

function whole(text) {
  return /^[1-9]\d*$/.test(text) ? +text : refuse(`"${text}" is not a whole number above 0`);
}

function parse() {
  const typed = (type, ...names) => names.map((name) => [name, { type }]);
  const options = Object.fromEntries([
    ...typed('string', 'size', 'via', 'with', 'launches', 'budget', 'against', 'from'),
    ...typed('boolean', 'software-baseline', 'write', 'help'),
  ]);
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

function findCheckout(path) {
  const missing = ['build/spangle-bench', 'dist/spangle.js'].find(
    (file) => !existsSync(join(path, file)),
  );
  return missing ? refuse(`${path} has no ${missing}`) : path;
}

function readOptions(values, positionals) {
  const named = positionals.flatMap((name) => groups[name] ?? name);
  const interfaces = choose(values.via?.split(','), ['js', 'c', 'cli', 'python']);
  const narrowed = named.length || values.size || values.via || values.with;
  return {
    workloads: choose(named.length ? named : undefined, [
      ...groups.main,
      ...groups.wide,
      ...Object.keys(others),
    ]),
    sizes: choose(values.size?.split(','), Object.keys(sizes)),
    contenders: choose(values.with?.split(','), Object.keys(contenders)).filter(
      (name) =>
        interfaces.includes(contenders[name].via) && (values.against || !contenders[name].before),
    ),
    named: Boolean(values.with),
    launches: whole(values.launches ?? (narrowed ? '1' : '3')),
    budget: whole(values.budget ?? '300'),
    against: values.against && findCheckout(values.against),
    softwareBaseline: values['software-baseline'],
  };
}

// The peers have a package of their own, so that an ordinary install stays small.
function installPeers() {
  const time = (path) => statSync(`bench/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (time('node_modules/.package-lock.json') >= time('package-lock.json')) return;
  console.error('Installing the peers into bench/node_modules/');
  execute('npm', ['ci', '--prefix', 'bench', '--ignore-scripts', '--no-audit', '--no-fund']);
}

const took = (elapsed) => `(${(elapsed / 1000).toFixed(1)} s)`;

function onRow(row, elapsed) {
  const what = `${row.workload} ${row.size} ${row.contender}`.padEnd(36);
  const time = row.frames ? `${figure(row.median)} ms` : '';
  console.error(`${what}${time.padStart(11)}  ${took(elapsed)} ${note(row)}`);
}

function skip(error) {
  console.error(`gpu-cost was skipped: ${error.message}`);
  return [];
}

async function measure(options) {
  mkdirSync(folder, { recursive: true });
  const chosen = Object.keys(others).filter(
    (name) =>
      options.workloads.includes(name) && options.contenders.includes(others[name].contender),
  );
  const needsPeers = (name) => contenders[name].module && contenders[name].peer;
  if (chosen.some((name) => others[name].hasPeers) || options.contenders.some(needsPeers))
    installPeers();
  const results = {
    command: ['./dev bench', ...process.argv.slice(2)].join(' '),
    date: new Date().toISOString().slice(0, 10),
    versions: {
      ...JSON.parse(readFileSync('bench/package.json')).dependencies,
      SDL: String(execute('pkg-config', ['--modversion', 'sdl2'])).trim(),
    },
    ...(await new Suite({ ...options, onRow }).run()),
  };
  if (!results.rows.length && !chosen.length)
    refuse('None of these contenders runs these workloads.');
  for (const [name, { key, measure }] of Object.entries(others)) {
    const began = performance.now();
    results[key] = chosen.includes(name) ? await measure(options) : [];
    if (chosen.includes(name))
      console.error(`${name.padEnd(47)}  ${took(performance.now() - began)}`);
  }
  results.seconds = Math.round(process.uptime());
  writeFileSync(`${folder}/results.json`, JSON.stringify(results, null, 1));
  console.error(`Wrote ${folder}/results.json\n`);
  return results;
}

function writeManual(results) {
  const path = 'docs/performance.md';
  const [begin, end] = ['<!-- results: begin -->', '<!-- results: end -->'];
  const [before, , after] = readFileSync(path, 'utf8').split(new RegExp(`${begin}|${end}`));
  if (after === undefined) throw new Error(`${path} lacks ${begin} or ${end}`);
  writeFileSync(path, `${before}${begin}\n\n${summary(results)}\n\n${end}${after}`);
  mkdirSync('docs/images', { recursive: true });
  writeFileSync('docs/images/performance.svg', chart(results));
}

// Playwright would only close its browser, and the run would go on.
process.on('SIGTERM', () => process.exit(143));

const { values, positionals } = parse();
if (values.help) {
  console.log(help);
} else {
  const earlier = values.from && JSON.parse(readFileSync(values.from));
  process.chdir(root);
  const results = earlier || (await measure(readOptions(values, positionals)));
  console.log(report(results));
  if (values.write) writeManual(results);
  // A peer's fault is noted in its row. A missed target is a result, and no failure.
  const faults = results.rows.filter(
    (row) =>
      !contenders[row.contender].peer &&
      !contenders[row.contender].before &&
      (row.error || row.difference),
  );
  for (const row of faults) console.error(`${row.workload}, ${row.contender}: ${note(row)}`);
  process.exitCode = faults.length ? 1 : 0;
}

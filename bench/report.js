// All of a run's results as Markdown, which reads well in a terminal too.
import { cell, contenders, fastestPeer, inBrowser } from './contenders.js';
import { gpus } from './gpu-cost.js';
import { usualCounts } from './input.js';
import { judgeTargets } from './targets.js';
import { wideCases } from './wide.js';

// Three significant digits, but no finer than a microsecond.
export function figure(number) {
  if (!Number.isFinite(number)) return '';
  const digits = Math.abs(number) >= 100 ? Math.round(number) : +number.toPrecision(3);
  return digits.toLocaleString('en', { maximumFractionDigits: 3 });
}

const megabytes = (bytes) => (bytes ? figure(bytes / 1e6) : '');

function table(header, rows) {
  const cells = [header, ...rows].map((row) => header.map((_, i) => row[i] ?? ''));
  const widths = header.map((_, i) => Math.max(3, ...cells.map((row) => row[i].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const line = (row) => `| ${row.map((text, i) => text.padEnd(widths[i])).join(' | ')} |`;
  return cells.map(line).join('\n');
}

export function note({ skipped, error, difference }) {
  if (skipped) return `skipped: ${skipped}`;
  if (error) return `failed: ${error.replaceAll('|', '/')}`;
  return difference ? `picture differs: ${difference}` : '';
}

function lead(rows, row) {
  const peer = fastestPeer(cell(rows, row.workload, row.size), inBrowser(row.contender));
  return peer && row.frames ? `${figure(peer.median / row.median)}×` : '';
}

function workloadTable(rows, workload) {
  const order = Object.keys(contenders);
  const own = rows.filter((row) => row.workload === workload);
  const sizes = [...new Set(own.map((row) => row.size))];
  const rank = (row) => sizes.indexOf(row.size) * order.length + order.indexOf(row.contender);
  const header = ['Items', 'Contender', 'Frame', 'Worst', 'Script', 'Set-up', 'First frame'];
  return table(
    [...header, 'MB', 'GPU MB', 'Speed', 'Note'],
    own
      .sort((a, b) => rank(a) - rank(b))
      .map((row) => [
        figure(row.count),
        contenders[row.contender].label,
        ...[row.median, row.worst, row.script, row.setup, row.first].map(figure),
        ...[row.bytes, row.gpuBytes].map(megabytes),
        lead(rows, row),
        note(row),
      ]),
  );
}

function wideTable(rows) {
  const header = ['Case', 'What', 'Items', 'Contender', 'Frame', 'Worst', 'Load', 'To first frame'];
  return table(
    [...header, 'MB', 'Note'],
    rows.map((row, i) => [
      ...(row.workload === rows[i - 1]?.workload
        ? ['', '', '']
        : [row.workload, wideCases[row.workload].what, figure(row.count)]),
      contenders[row.contender].label,
      ...[row.median, row.worst, row.setup, row.open + row.setup + row.first].map(figure),
      megabytes(row.bytes),
      note(row),
    ]),
  );
}

function coldTable(rows) {
  return table(
    ['Effect', 'Library', 'To first frame', 'Longest task'],
    rows.map(({ effect, library, first, longest }) => [
      effect,
      library,
      figure(first),
      figure(longest),
    ]),
  );
}

function presetTable(rows) {
  return table(
    ['Preset', '1920×1080', '390×844 at a pixel ratio of 3'],
    rows.map(({ preset, desktop, phone }) => [preset, figure(desktop), figure(phone)]),
  );
}

function dataTable(rows) {
  return table(
    ['Call', 'Items', 'Time'],
    rows.map(({ call, count, time }) => [call, figure(count), figure(time)]),
  );
}

function gpuCostSection(rows) {
  const header = [
    'Workload',
    'GPU',
    'Contender',
    'An item',
    'A pixel of it',
    'A pixel of the frame',
  ];
  const order = Object.keys(gpus);
  const rank = (row) => (row.workload === 'stars' ? 0 : order.length) + order.indexOf(row.gpu);
  const cells = [...rows]
    .sort((a, b) => rank(a) - rank(b))
    .map((row) => [
      row.workload,
      gpus[row.gpu].label,
      contenders[row.contender].label,
      ...[row.item, row.pixel, row.frame || NaN].map(figure),
      row.gpu === 'amd-renoir' ? figure(row.compile) : '', // the others compile under emulation
    ]);
  return [
    '## Compiled for real GPUs',
    "These are static counts from each GPU's compiler, not timings.",
    table([...header, 'Compiling, ms'], cells),
  ];
}

export function tally(targets) {
  return ['met', 'missed', 'unmeasured']
    .map((verdict) => `${targets.filter((target) => target.verdict === verdict).length} ${verdict}`)
    .join(', ');
}

function targetSection(results) {
  const all = judgeTargets(results);
  const shown = all.filter(({ verdict }) => verdict !== 'unmeasured');
  const rows = shown.map(({ group, what, value, least, most, unit, verdict }, i) => [
    group === shown[i - 1]?.group ? '' : group,
    what,
    least ? `at least ${least}${unit}` : `at most ${most}${unit}`,
    figure(value) + unit,
    verdict === 'missed' ? '**missed**' : verdict,
  ]);
  const header = ['Measure', 'Case', 'Target', 'Measured', 'Result'];
  return rows.length ? ['## Targets', `${tally(all)}.`, table(header, rows)] : [];
}

function describeMachine({ cpu, cores, gigabytes, browser, browserGl, gl }) {
  return [
    `${cpu}, ${cores} cores, ${gigabytes} GiB`,
    browser && `Chromium ${browser} on ${browserGl ?? 'no WebGL'}`,
    gl && `native GL on ${gl}`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function describeRun({ command, date, seconds, machine, versions }) {
  const peers = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  return (
    `Measured by \`${command}\` on ${date}, in ${seconds} s: ${describeMachine(machine)}. ` +
    `Peers: ${peers.join(', ')}. Times are in milliseconds.`
  );
}

// The targets come last, where the eye rests.
export function report(results) {
  const { rows } = results;
  const measured = Object.keys(usualCounts).filter((name) =>
    rows.some((row) => row.workload === name),
  );
  const wide = rows.filter((row) => row.workload in wideCases);
  return [
    describeRun(results),
    ...measured.flatMap((name) => [`## ${name}`, workloadTable(rows, name)]),
    ...(wide.length ? ['## Wide suite', wideTable(wide)] : []),
    ...(results.gpuCost.length ? gpuCostSection(results.gpuCost) : []),
    ...(results.cold.length
      ? ['## Cold start, CPU slowed four times', coldTable(results.cold)]
      : []),
    ...(results.presets.length ? ['## Presets, script a frame', presetTable(results.presets)] : []),
    ...(results.data.length ? ['## Updates, lassos and hovers', dataTable(results.data)] : []),
    ...targetSection(results),
  ].join('\n\n');
}

// What the manual shows of a run: the frame times at the usual counts, and the targets.
import { cell, contenders, fastestPeer } from './contenders.js';
import { usualCounts } from './input.js';
import { describeRun, figure, tally } from './report.js';
import { judgeTargets } from './targets.js';

const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function frameTable(rows) {
  const name = (row) => contenders[row.contender].label.split(',')[0];
  const peer = (row) => (row ? `${figure(row.median)}, ${name(row)}` : '');
  const lines = Object.entries(usualCounts).flatMap(([workload, count]) => {
    const at = cell(rows, workload, 'usual');
    const own = (contender) => figure(at[contender]?.median);
    const browser = [own('js'), own('js-gl'), peer(fastestPeer(at, true))];
    const native = [own('cpu'), own('gl'), peer(fastestPeer(at, false))];
    return Object.keys(at).length ? [[workload, figure(count), ...browser, ...native]] : [];
  });
  const browser = ['Browser, default', 'Browser, GL', 'Fastest browser peer'];
  return table(['Workload', 'Items', ...browser, 'C, CPU', 'C, GL', 'Fastest native peer'], lines);
}

// One row for each measure. It names the cases that missed, and gives the range of the others.
function targetTable(targets) {
  const withVerdict = (group, verdict) =>
    targets.filter((target) => target.group === group && target.verdict === verdict);
  const full = ({ what, value, unit, least, most }) =>
    `${what} ${figure(value)}${unit} (${least ?? most})`;
  const range = (met) => {
    const values = met.map(({ value }) => value);
    const [least, most] = [Math.min(...values), Math.max(...values)].map(figure);
    return `${met.length} cases, ${least} to ${most}${met[0].unit}`;
  };
  const rows = [...new Set(targets.map(({ group }) => group))].map((group) => {
    const [met, missed] = [withVerdict(group, 'met'), withVerdict(group, 'missed')];
    const shown = met.length > 3 ? range(met) : met.map(full).join('; ');
    return [
      group,
      met.length + missed.length ? shown : 'Not measured',
      missed.map(full).join('; '),
    ];
  });
  return table(['Measure', 'Met', 'Missed'], rows);
}

export function summary(results) {
  const targets = judgeTargets(results);
  return [
    describeRun(results),
    '## Frame times',
    frameTable(results.rows),
    '## Targets',
    `Of the targets, there are ${tally(targets)}. Each is in brackets after its figure.`,
    targetTable(targets),
  ].join('\n\n');
}

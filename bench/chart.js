// The frame times at the usual counts as an SVG chart: a panel a workload, with bars from zero.
import { cell, contenders, inBrowser } from './contenders.js';
import { usualCounts } from './input.js';
import { figure } from './report.js';

const PANEL = 440;
const LABELS = 190;
const BAR = 180;
const LINE = 17;

const text = (x, y, content, more = '') => `<text x="${x}" y="${y}"${more}>${content}</text>`;

function panel(title, rows, x, y) {
  const longest = Math.max(...rows.map((row) => row.median));
  return [
    text(x, y, title, ' font-weight="bold"'),
    ...rows.flatMap(({ contender, median }, i) => {
      const { label, peer } = contenders[contender];
      const base = y + (i + 1) * LINE;
      const width = Math.max(1, Math.round((BAR * median) / longest));
      const place = `x="${x + LABELS}" y="${base - 10}" width="${width}" height="12"`;
      return [
        text(x, base, label.replaceAll('`', '')),
        `<rect ${place} fill="${peer ? '#9aa4b2' : '#2563eb'}"/>`,
        text(x + LABELS + width + 5, base, figure(median)),
      ];
    }),
  ];
}

export function chart({ rows, machine }) {
  // Software GL draws Phaser's instances one by one, which says nothing about Phaser.
  const hidden = ['cli', /SwiftShader|llvmpipe/.test(machine.browserGl) && 'phaser'];
  const parts = [
    text(
      16,
      26,
      `Milliseconds a frame; shorter is better. ${machine.cores} cores.`,
      ' font-size="14"',
    ),
  ];
  let y = 56;
  for (const [workload, count] of Object.entries(usualCounts)) {
    const shown = Object.values(cell(rows, workload, 'usual')).filter(
      (row) => !hidden.includes(row.contender) && !contenders[row.contender].before,
    );
    const sides = [true, false].map((side) =>
      shown.filter((row) => inBrowser(row.contender) === side),
    );
    for (const [i, side] of sides.entries()) {
      const title = `${workload}, ${figure(count)} items, ${i ? 'native' : 'browser'}`;
      if (side.length) parts.push(...panel(title, side, 16 + i * PANEL, y));
    }
    if (shown.length) y += (Math.max(...sides.map((side) => side.length)) + 2) * LINE;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * PANEL + 16} ${y}" font-family="sans-serif" font-size="12" fill="#1f2937">
<rect width="100%" height="100%" fill="#fff"/>
${parts.join('\n')}
</svg>
`;
}

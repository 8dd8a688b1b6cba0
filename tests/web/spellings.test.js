// Seeded tables in many spellings: both CSV readers give the values that were written, and agree
// on what they refuse.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createStage } from 'spangle';
import { parseCsv } from 'spangle/csv';
import { Folder } from '../cli/support.js';

const COUNT = Number(process.env.SPANGLE_TABLES ?? 120);
let seed = 16;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (...choices) => choices[below(choices.length)];

const DAY = 864e5;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const LABELS = ['Ä', 'Ö', 'a, b', 'c; d', '5" disc', 'two\nlines', '€', '007', '7', 'NA', 'x|y'];

const layer = {
  x: { column: 'Größe' },
  y: { column: 'day', domain: ['1970-01-01', '2069-12-07'], range: [0, 36500] },
  size: { column: 'label', scale: 'category' },
};

function spellDate(style, days) {
  const date = new Date(days * DAY);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  return [
    date.toISOString(),
    date.toISOString().slice(0, 10),
    date.toUTCString(),
    `${month + 1}/${day}/${year}`,
    `${day}/${month + 1}/${year} 00:00`,
    `${day}.${month + 1}.${year}`,
    `${MONTHS[month]} ${day}, ${year}`,
    `${day}-${MONTHS[month]}-${String(year).slice(2)}`,
  ][style];
}

function spellNumber({ mark, group, unit }, number) {
  const [whole, decimals] = Math.abs(number * (unit === '%' ? 100 : 1))
    .toFixed(2)
    .split('.');
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, group) + mark + decimals;
  if (unit === '$') return number < 0 ? `($${digits})` : `$${digits}`;
  return (number < 0 ? '-' : '') + digits + unit;
}

function encode(text) {
  const windows = Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
  const wide = Buffer.from('\ufeff' + text, 'utf16le');
  return pick(
    Buffer.from(text),
    Buffer.from('\ufeff' + text),
    windows,
    wide,
    Buffer.from(wide).swap16(),
  );
}

// A file's text, and the x, y and size that its rows stand for.
function makeTable() {
  const separator = pick(',', ';', '\t', '|');
  const [mark, group] = pick(
    ['.', ''],
    ['.', ','],
    ['.', "'"],
    [',', ''],
    [',', '.'],
    [',', '\u00a0'],
  );
  const numbers = { mark, group, unit: pick('', '', '%', '$', ' €') };
  const [dates, quoteAll, pad] = [below(8), !below(3), pick('', '', ' ')];
  const quote = (cell) =>
    quoteAll || /^"|\n/.test(cell) || cell.includes(separator)
      ? `"${cell.replaceAll('"', '""')}"`
      : cell;
  const line = (...cells) => cells.map((cell) => pad + quote(cell) + pad).join(separator);
  const lines = pick([], ['Report'], ['# units: m, s', ''], [line('Sales', '', '')]);
  lines.push(line('label', pick('Größe', 'größe'), 'Day'));
  const [labels, wanted] = [[], []];
  for (let row = 0; row < 6; row++) {
    // The first is the 20th of January, which tells the day from the month.
    const [x, y, label] = [below(80000) / 4 - 5000, row ? below(30000) : 19, pick(...LABELS)];
    if (!labels.includes(label)) labels.push(label);
    wanted.push([x, y, labels.indexOf(label)]);
    lines.push(line(label, spellNumber(numbers, x), spellDate(dates, y)));
    if (!below(8)) lines.push(pick('', separator + separator));
  }
  const ending = pick('\n', '\r\n', '\r', undefined);
  const text = lines.map((line) => line + (ending ?? pick('\n', '\r\n'))).join('');
  return { text: pick(text, text.trimEnd()), wanted };
}

const round = (items) =>
  items.map((item) => [item.x, item.y, item.size].map((n) => Math.round(n * 100) / 100 + 0));
const cause = (message) =>
  message
    .replace(/^.*?layers\[0\]\.|"t\.csv": |^data: /gs, '')
    .replace(/^data: /, '')
    .trim();

async function inJavaScript(bytes) {
  const stage = await createStage({ width: 1, height: 1 });
  stage.on('warning', () => {});
  try {
    await stage.load({ layers: [{ data: await parseCsv(bytes, () => {}), ...layer }] });
    return round(stage.layers[0].getAll().filter(({ visible }) => visible));
  } catch (error) {
    return cause(error.message);
  } finally {
    stage.destroy();
  }
}

describe('tables in many spellings', () => {
  const folder = new Folder({ 'scene.json': { layers: [{ data: 't.csv', ...layer }] } });

  function natively(bytes) {
    folder.write('t.csv', bytes);
    const { status, text, errors } = folder.attempt('spangle inspect scene.json');
    return status
      ? cause(errors)
      : round(
          JSON.parse(`[${text.trim().replaceAll('\n', ',')}]`).filter(({ visible }) => visible),
        );
  }

  it('are read as they were written, by both readers', async () => {
    for (let i = 0; i < COUNT; i++) {
      const { text, wanted } = makeTable();
      const bytes = encode(text);
      assert.deepEqual(natively(bytes), wanted, text);
      assert.deepEqual(await inJavaScript(bytes), wanted, text);
    }
  });

  it('give both readers the same rows or the same error when they are damaged', async () => {
    const differing = [];
    let refused = 0;
    for (let i = 0; i < COUNT; i++) {
      let { text } = makeTable();
      for (let edits = 1 + below(3); edits--;) {
        const at = below(text.length);
        text =
          text.slice(0, at) +
          pick('"', '"', '""', ' "', '\n', '\r', ',', '\t', ' ', '\u00a0', '#', '') +
          text.slice(at + below(2));
      }
      const bytes = encode(text);
      const result = natively(bytes);
      const other = await inJavaScript(bytes);
      if (String(result) !== String(other)) differing.push(JSON.stringify([text, result, other]));
      refused += typeof result === 'string';
    }
    assert.deepEqual(differing, []);
    assert.ok(refused > COUNT / 10 && refused < COUNT * 0.9, `${refused} were refused`);
  });
});

// Reading CSV in JavaScript, in Node.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { createStage } from 'spangle';
import { parseCsv } from 'spangle/csv';
import { sharedData, skipWithoutData as skip } from './harness.js';
import { near } from './support.js';

describe('spangle/csv', () => {
  const plain = (table) => Object.entries(table).map(([name, column]) => [name, [...column]]);

  it('reads a table the same however a spreadsheet saved it', async () => {
    const expected = [
      ['name', ['a, "b"', 'ç']],
      ['mass', [1.5, NaN]],
    ];
    for (const text of [
      'name,mass\n"a, ""b""",1.5\nç,\n',
      '\ufeffname;mass\r\n"a, ""b""";1,5\r\n\r\nç;\r\n',
      'Masses\t\n name \tmass\n"a, ""b"""\t1.5\nç\t',
    ]) {
      assert.deepEqual(plain(await parseCsv(text)), expected);
      assert.deepEqual(plain(await parseCsv(Buffer.from(text))), expected);
    }
  });

  it('names the row of an unclosed quote', async () => {
    await assert.rejects(parseCsv('a,b\n1,2\n3,"4\n'), /^Error: row 3 has a quote that is never/);
  });

  it('takes 64-bit integers, Arrow tables and rows that link to others', async () => {
    const stage = await createStage({ width: 100, height: 100 });
    const xs = (data, x = { column: 'x' }) =>
      stage
        .addLayer({ data, x })
        .getAll()
        .map((item) => item.x);
    assert.deepEqual(xs({ x: BigInt64Array.of(-3n, 4n) }), [-3, 4]);
    const ids = BigUint64Array.of(2n ** 60n, 2n ** 60n + 1n, 2n ** 60n);
    assert.deepEqual(xs({ x: ids }, { column: 'x', scale: 'category' }), [0, 1, 0]);
    const vector = { [Symbol.iterator]: () => [5n, new Date(6)].values() };
    assert.deepEqual(xs({ schema: { fields: [{ name: 'x' }] }, getChild: () => vector }), [5, 6]);
    const parent = { x: '12%', children: [] };
    parent.children.push({ x: 2, parent });
    near(xs([parent, ...parent.children]), [0.12, 2], 1e-6);
    assert.throws(
      () => xs(parent.children, { column: 'parent' }),
      /row 1 of "parent".*not an object/,
    );
  });

  it('plots the zip codes', { skip }, async () => {
    const text = readFileSync(`${sharedData}/points-zipcodes/zipcodes.csv`, 'utf8');
    const stage = await createStage({ width: 100, height: 100 });
    const layer = stage.addLayer({
      data: await parseCsv(text),
      x: { column: 'longitude' },
      y: { column: 'latitude' },
    });
    const [, latitude, longitude] = text.trim().split('\n').at(-1).split(',').map(Number);
    const { x, y } = layer.at(-1).get();
    assert.equal(layer.count, 42049);
    near([x, y], [longitude, latitude], 1e-4);
  });
});

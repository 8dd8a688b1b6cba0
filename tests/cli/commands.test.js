// Usage, inspect, check and new.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Folder, chart, root } from './support.js';

const lines = (result) => result.text.trimEnd().split('\n');

test('--version agrees with the npm package', () => {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json')));
  assert.equal(new Folder().run('spangle --version').text, `spangle ${version}\n`);
});

test('the help, the man page and the manual name the same options', () => {
  const folder = new Folder();
  const man = readFileSync(join(root, 'cli/spangle.1.in'), 'utf8').replaceAll('\\-', '-');
  const manual = readFileSync(join(root, 'docs/command-line.md'), 'utf8');
  const help = ['', 'render ', 'play ', 'inspect ', 'check ', 'new ']
    .map((command) => folder.run(`spangle ${command}--help`).text)
    .join('');
  const named = (text) => [...new Set(text.match(/--[a-z]+/g))].sort();
  assert.deepEqual(named(man), named(help));
  for (const option of named(help)) assert.ok(manual.includes(option), option);
});

test('wrong usage has status 2, names the cause and writes nothing', () => {
  const folder = new Folder({ 's.json': chart });
  const cases = {
    '': /Usage/,
    ' paint': /no command paint/,
    ' render': /needs a scene/,
    ' render s.json': /needs -o/,
    ' render s.json -o': /-o needs/,
    ' render s.json t.json -o x.png': /too many: t.json/,
    ' render s.json -o x.jpg': /must end in .png/,
    ' render s.json -o x.png --colour red': /no option --colour/,
    ' render s.json -o x.png --time soon': /--time soon: expected milliseconds/,
    ' render s.json -o x.png --time nan': /--time nan/,
    ' render s.json -o x.png --frames 0:5': /is a still/,
    ' render s.json -o x.mp4 --time 5': /--time is for a still/,
    ' render s.json -o x.mp4 --frames 5:5': /B above A/,
    ' render s.json -o x.mp4 --fps 0': /--fps 0/,
    ' render s.json -o x.png --size 99999x10': /limit of 16384/,
    ' render s.json -o x.png --matte transparent': /opaque/,
    ' render s.json -o x.png --backend metal': /auto, cpu or gl/,
    ' render s.json -o x.png --threads 0': /from 1 to 256/,
    ' render s.json -o x.png --set tint': /NAME=VALUE/,
    ' render s.json -o x.png --fit fill': /contain, cover or reflow/,
    ' render s.json -o x.png --shutter 361': /from 0 to 360/,
    ' render s.json -o x.png --shutter nan': /from 0 to 360/,
    ' render s.json -o x.gif --quality 101': /from 0 to 100/,
    ' render s.json -o x.apng --quality 50': /APNG is always lossless/,
    ' render s.json -o %d-%d.png': /more than one place/,
    ' check s.json --threads 2': /check does not take --threads/,
    ' new': /starfield/,
  };
  for (const [words, message] of Object.entries(cases)) folder.fails(`spangle${words}`, 2, message);
  assert.deepEqual(folder.list(), ['s.json']);
});

test('bad input has status 1, and names the place and the cause', () => {
  const keys = {
    alpha: [
      [500, 1],
      [1000, 0],
      [400, 1],
    ],
  };
  const folder = new Folder({
    'keys.json': { layers: [{ x: 1, tracks: [{ keys }] }] },
    'syntax.json': '{\n  "width": ,\n}',
    'long.json': { duration: 1e12 },
    'chart.json': chart,
  });
  const message = /keys.json: layers\[0\].tracks\[0\].keys.alpha\[2\]: time 400 is before 1000/;
  for (const command of ['check', 'inspect', 'play', 'render -o x.png']) {
    folder.fails(`spangle ${command} keys.json`, 1, message);
  }
  folder.fails('spangle check syntax.json', 1, /syntax.json.*2\D+12/);
  folder.fails('spangle check absent.json', 1, /absent.json.*no such file/i);
  folder.fails('spangle check chart.json --set shade=red', 1, /shade/);
  folder.fails('spangle render long.json -o x.mp4', 1, /past the limit of 10000000/);
  folder.fails('spangle render chart.json -o x.mp4 --frames 30:', 1, /last frame is 29/);
});

test('check sums a scene up, and passes warnings on', () => {
  const folder = new Folder({
    'chart.json': chart,
    'table.json': { layers: [{ data: 't.csv', x: { column: 'a' }, y: { column: 'b' } }] },
    't.csv': 'a,b\n1,2\n,4\n',
  });
  const summary = 'chart.json: 128x64, 4 layers, 4 items, 1000 ms, 60 frames at 60 fps\n';
  assert.equal(folder.run('spangle check chart.json --fps=60').text, summary);
  const result = folder.run('spangle inspect table.json');
  assert.match(result.errors, /^spangle: warning: .*empty/);
  const { x, visible } = JSON.parse(lines(result)[1]);
  assert.deepEqual([x, visible], [null, false]);
});

test('inspect prints every property at a time, as it was written', () => {
  const name = 'a "quoted"\\\n星';
  const values = { x: 0.1, y: 300.7, size: 2.2, scaleX: -1, scaleY: 0.3, rotation: 33.3 };
  const layers = [
    { name, ...values, color: '#11223344', alpha: 0.35 },
    { x: [10000000.125, 10000001.3] },
    chart.layers[3],
  ];
  const folder = new Folder({ 's.json': { layers } });
  const items = lines(folder.run('spangle inspect s.json --time 1250')).map((l) => JSON.parse(l));
  const rest = { color: '#11223344', alpha: 0.35, visible: true, frame: 0 };
  assert.deepEqual(items[0], { layer: name, index: 0, ...values, ...rest });
  assert.deepEqual([items[1].layer, items[1].color], [1, '#ffffff']);
  assert.deepEqual([items[1].x, items[2].x], layers[1].x);
  assert.deepEqual([items[3].layer, items[3].x, items.length], ['runner', 28, 4]);
});

test('inspect adds no digits to positions that are measured from a far origin', () => {
  const x = [1000000.125, 1000003.3, null, 1000009.87];
  const y = [-5432100.1, -5432107.77, -5432103, -5432101.002];
  const view = [1e6, -5432110, 1e6 + 10, -5432100];
  const input = JSON.stringify({
    layers: [
      { x, y },
      { x, y, view },
    ],
  });
  const items = lines(new Folder().run('spangle inspect -', { input })).map((l) => JSON.parse(l));
  assert.deepEqual(
    items.map((item) => item.x),
    [...x, ...x],
  );
  assert.deepEqual(
    items.map((item) => item.y),
    [...y, ...y],
  );
});

test('inspect keeps order over many items, and reads standard input', () => {
  const x = Array.from({ length: 40000 }, (_, i) => i);
  const input = JSON.stringify({ layers: [{ x }] });
  const items = lines(new Folder().run('spangle inspect -', { input })).map((l) => JSON.parse(l));
  assert.equal(items.length, x.length);
  assert.ok(items.every((item, i) => item.index === i && item.x === i));
});

test('new gives each preset, which renders anywhere, and overwrites nothing', () => {
  const folder = new Folder();
  for (const file of readdirSync(join(root, 'scenes/presets'))) {
    const name = file.replace('.json', '');
    const text = readFileSync(join(root, 'scenes/presets', file), 'utf8');
    assert.equal(folder.run(`spangle new ${name}`).text, text);
    folder.run(`spangle new ${name} -o ${file}`);
    const { bytes } = folder.run(`spangle render ${file} -o - --size 160x90 --fps 4 --frames 0:8`);
    assert.ok(new Set(bytes).size > 8, `${name} draws something`);
  }
  folder.write('mine.json', 'mine');
  folder.fails('spangle new starfield -o mine.json', 1, /mine.json: File exists/);
  assert.equal(String(folder.read('mine.json')), 'mine');
  folder.fails('spangle new lava', 1, /no preset lava[^]*starfield/);
});

test('new --set writes defaults into the preset, and leaves the rest as it was', () => {
  const folder = new Folder();
  const plain = folder.run('spangle new text').text;
  const words = 'Say "hi", \\ 世界';
  const sets = [`text=${words}`, 'count=900', 'scatter=[-5, 5]', 'count=800', 'to=red'];
  const { text } = folder.run(['spangle', 'new', 'text', ...sets.flatMap((set) => ['--set', set])]);
  const wanted = JSON.parse(plain);
  Object.assign(wanted.params, { text: words, count: 800, scatter: [-5, 5], to: 'red' });
  assert.deepEqual(JSON.parse(text), wanted);
  const one = folder.run('spangle new text --set count=7').text;
  assert.equal(one, plain.replace(/"count": \d+/, '"count": 7'));

  // The points of an I lie in a tall box, and those of a dash in a wide one.
  const aspect = (letter) => {
    const input = folder.run(`spangle new text --set text=${letter} --set count=500`).text;
    const items = lines(folder.run('spangle inspect -', { input })).map((line) => JSON.parse(line));
    const extent = (axis) =>
      Math.max(...items.map((i) => i[axis])) - Math.min(...items.map((i) => i[axis]));
    return extent('x') / extent('y');
  };
  assert.ok(aspect('I') < 0.5 && aspect('—') > 2);

  folder.fails(
    'spangle new text --set txet=x -o x.json',
    1,
    /unknown param "txet"; did you mean "text"/,
  );
  folder.fails('spangle new text --set count=many -o x.json', 1, /params.count: expected/);
  assert.deepEqual(folder.list(), []);
  folder.run('spangle new text --set image=later.png');
});

// The generated JSON Schema and TypeScript types accept good scenes and catch mistakes.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import ts from 'typescript';
import { root } from '../web/harness.js';
import { examplesOf } from '../web/manual.js';

const read = (path) => readFileSync(root + path, 'utf8');

const files = ['scenes', 'tests/scene/version-1', 'tests/io/scenes']
  .flatMap((folder) =>
    readdirSync(root + folder, { recursive: true }).map((name) => `${folder}/${name}`),
  )
  .filter((path) => path.endsWith('.json'))
  .map(read);
const examples = readdirSync(`${root}docs`)
  .filter((name) => name.endsWith('.md'))
  .flatMap((name) => examplesOf(`docs/${name}`, 'json'));
// Atlases and tables lie among the samples.
const good = [...files, ...examples].filter((text) => 'layers' in JSON.parse(text));
const bad = [
  { widht: 3 },
  { layers: [{ colour: 'red' }] },
  { layers: [{ shape: 'cicle' }] },
  { layers: [{ size: 'large' }] },
  { layers: [{ x: { randm: [0, 1] } }] },
  { layers: [{ x: { random: [0] } }] },
  { layers: [{ tracks: [{ keys: { alpah: [[0, 1]] } }] }] },
  { layers: [{ tracks: [{ to: { alpah: 1 } }] }] },
  { compositions: [{ children: [{ to: { x: 1 } }] }] },
].map((scene) => JSON.stringify(scene));

test('the schema accepts the samples and refuses mistakes', () => {
  const ajv = new Ajv();
  const validate = ajv.compile(JSON.parse(read('schema/scene.schema.json')));
  assert.ok(good.length >= 12);
  for (const text of good) {
    assert.ok(validate(JSON.parse(text)), `${ajv.errorsText(validate.errors)} in ${text}`);
  }
  for (const text of bad) {
    assert.ok(!validate(JSON.parse(text)), text);
  }
});

test('the types accept the samples and refuse mistakes', () => {
  const name = `${root}web/src/samples.ts`;
  const source = [
    "import type { Scene } from './scene-types.js';",
    ...good.map((text) => `(${text}) satisfies Scene;`),
    ...bad.map((text) => `// @ts-expect-error\n(${text}) satisfies Scene;`),
  ].join('\n');
  const options = { strict: true, noEmit: true, skipLibCheck: true, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (path === name ? source : ts.sys.readFile(path));
  const problems = ts.getPreEmitDiagnostics(ts.createProgram([name], options, host));
  assert.equal(ts.formatDiagnosticsWithColorAndContext(problems, host), '');
});

// What a file that is dropped on the playground does to the scene's text.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { typeOf } from './files.js';

const spriteLayer = (name) => `{
      "image": ${JSON.stringify(name)}, "count": 40, "view": [0, 0, 1, 1], "size": { "random": [30, 110] },
      "x": { "random": [0, 1] }, "rotation": { "random": [-25, 25] },
      "tracks": [{ "keys": { "y": [[0, 1.2], [12000, -0.2]] }, "loop": true, "start": { "random": [-12000, 0] } }]
    }`;

const plotLayer = (name, [x, y]) => `{
      "data": ${JSON.stringify(name)}, "view": "data", "size": 6, "color": "gold",
      "x": { "column": ${JSON.stringify(x)} }, "y": { "column": ${JSON.stringify(y)} }
    }`;

// A table's columns by name, from a CSV file or from JSON rows or columns.
async function columnsOf(json, blob) {
  if (!json) return (await import('spangle/csv')).parseCsv(blob);
  if (!Array.isArray(json)) return json;
  return Object.fromEntries(
    Object.keys(json[0] ?? {}).map((name) => [name, json.map((row) => row?.[name])]),
  );
}

function appendLayer(text, layer) {
  const root = parseTree(text);
  if (root?.type !== 'object')
    return { from: 0, to: text.length, insert: `{\n  "layers": [\n    ${layer}\n  ]\n}\n` };
  const layers = findNodeAtLocation(root, ['layers']);
  const list = layers?.type === 'array' ? layers : root;
  const last = list.children.at(-1);
  const added = list === root ? `\n  "layers": [\n    ${layer}\n  ]` : `\n    ${layer}`;
  return {
    from: last ? last.offset + last.length : list.offset + 1,
    insert: (last ? ',' : '') + added,
  };
}

// The edit that puts a file to use, or undefined for an atlas, which the scene must name itself.
export async function editFor(text, name, blob) {
  if (typeOf(name).startsWith('image/')) return appendLayer(text, spriteLayer(name));
  if (/\.xml$/i.test(name)) return undefined;
  const content = /\.json$/i.test(name) && (await blob.text());
  const json = content && JSON.parse(content);
  if (json?.frames || json?.textures) return undefined;
  if (json?.layers) return { from: 0, to: text.length, insert: content };
  const numeric = Object.entries(await columnsOf(json, blob))
    .filter(([, cells]) => Array.from(cells ?? []).some(Number.isFinite))
    .map(([column]) => column);
  if (numeric.length < 2)
    throw new Error('it is neither an image nor a table with two columns of numbers');
  return appendLayer(text, plotLayer(name, numeric));
}

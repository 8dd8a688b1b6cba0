// Completion and help in the editor, from the JSON Schema of scenes.
import { snippetCompletion } from '@codemirror/autocomplete';
import { hoverTooltip } from '@codemirror/view';
import { getLocation, parse } from 'jsonc-parser';
import schema from 'spangle/scene.schema.json';

// A schema and every form that it may take.
function formsOf(node) {
  if (!node || typeof node !== 'object') return [];
  const parts = node.$ref
    ? [schema.definitions[node.$ref.split('/').pop()]]
    : (node.allOf ?? node.anyOf);
  return [node, ...(parts ?? []).flatMap(formsOf)];
}

function partOf({ items, properties = {}, additionalProperties }, step) {
  if (typeof step === 'number') return Array.isArray(items) ? items[step] : items;
  return Object.hasOwn(properties, step) ? properties[step] : additionalProperties;
}

function formsAt(path) {
  const into = (forms, step) => [...new Set(forms.flatMap((form) => formsOf(partOf(form, step))))];
  return path.reduce(into, formsOf(schema));
}

const helpOf = (forms) => forms.find((form) => form.description)?.description.replaceAll('`', '');

function fieldsAt(path, bare) {
  const fields = new Map(
    formsAt(path)
      .flatMap(({ properties = {} }) => Object.entries(properties))
      .reverse(),
  );
  return [...fields].map(([label, field]) => {
    const option = { label, type: 'property', info: helpOf(formsOf(field)) };
    return bare ? snippetCompletion(`"${label}": \${}`, option) : option;
  });
}

function valuesAt(path, bare, text) {
  const scene = parse(text);
  const declared = { param: scene?.params, image: scene?.images, sample: scene?.images }[
    path.at(-1)
  ];
  const values = formsAt(path).flatMap(
    (form) => form.enum ?? (form.type === 'boolean' ? [true, false] : []),
  );
  return [...new Set([...values, ...Object.keys(declared ?? {})])]
    .filter((value) => bare || typeof value === 'string')
    .map((value) => ({
      label: `${value}`,
      type: 'enum',
      apply: bare ? JSON.stringify(value) : undefined,
    }));
}

export function complete(context) {
  const word = context.matchBefore(/[\w$-]*/);
  const text = context.state.doc.toString();
  const bare = text[word.from - 1] !== '"';
  if (bare && !context.explicit && !/^[a-z]/i.test(word.text)) return null;
  // A word that has no quotes yet would keep the parser from finding its place.
  const { path, isAtPropertyKey, previousNode } = bare
    ? getLocation(text.slice(0, word.from), word.from)
    : getLocation(text, context.pos);
  const inString = previousNode?.type === 'string' || previousNode?.type === 'property';
  if (!bare && (!inString || previousNode.offset !== word.from - 1)) return null;
  const options = isAtPropertyKey ? fieldsAt(path.slice(0, -1), bare) : valuesAt(path, bare, text);
  return { from: word.from, options, validFor: /^[\w$-]*$/ };
}

export const help = hoverTooltip((view, pos) => {
  const { path, previousNode, isAtPropertyKey } = getLocation(view.state.doc.toString(), pos);
  const textContent = isAtPropertyKey && previousNode && helpOf(formsAt(path));
  if (!textContent) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'help', textContent });
  const { offset, length } = previousNode;
  return { pos: offset, end: offset + length, above: true, create: () => ({ dom }) };
});

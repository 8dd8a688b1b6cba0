// Finds the place in a scene's text that an error is about. A problem is { message, from, to }.
import { findNodeAtLocation, parseTree, printParseErrorCode } from 'jsonc-parser';

const EXPECTED = {
  PropertyNameExpected: 'a name in double quotes is expected here',
  ValueExpected: 'a value is expected here',
  ColonExpected: 'a colon is missing before this',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a } is missing',
  CloseBracketExpected: 'a ] is missing',
  EndOfFileExpected: 'the scene has ended before this',
  InvalidCommentToken: 'JSON has no comments',
  InvalidEscapeCharacter: 'write a backslash as \\\\',
  UnexpectedEndOfString: 'this text has no closing quote',
  UnexpectedEndOfNumber: 'this number is cut short',
};

function causeOf(code, word) {
  if (/^['‘’“”]/.test(word)) return 'JSON takes straight double quotes';
  if (/^-?\.\d/.test(word)) return `write ${word.replace('.', '0.')}`;
  return EXPECTED[printParseErrorCode(code)] ?? `${word} is not JSON; text goes in double quotes`;
}

// For a text that JSON.parse has refused with `message`.
export function syntaxProblem(text, message) {
  const errors = [];
  try {
    parseTree(text, errors, { disallowComments: true });
  } catch {
    // It is nested too deep to say where.
  }
  if (!errors.length) return { message };
  const { error, offset, length } = errors[0];
  const word = text.slice(offset, offset + length);
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(',') && /^[\]}]/.test(word)) {
    return { message: 'remove this last comma', from: before.length - 1, to: before.length };
  }
  const from = length ? offset : Math.max(before.length - 1, 0);
  return { message: causeOf(error, word), from, to: Math.min(from + (length || 1), text.length) };
}

// The first step of a path such as .keys.x[2]: the child that it names, and its length.
function stepInto(node, path) {
  const index = /^\[(\d+)\]/.exec(path);
  if (node.type === 'array') return index && [node.children[index[1]], index[0].length];
  if (node.type !== 'object') return null;
  // A name may itself hold dots, so the longest that fits is taken.
  const [key, value] =
    node.children
      .map(({ children }) => children)
      .filter(
        ([{ value }]) =>
          path.startsWith(`.${value}`) && /^([.[:,]|$)/.test(path.slice(value.length + 1)),
      )
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return key && [value, key.value.length + 1];
}

// For a message of the loader's, which names a place as if each param stood where it is used.
export function loadProblem(text, message) {
  const root = parseTree(text);
  let node = root;
  let [place, rest] = ['', `.${message}`];
  for (const followed = new Set(); ;) {
    const name = findNodeAtLocation(node, ['param'])?.value;
    const param = typeof name === 'string' && findNodeAtLocation(root, ['params', name]);
    if (param && !followed.has(param) && !/^(\.param\b|: unknown field)/.test(rest)) {
      followed.add((node = param));
      place = `.params.${name}`;
      continue;
    }
    const [child, length] = stepInto(node, rest) ?? [];
    if (!child) break;
    [node, place, rest] = [child, place + rest.slice(0, length), rest.slice(length)];
  }
  if (node === root) return { message };
  const isField = node.parent.type === 'property';
  if (isField && (node.children || rest.startsWith(': unknown field')))
    node = node.parent.children[0];
  let [from, to] = [node.offset, node.offset + node.length];
  const column = Number(/^, column (\d+)/.exec(rest)?.[1]);
  if (node.type === 'string' && column < node.length) {
    from += column;
    to = from + /^(\w+|.)/s.exec(text.slice(from, to))[0].length;
  }
  return { message: (place + rest).slice(1), from, to };
}

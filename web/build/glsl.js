// Minifies GLSL that comes in parts, which a program joins at run time under definitions of its own.
// It relies on the compiler to check the text, and so reads only tokens: a directive is those from
// a `#` to a line break, and there are no other line breaks.

const TOKEN =
  /#\w+|0x\w+|\d+(?:\.\d*)?(?:e-?\d+)?[FU]?|\w+|<<=?|>>=?|&&|\|\||\+\+|--|[-+*/&|^<>=!]=|\S/g;
const TYPE = /^(void|bool|u?int|float|[biu]?vec[234]|u?sampler\w+)$/;
const KEYWORD =
  /^(gl_\w+|main|if|else|for|while|return|break|struct|const|uniform|in|out|inout|layout|location|precision|highp|mediump|true|false)$/;
const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4})$/;
const BINDINGS = ['|', '^', '&', '== != < > <= >=', '<< >>', '+ -', '* / %', '~ !'];
const ARITHMETIC = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.floor(a / b),
  '|': (a, b) => a | b,
};
const LETTERS = 'etnirsaolcdupfmhgvbxywkqzj';
// Words so common that a macro for each pays.
const ALIASED = ['float', 'uint', 'vec2', 'return', 'floatBitsToUint'];
// Each type's variables take letters of their own first, which makes the text repeat more.
const LETTERS_OF = { float: 'etnirs', uint: 'aolcd', bool: 'upf', vec2: 'mhg', uvec4: 'vb' };

const isName = (token) => /^[A-Za-z_]/.test(token ?? '');
const isBuiltIn = (token) => TYPE.test(token) || KEYWORD.test(token);
const endsMember = (token) => ';,['.includes(token);
const isWhole = (token) => /^\d+U?$/.test(token);
const isNumber = (token) => /^\.?\d/.test(token);
const bindingOf = (token) => BINDINGS.findIndex((all) => all.split(' ').includes(token));

function shortNumber(token) {
  if (/^0x/.test(token)) return BigInt(token.replace('U', '')) + (/U$/.test(token) ? 'U' : '');
  if (!/^\d+[.e]/.test(token)) return token;
  const value = Math.fround(parseFloat(token));
  let digits = 1;
  while (Math.fround(value.toPrecision(digits)) !== value) digits++;
  const short = +value.toPrecision(digits);
  const plain = `${short}`.replace(/^0\./, '.').replace(/^\d+$/, '$&.').replace('+', '');
  const scaled = short.toExponential().replace('+', '');
  return scaled.length < plain.length ? scaled : plain;
}

// A macro's definition stands among the tokens as one object.
function tokenize(text) {
  const split = (line) => (line.match(TOKEN) ?? []).map(shortNumber);
  return text.split('\n').flatMap((line) => {
    const [, name, list, body] = /^#define (\w+)(?:\((.*?)\))?(.*)/.exec(line) ?? [];
    if (name) return { name, parameters: list?.split(',').filter(Boolean), body: split(body) };
    return [...split(line), ...(line[0] === '#' ? ['\n'] : [])];
  });
}

// The index of the bracket that closes the one at `start`, and the lists between its commas.
function readList(tokens, start) {
  const lists = [[]];
  for (let end = start + 1, depth = 0; ; end++) {
    depth += '([{'.includes(tokens[end]) - ')]}'.includes(tokens[end]);
    if (depth < 0) return { end, lists };
    if (tokens[end] === ',' && !depth) lists.push([]);
    else lists.at(-1).push(tokens[end]);
  }
}

function expand(tokens, macros) {
  const result = [];
  for (let i = 0; i < tokens.length; i++) {
    const macro = tokens[i - 1] !== '.' && macros.get(tokens[i]);
    if (!macro || (macro.parameters && tokens[i + 1] !== '(')) {
      result.push(tokens[i]);
      continue;
    }
    const { end, lists } = macro.parameters ? readList(tokens, i + 1) : { end: i };
    const body = macro.body.flatMap((token) => lists?.[macro.parameters.indexOf(token)] ?? token);
    result.push(...expand(body, macros));
    i = end;
  }
  return result;
}

// Works out whole numbers, and drops the brackets and conversions around a lone constant.
function fold(tokens) {
  const result = [];
  tokens.forEach((token, i) => {
    result.push(token);
    for (;;) {
      const [before, a, middle, b] = result.slice(-4);
      const binding = bindingOf(middle);
      const alone = bindingOf(before) < binding && bindingOf(tokens[i + 1]) <= binding;
      const value = isWhole(a) && isWhole(b) && ARITHMETIC[middle]?.(parseInt(a), parseInt(b));
      const type = isWhole(middle) ? (/U/.test(middle) ? 'uint' : 'int') : 'float';
      const constant =
        a === '(' && b === ')' && (isNumber(middle) || /^(true|false)$/.test(middle));
      if (value !== false && value >= 0 && value < 2 ** 31 && alone) {
        result.splice(-3, 3, value + (/U/.test(a) ? 'U' : ''));
      } else if (constant && before === (isNumber(middle) ? type : 'bool')) {
        result.splice(-4, 4, middle);
      } else if (constant && !isName(before) && !')]'.includes(before)) {
        result.splice(-3, 3, middle);
      } else break;
    }
  });
  return result;
}

// Cuts a part into its declarations and directives. Each has its tokens, and the names that it
// gives to all that follows.
function readDeclarations(tokens) {
  const declarations = [];
  let [own, depth, directive] = [undefined, 0, false];
  for (const token of tokens) {
    if (!own) declarations.push((own = { tokens: [], names: [] }));
    if (token.body) {
      own = void Object.assign(own, { names: [token.name], macro: token, tokens: token.body });
      continue;
    }
    own.tokens.push(token);
    directive ||= token[0] === '#';
    depth += '([{'.includes(token) - ')]}'.includes(token);
    if (!depth && !directive && isName(token) && !isBuiltIn(token)) {
      own.names.push(token);
    }
    directive &&= token !== '\n';
    const ends = token === '}' ? own.tokens[0] !== 'struct' : ';\n'.includes(token);
    if (!depth && ends) own = undefined;
  }
  return declarations;
}

// Declarations of one type are joined, and a lone statement loses its braces.
function tighten(tokens, isType) {
  const result = [];
  let type;
  for (let i = 0, depth = 0; i < tokens.length; i++) {
    const token = tokens[i];
    depth += (token === '(') - (token === ')');
    if (!depth && ';{}\n'.includes(tokens[i - 1])) {
      const last = type;
      type = isType(token) && isName(tokens[i + 1]) && token;
      if (type && type === last && tokens[i - 1] === ';') {
        result.splice(-1, 1, ',');
        continue;
      }
    }
    result.push(token);
  }
  for (let i = result.length - 1; i > result.indexOf('{'); i--) {
    const inside = result[i] === '{' && result.slice(i + 1, readList(result, i).end);
    const plain = inside && !inside.some((token) => /^(if|\n|{|[A-Z_]{5,})$/.test(token));
    if (plain && inside.indexOf(';') === inside.length - 1) {
      result.splice(i, inside.length + 2, ...inside);
    }
  }
  return result;
}

function* namesFrom(firsts, seconds) {
  yield* firsts;
  for (const first of firsts) for (const second of seconds) yield first + second;
}

// Members get letters that only have to differ within each struct.
function nameMembers(declarations) {
  const structs = declarations
    .filter(({ tokens }) => tokens[0] === 'struct')
    .map(({ tokens }) => tokens.filter((token, i) => isName(token) && endsMember(tokens[i + 1])));
  const members = new Map();
  for (const name of structs.flat().sort((a, b) => SWIZZLE.test(b) - SWIZZLE.test(a))) {
    const others = structs.filter((struct) => struct.includes(name)).flat();
    const isFree = (letters) => others.every((other) => members.get(other) !== letters);
    if (members.has(name)) continue;
    members.set(name, SWIZZLE.test(name) ? name : [...namesFrom(LETTERS, LETTERS)].find(isFree));
  }
  return members;
}

// Names that are neither members nor called.
const isVariable = (tokens, i) =>
  /^[a-z]/.test(tokens[i]) &&
  tokens[i - 1] !== '.' &&
  tokens[i + 1] !== '(' &&
  !isBuiltIn(tokens[i]);

// The most used get one capital, and the rest a capital and a small letter.
function nameGlobals(declarations, variables, kept) {
  const uses = countUses(declarations);
  const all = [...ALIASED, ...declarations.flatMap(({ names }) => names), ...variables];
  const free = [...new Set(all)].filter((name) => ALIASED.includes(name) || !kept.has(name));
  const often = [...free].sort((a, b) => uses.get(b) - uses.get(a)).slice(0, LETTERS.length);
  const capitals = namesFrom(LETTERS.toUpperCase(), LETTERS);
  return new Map([...new Set([...often, ...free])].map((name) => [name, capitals.next().value]));
}

function nameLocals(tokens, variables) {
  const locals = new Map();
  const free = new Set(namesFrom(LETTERS, 'abcd'));
  let type;
  tokens.forEach((name, i) => {
    if (!isVariable(tokens, i) || variables.has(name) || locals.has(name)) return;
    if (tokens[i - 1] !== ',') type = tokens[i - 1];
    const letters = [...(LETTERS_OF[type] ?? 'ywk'), ...free].find((own) => free.has(own));
    free.delete(letters);
    locals.set(name, letters);
  });
  return locals;
}

// Gives the tokens of each part under short names.
function rename(parts, kept) {
  const declarations = parts.flat();
  // The global ones so far. A macro's free variables count, since they must agree wherever it is
  // used. A macro of one word only renames a function or a type.
  const freeIn = ({ macro, tokens }) =>
    tokens.filter((name, i) => isVariable(tokens, i) && !macro.parameters?.includes(name));
  const variables = new Set(
    declarations.filter(({ macro, tokens }) => macro && tokens.length > 1).flatMap(freeIn),
  );
  const members = nameMembers(declarations);
  const globals = nameGlobals(declarations, variables, kept);
  const global = (name) => globals.get(name) ?? name;

  function renameDeclaration({ tokens, macro, names }) {
    const isStruct = tokens[0] === 'struct';
    const isFunction = !macro && !isStruct && tokens.includes('{');
    if (!isFunction && !macro?.parameters) names.forEach((name) => variables.add(name));
    // A macro would also replace a member that had the name of one of its parameters.
    const lowLines = namesFrom('_', LETTERS);
    const locals = isFunction
      ? nameLocals(tokens, variables)
      : new Map(macro?.parameters?.map((name) => [name, lowLines.next().value]));
    const renamed = tokens.map((name, i) => {
      const isMember = isStruct ? endsMember(tokens[i + 1]) : tokens[i - 1] === '.';
      if (isMember) return members.get(name) ?? name;
      return ((macro || tokens[i + 1] !== '(') && locals.get(name)) || global(name);
    });
    if (!macro) return renamed;
    const list = macro.parameters ? `(${[...locals.values()]})` : ' ';
    return ['#define', global(macro.name) + list, ...renamed, '\n'];
  }

  const aliases = ALIASED.flatMap((word) => ['#define', global(word), word, '\n']);
  return parts.map((part, i) => [...(i ? [] : aliases), ...part.flatMap(renameDeclaration)]);
}

function countUses(declarations) {
  const uses = new Map();
  for (const { tokens, macro } of declarations) {
    for (const token of [...tokens, macro?.name]) uses.set(token, (uses.get(token) ?? 0) + 1);
  }
  return uses;
}

function print(tokens) {
  return tokens.reduce((text, token) => {
    const last = text.at(-1) ?? '\n';
    if (token[0] === '#') return text + (last === '\n' ? '' : '\n') + token;
    const joins = /\w/.test(last)
      ? /^(\w|\.\d)/.test(token)
      : '+-'.includes(last) && token[0] === last;
    return text + (joins ? ' ' : '') + token;
  }, '');
}

function dropUnused(parts, kept) {
  const uses = countUses(parts.flat());
  const isUnused = ({ names, macro, tokens }) =>
    (macro || tokens.includes('{')) &&
    names.some((name) => !kept.has(name) && uses.get(name) === 1);
  if (!parts.flat().some(isUnused)) return parts;
  const rest = parts.map((part) => part.filter((declaration) => !isUnused(declaration)));
  return dropUnused(rest, kept);
}

// Expands every macro but the long ones that are used often.
function preprocess(texts) {
  const all = texts.join('\n');
  const count = (pattern) => all.split(new RegExp(pattern)).length - 1;
  if (count('##')) throw new Error('A shader pastes tokens, whose names cannot be shortened');
  const unlessDefined = (block, name) => (count(`#define ${name}\\b`) ? '' : block);
  const parts = texts.map((text) =>
    tokenize(text.replace(/#ifndef (\w+)[^]*?#endif/g, unlessDefined)),
  );
  const isExpanded = ({ name, parameters, body }) =>
    body &&
    count(`#define ${name}\\b`) === 1 &&
    (!parameters || body.length < 5 || count(`\\b${name}\\b`) < 4);
  const macros = new Map(
    parts
      .flat()
      .filter(isExpanded)
      .map((macro) => [macro.name, macro]),
  );
  const shorten = (tokens) => fold(expand(tokens, macros));
  return parts.map((tokens) =>
    shorten(tokens).map((token) => (token.body ? { ...token, body: shorten(token.body) } : token)),
  );
}

/** Gives the parts in short. The names in the set `kept` stay, and so do their declarations. */
export function minifyGlsl(texts, kept) {
  const parts = dropUnused(preprocess(texts).map(readDeclarations), kept);
  const structs = parts.flat().flatMap(({ tokens }) => (tokens[0] === 'struct' ? tokens[1] : []));
  const isType = (name) => TYPE.test(name) || structs.includes(name);
  for (const declaration of parts.flat()) declaration.tokens = tighten(declaration.tokens, isType);
  return rename(parts, kept).map((tokens) => `${print(tokens).trimEnd()}\n`);
}

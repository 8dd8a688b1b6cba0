// Shortens the names in the shaders of a linked module, in place. Zeros fill the room that is left.

const WORD = /(?<![\w.])[A-Za-z_]\w*|(?<=[\w)\]]\.)[A-Za-z_]\w*/g;
const TYPE = 'void|bool|u?int|float|[biu]?vec[234]|mat[234]|Real|Word|Mask|[A-Z][a-z]\\w*';
const DECLARATION = new RegExp(`(?:#define|\\bstruct|\\b(?:${TYPE})) ([A-Za-z_]\\w*)`, 'g');
// Names that GLSL itself has, and that a shader may also declare or use as a swizzle.
const RESERVED =
  /^(.{1,2}|[xyzw]+|[rgba]+|[stpq]+|main|length|distance|step|mix|sign|texture|gl_.*|GL_.*)$/;

// The texts in the header that cmake/embed_shaders.cmake wrote.
function textsOf(header) {
  return [...header.matchAll(/\{((?:0x\w\w,)+)0\}/g)].map(([, list]) =>
    Buffer.from(list.replace(/0x|,/g, ''), 'hex').toString('latin1'),
  );
}

function* shortNames(taken) {
  const letters = [...'etnirsaolcdupfmhgvbxywkqzjETNIRSAOLCDUPFMHGVBXYWKQZJ'];
  for (const first of ['', ...letters]) {
    for (const last of letters) {
      const name = first + last;
      if (!taken.has(name) && !/^(do|if|in|[xyzw]+|[rgba]+|[stpq]+)$/.test(name)) yield name;
    }
  }
}

export function minifyShaders(module, header) {
  const whole = module.toString('latin1');
  const texts = textsOf(header).filter((text) => whole.includes(text));
  // The C code looks up uniforms and prints definitions and formulas, so its words must stay.
  const outside = texts.reduce((rest, text) => rest.replace(text, ''), whole);
  const strings = outside.match(/[\n -~]{2,}\0/g).join(' ');
  const spoken = new Set(strings.match(/[A-Za-z_]\w*/g));
  const prefixes = strings.match(/\w+_(?=%|\0)/g) ?? [];
  const all = texts.join('\n');
  if (all.includes('##'))
    throw new Error('A shader pastes tokens, whose names cannot be shortened');

  const uses = new Map();
  for (const [word] of all.matchAll(WORD)) uses.set(word, (uses.get(word) ?? 0) + 1);
  // What is called but never defined is GLSL's own, even if some variable has the same name.
  const namesOf = (pattern) => [...all.matchAll(pattern)].map(([, name]) => name);
  const defined = new Set(namesOf(new RegExp(`${DECLARATION.source}[({]`, 'g')));
  const builtIn = new Set(namesOf(/(\w+)\(/g).filter((name) => !defined.has(name)));
  const isFree = (name) =>
    !RESERVED.test(name) &&
    !builtIn.has(name) &&
    !strings.includes(name) &&
    !prefixes.some((prefix) => name.startsWith(prefix));
  const declared = new Set(namesOf(DECLARATION).filter(isFree));
  const names = shortNames(new Set([...uses.keys(), ...spoken]));
  const renamed = new Map(
    [...uses.keys()].filter((name) => declared.has(name)).map((name) => [name, names.next().value]),
  );

  const result = Buffer.from(module);
  for (const text of texts) {
    const short = text
      .replace(/^#define (\w+).*\n/gm, (line, name) =>
        renamed.has(name) && uses.get(name) === 1 ? '' : line,
      )
      .replace(WORD, (word) => renamed.get(word) ?? word)
      .replace(/^(?!#).*/gm, (line) => line.replace(/ ?([()[\]/!]) ?| ([+-]) (?![+-])/g, '$1$2'))
      .replace(/(?<=^(?!#).*[;{}(),])\n(?!#|$(?![^]))/gm, '');
    result.write(short.padEnd(text.length, '\0'), whole.indexOf(text), 'latin1');
  }
  return result;
}

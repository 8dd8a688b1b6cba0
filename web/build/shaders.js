// Minifies the shaders of a linked module, in place. Zeros fill the room that is left.
import { readFileSync } from 'node:fs';
import { minifyGlsl } from './glsl.js';

// The texts in the header that cmake/embed_shaders.cmake wrote.
function textsOf(header) {
  return [...header.matchAll(/\{((?:0x\w\w,)+)0\}/g)].map(([, list]) =>
    Buffer.from(list.replace(/0x|,/g, ''), 'hex').toString('latin1'),
  );
}

// The C code looks up uniforms, and prints definitions and formulas, so its words must stay.
function wordsOfC() {
  const find = (file, pattern) => readFileSync(`src/${file}`, 'utf8').match(pattern);
  const strings = [
    ...['program', 'print'].flatMap((name) => find(`render_gl/${name}.c`, /".*"/g)),
    ...find('formula/program.h', / X\(.*/g),
  ];
  const words = strings.join(' ').replaceAll('\\n', ' ').match(/\w+/g);
  return new Set([...words, ...words.map((word) => `EACH_${word}`)]);
}

export function minifyShaders(module, header) {
  const result = Buffer.from(module);
  const texts = textsOf(header);
  if (!module.includes(texts[0])) return result;
  minifyGlsl(texts, wordsOfC()).forEach((short, i) => {
    result.write(short.padEnd(texts[i].length, '\0'), module.indexOf(texts[i]), 'latin1');
  });
  return result;
}

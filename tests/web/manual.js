// Reads the examples of the README and the docs, so that tests run the very text that people copy.
import { readFileSync } from 'node:fs';
import { root } from './harness.js';

export function examplesOf(file, language) {
  const blocks = readFileSync(`${root}/${file}`, 'utf8').matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

// The scripts and links of the manual. The page of docs/web.md is run by package.test.js.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { anchorOf } from '../../gallery/tools/manual.js';
import { root } from './harness.js';
import { describeScripts } from './scripts.js';

for (const page of ['web', 'formulas', 'effects', 'lines', 'data']) {
  describeScripts(`docs/${page}.md`);
}

it("the manual's links lead to files and headings that exist", () => {
  const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  const proseOf = (file) => readFileSync(file, 'utf8').replace(/^```.*?^```$/gms, '');
  const anchorsOf = (file) =>
    proseOf(file)
      .match(/(?<=^#+ ).*/gm)
      .map(anchorOf);
  const broken = [];
  for (const page of ['README.md', 'CHANGELOG.md', ...pages.map((name) => `docs/${name}`)]) {
    const from = join(root, page);
    for (const [link, path, anchor] of proseOf(from).matchAll(/\]\(([^:#)]*)(?:#([^)]*))?\)/g)) {
      const to = path ? join(dirname(from), path) : from;
      const found = existsSync(to) && (!anchor || anchorsOf(to).includes(anchor));
      if (!found) broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

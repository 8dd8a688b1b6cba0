// The manual as pages of the gallery's site.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Marked } from 'marked';

// As code hosts make the anchors that the manual's own links name.
export const anchorOf = (text) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
  walkTokens(token) {
    if (token.type === 'link' && !token.href.includes(':'))
      token.href = token.href.replace(/\.md\b/, '.html');
  },
});

export function writeManual(root, folder) {
  const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  for (const page of ['README.md', 'CHANGELOG.md', ...pages.map((name) => `docs/${name}`)]) {
    const text = readFileSync(join(root, page), 'utf8');
    const home = page.includes('/') ? '../' : './';
    const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text.match(/^# (.*)/)[1]} · Spangle</title>
<link rel="icon" href="${home}icon.svg">
<link rel="stylesheet" href="${home}style.css">
<body class="manual">
<header>
  <a class="logo" href="${home}"><img src="${home}icon.svg" alt="">spangle</a>
  <a href="${home}README.html">All of the manual</a>
</header>
${markdown.parse(text)}`;
    writeFileSync(join(folder, page.replace(/\.md$/, '.html')), html);
  }
}

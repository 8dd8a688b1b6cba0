// The HTML that the playground hands out. A scene's text stays text in it.
import { toBase64 } from './archive.js';
import { typeOf } from './files.js';

const DIST = './node_modules/spangle/dist';

// In JSON and in our own code these can stand only within a string, where the escape means the same.
const escapeScript = (code) => code.replace(/<(?=\/script|!--)/gi, '\\x3c');
const indent = (text) => text.trim().replaceAll('\n', '\n  ');

function playing(id, text, files) {
  const urls = [...files].map(([name, bytes]) => [
    name,
    `data:${typeOf(name)};base64,${toBase64(bytes)}`,
  ]);
  const lines = [
    `const picture = document.querySelector('#${id}');`,
    `picture.scene = ${indent(text)};`,
  ];
  if (files.size) {
    lines.push('picture.fetch = (name) => fetch(files[name] ?? name);');
    lines.push(`const files = ${JSON.stringify(Object.fromEntries(urls))};`);
  }
  return escapeScript(lines.map((line) => `  ${line}`).join('\n'));
}

export function callSnippet(call) {
  return `<div id="hero" style="height: 360px"></div>
<script type="module">
  import { ${call.split('(')[0]} } from '${DIST}/presets.js';
  ${call};
</script>`;
}

export function sceneSnippet(name, text, files) {
  return `<meta charset="utf-8">
<spangle-scene id="${name}" controls loop></spangle-scene>
<script type="module">
  import '${DIST}/element.js';
${playing(name, text, files)}
</script>`;
}

// `library` is the element and all that it imports, as one script.
export function wholePage(name, text, files, library) {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<body style="margin: 0; background: #0b0a18">
<spangle-scene id="${name}" controls loop style="width: 100%; height: 100dvh"></spangle-scene>
<script>${escapeScript(library)}</script>
<script>
${playing(name, text, files)}
</script>
</html>
`;
}

import { catalog } from './catalog.js';
import './dist/element.js';
import { confetti, fireworks, snow, sparkles } from './dist/presets.js';
import { Editor } from './editor.js';
import { drawStill } from './stills.js';
import { byId, onChoice, showMeter } from './widgets.js';

const TYPING_PAUSE = 200;

const picture = document.querySelector('spangle-scene');
const editor = new Editor(byId('code'), byId('problem'));
// Each scene's text as it came and as it is now, so that a look at another loses no edits.
const texts = new Map();
let entry;
let typing;

// Loads the picture anew, and carries on from the time that it showed.
async function keepingTime(change) {
  const { stage } = picture;
  const time = stage?.time ?? 0;
  const paused = stage?.paused;
  change();
  if (!(await picture.ready)) return;
  picture.stage.seek(time);
  if (paused) picture.stage.pause();
}

function apply() {
  byId('reset').disabled = editor.text === texts.get(entry).original;
  try {
    picture.scene = JSON.parse(editor.text);
  } catch (error) {
    editor.showError(error.message);
  }
}

async function open() {
  const chosen = catalog.find(({ name }) => location.hash === `#${name}`) ?? catalog[0];
  if (!texts.has(chosen)) {
    const original = await (await fetch(chosen.file)).text();
    texts.set(chosen, { original, edited: original });
    return open(); // the choice may have changed meanwhile
  }
  entry = chosen;
  clearTimeout(typing);
  document.title = `${entry.title} · Spangle`;
  for (const part of ['title', 'about', 'file', 'usage']) byId(part).textContent = entry[part];
  for (const card of byId('cards').children) {
    card.setAttribute('aria-current', card.hash === `#${entry.name}`);
  }
  editor.text = texts.get(entry).edited;
  apply();
  scrollTo(0, 0);
}

function addCard({ name, title }) {
  const card = byId('cards').appendChild(document.createElement('a'));
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
  card.href = `#${name}`;
  card.append(canvas, Object.assign(document.createElement('span'), { textContent: title }));
  return canvas;
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: `${entry.name}.json` }).click();
  URL.revokeObjectURL(href);
}

function addToy(button, start) {
  let running;
  button.addEventListener('click', () => {
    running?.then((effect) => effect.destroy());
    running = running ? undefined : start();
    button.setAttribute('aria-pressed', !!running);
  });
}

picture.addEventListener('load', () => editor.showError(''));
picture.addEventListener('error', (event) => {
  event.preventDefault();
  editor.showError(event.message);
});
editor.area.addEventListener('input', () => {
  texts.get(entry).edited = editor.text;
  clearTimeout(typing);
  typing = setTimeout(keepingTime, TYPING_PAUSE, apply);
});
byId('reset').addEventListener('click', () => {
  editor.text = texts.get(entry).edited = texts.get(entry).original;
  keepingTime(apply);
});
byId('save').addEventListener('click', download);
byId('confetti').addEventListener('click', (event) => confetti(event, { angle: 115, spread: 110 }));
for (const [id, start] of Object.entries({ sparkles, snow, fireworks })) addToy(byId(id), start);
onChoice(byId('backends'), (backend) =>
  keepingTime(() => picture.setAttribute('backend', backend)),
);
showMeter(byId('meter'), () => picture.stage);
addEventListener('hashchange', open);

const canvases = catalog.map(addCard);
await open();
await picture.ready;
for (const [i, canvas] of canvases.entries()) await drawStill(catalog[i], canvas);
byId('cards').dataset.drawn = '';

// The playground's page: the open project, and what each control does to it.
import { confetti, fireworks, snow, sparkles } from 'spangle/presets';
import { catalog } from '../catalog.js';
import { drawStill } from '../stills.js';
import { byId, onChoice, showMeter } from '../widgets.js';
import { editFor } from './drop.js';
import { Editor } from './editor.js';
import { exports, showSnippet } from './export.js';
import { safeName } from './files.js';
import { Params } from './params.js';
import { Picture } from './picture.js';
import { entryOf, openProject } from './project.js';
import { weigh } from './trial.js';

// In milliseconds.
const TYPING_PAUSE = 250;
const SLOW_FRAME = 1000;
const HINT = 'Edits show as you type. Ctrl+Space completes; point at a field for help.';

const picture = new Picture(document.querySelector('spangle-scene'));
const editor = new Editor(byId('editor'), edited);
const params = new Params(byId('params'), editor, (color) => {
  const { stage } = picture.element;
  return stage?.parseColor(color) == null ? null : stage.mixColors(color, color, 0).padEnd(9, 'f');
});
let project;
let openings = 0;
let typing;

// The strip above the editor keeps its size, so that nothing jumps.
function say(message, isProblem = false) {
  Object.assign(byId('problem'), { textContent: isProblem ? message : '', hidden: !isProblem });
  Object.assign(byId('status'), { textContent: message, hidden: isProblem });
}

// Asks over the picture, with one button. With no question, takes that away.
function ask(question, answer, action) {
  const [words, button] = byId('question').children;
  byId('question').hidden = !question;
  words.textContent = question;
  Object.assign(button, { textContent: answer, onclick: action });
}

function save(edits) {
  try {
    project.save(edits);
  } catch {
    say('This browser will not store your edits. Download or share them before you leave.', true);
  }
}

async function apply() {
  const [current, text] = [project, editor.text];
  if (!current) return;
  byId('reset').disabled = text === current.original;
  if (!current.trusted) return;
  const problem = await picture.show(current, text);
  if (problem === undefined || current !== project || text !== editor.text) return;
  const line = editor.mark(problem ?? undefined);
  say(problem ? (line ? `Line ${line}: ` : '') + problem.message : HINT, !!problem);
  params.show(JSON.parse(current.good ?? '{}').params);
  showSnippet(current);
  save();
}

function edited(typed) {
  if (!project) return;
  save(editor.save());
  // The address may hold a link to the text as it was.
  if (location.hash !== project.hash) history.replaceState(null, '', project.hash);
  clearTimeout(typing);
  typing = setTimeout(apply, typed ? TYPING_PAUSE : 0);
}

// With `byUser`, it is not asked about again.
function allow(byUser = false) {
  project.allowed ||= byUser;
  project.trusted = true;
  ask('');
  return apply();
}

// A trial sees only a few moments of a scene.
function watchPace() {
  const { element } = picture;
  if (!project || project.allowed || element.paused || element.stage.stats.drawTime < SLOW_FRAME)
    return;
  element.stage.pause();
  ask('This scene is slowing your device down.', 'Go on', () => (allow(true), element.play()));
}

async function open() {
  const turn = ++openings;
  const { hash } = location;
  const describe = ({ name = '', title = '', about = '' } = {}) => {
    document.title = title ? `${title} · Spangle` : 'Spangle';
    const parts = { title, about, file: name && `${name}.json`, usage: '' };
    for (const [id, text] of Object.entries(parts)) byId(id).textContent = text;
    for (const card of byId('cards').children) card.ariaCurrent = card.hash === `#${name}`;
  };
  const opened = await openProject(hash).catch((error) => error);
  if (turn !== openings) return;
  project = opened instanceof Error ? undefined : opened;
  describe(project?.entry ?? entryOf(hash));
  editor.open(project?.original ?? '', project?.edits);
  byId('source').inert = !project;
  params.clear();
  say(HINT);
  ask(project ? '' : opened.message, 'Try again', open);
  scrollTo(0, 0);
  if (project?.trusted) return apply();
  await picture.show();
  if (!project || turn !== openings) return;
  // The last good text is shown if the present one fails, so both are tried.
  const texts = new Set([editor.text, project.good ?? editor.text]);
  const reasons = await Promise.all([...texts].map((text) => weigh(text, opened.files)));
  if (turn !== openings) return;
  const reason = reasons.find(Boolean);
  if (reason) ask(`This scene may slow your device down. ${reason}`, 'Run it', () => allow(true));
  else await allow();
  byId('reset').disabled = editor.text === opened.original;
}

async function addFiles(files) {
  for (const file of project ? files : []) {
    const name = safeName(file.name);
    // One with the name of a file that the scene has takes that file's place.
    const known = [...project.used.keys()].find((path) => path.split('/').pop() === name);
    try {
      const isNamed = known || editor.text.includes(JSON.stringify(name));
      const change = isNamed ? undefined : await editFor(editor.text, name, file);
      const stored = project.addFile(known ?? name, new Uint8Array(await file.arrayBuffer()));
      if (change) editor.replace(change, true);
      else edited();
      await stored;
    } catch (error) {
      say(`${file.name}: ${error.message}`, true);
    }
  }
}

function addCard({ name, title }) {
  const card = byId('cards').appendChild(document.createElement('a'));
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
  card.href = `#${name}`;
  card.append(canvas, Object.assign(document.createElement('span'), { textContent: title }));
  return canvas;
}

function addToy(button, start) {
  let running;
  button.addEventListener('click', () => {
    running?.then((effect) => effect.destroy());
    running = running ? undefined : start();
    button.ariaPressed = !!running;
  });
}

byId('reset').addEventListener('click', () => {
  if (project.entry.file && !project.trusted) project.good = undefined;
  editor.replace({ from: 0, to: editor.text.length, insert: project.original }, true);
  if (project.entry.file) allow();
});
for (const [id, action] of Object.entries(exports)) {
  byId(id).addEventListener('click', async () => {
    const text = editor.text;
    if (text !== project?.good) await apply();
    const standing = byId('problem').textContent;
    const done = (message) => (standing ? say(`${standing} (${message})`, true) : say(message));
    if (project) action(project, text).then(done, ({ message }) => say(message, true));
  });
}
byId('add').addEventListener('click', () => byId('chooser').click());
byId('chooser').addEventListener('change', ({ target }) => {
  addFiles([...target.files]).then(() => (target.value = ''));
});
addEventListener(
  'dragover',
  (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
);
addEventListener('drop', (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  addFiles([...event.dataTransfer.files]);
});
const [burst, ...toys] = byId('toys').children;
burst.addEventListener('click', (event) => confetti(event, { angle: 115, spread: 110 }));
for (const toy of toys) addToy(toy, { sparkles, snow, fireworks }[toy.value]);
picture.element.addEventListener('load', () => picture.element.stage.on('frame', watchPace));
onChoice(byId('backends'), (backend) => picture.element.setAttribute('backend', backend));
showMeter(byId('meter'), () => picture.element.stage);
byId('install').textContent = `npm install ${new URL('spangle.tgz', location.href)}`;
addEventListener('hashchange', open);

const canvases = catalog.map(addCard);
await open();
// A card whose scene cannot be fetched keeps its title, and says why when it is opened.
for (const [i, canvas] of canvases.entries()) await drawStill(catalog[i], canvas).catch(() => {});
byId('cards').dataset.drawn = '';

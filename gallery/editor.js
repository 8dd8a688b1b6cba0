// A text area over a coloured copy of its JSON, in which the place of an error is marked.
const TOKEN = /("(?:[^"\\\n]|\\.)*")(\s*:)?|-?\d[\d.e+-]*|\w+|\s+|[^]/g;

// Splits JSON into tokens, each with its place as the loader's errors name it: layers[0].size.
function* tokensOf(text) {
  const steps = [];
  for (const { 0: word, 1: quoted, 2: colon, index } of text.matchAll(TOKEN)) {
    const last = steps.length - 1;
    if (word === '}' || word === ']') steps.pop();
    if (colon && last >= 0) steps[last] = `.${quoted.slice(1, -1)}`;
    if (word === ',' && typeof steps[last] === 'number') steps[last]++;
    const kind = colon ? 'key' : quoted ? 'string' : /^[-\w]/.test(word) ? 'number' : '';
    const begins = kind || word === '{' || word === '[';
    yield { word, kind, index, steps: begins ? steps : null };
    if (word === '{' || word === '[') steps.push(word === '[' ? 0 : '');
  }
}

const pathOf = (steps) =>
  steps
    .map((step) => (typeof step === 'number' ? `[${step}]` : step))
    .join('')
    .slice(1);

// Where in the text an error of JSON.parse or of the loader lies, or -1.
function offsetOf(message, text) {
  const [, line, column] = message.match(/line (\d+) column (\d+)/) ?? [];
  if (line)
    return text.split('\n', line - 1).reduce((at, { length }) => at + length + 1, column - 1);
  const place = message.split(': ')[0];
  for (const { steps, index } of tokensOf(text)) if (steps && pathOf(steps) === place) return index;
  return -1;
}

export class Editor {
  constructor(area, problem) {
    this.area = area;
    this.problem = problem;
    area.addEventListener('input', () => this.#paint());
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.closest('.editor').scrollTo(0, 0);
    this.showError('');
  }

  // With an empty message, clears the last one.
  showError(message) {
    Object.assign(this.problem, { textContent: message, hidden: !message });
    this.area.setAttribute('aria-invalid', !!message);
    this.#paint(message ? offsetOf(message, this.text) : -1);
  }

  #paint(marked = -1) {
    const copy = new DocumentFragment();
    let plain = '';
    for (const { word, kind, index, steps } of tokensOf(`${this.text}\n`)) {
      const wrong = index <= marked && marked < index + word.length;
      // Raw pixels are thousands of numbers, which stay plain.
      if (!wrong && (!kind || steps.at(-2) === '.data')) {
        plain += word;
        continue;
      }
      const token = document.createElement(wrong ? 'mark' : 'span');
      copy.append(plain, Object.assign(token, { className: kind, textContent: word }));
      plain = '';
    }
    copy.append(plain);
    this.area.previousElementSibling.replaceChildren(copy);
  }
}

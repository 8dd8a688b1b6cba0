// Sliders and colour pickers for a scene's params. They edit its text, which stays the one record.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';

const LONGEST_LIST = 8;
const MOST_PARAMS = 24;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// From 0, or as far below it, to a round number that is two to five times the value.
function rangeAround(value, name) {
  const size = Math.abs(value) || 0.5;
  const unit = 10 ** Math.floor(Math.log10(size * 2));
  const max = +(Math.ceil((size * 2) / unit) * unit).toPrecision(2);
  const whole = Number.isInteger(value) && (size >= 10 || /count/i.test(name));
  const step = whole ? Math.max(1, unit / 1000) : +(unit / 100).toPrecision(1);
  return { min: value > 0 ? 0 : -max, max, step };
}

export class Params {
  #panel;
  #editor;
  #toHex;
  // Each control by its path, so that one keeps its range, and the focus, through an edit.
  #controls = new Map();

  // `toHex` gives a CSS colour as #rrggbbaa, or null if the text is none.
  constructor(panel, editor, toHex) {
    this.#panel = panel;
    this.#editor = editor;
    this.#toHex = toHex;
  }

  clear() {
    this.#controls.clear();
    this.#panel.replaceChildren();
  }

  show(params) {
    const before = this.#controls;
    this.#controls = new Map();
    const rows = Object.entries(params ?? {})
      .slice(0, MOST_PARAMS)
      .flatMap(([name, value]) => {
        const isList = Array.isArray(value);
        const values = isList ? value : [value];
        if (!values.length || values.length > LONGEST_LIST || !values.every(this.#typeOf))
          return [];
        if (values.length > 2 && typeof values[0] === 'number') return [];
        return [
          [name, values.map((each, i) => this.#control(isList ? [name, i] : [name], each, before))],
        ];
      });
    const inputs = [...this.#controls.values()];
    if (
      inputs.length === before.size &&
      [...before.values()].every((input, i) => input === inputs[i])
    )
      return;
    this.#panel.replaceChildren(
      ...rows.map(([name, controls]) => {
        const row = make('div');
        row.append(
          make('span', { textContent: name }),
          ...controls.flatMap((input) => [input, input.output]),
        );
        return row;
      }),
    );
  }

  #typeOf = (value) =>
    ({
      number: 'range',
      boolean: 'checkbox',
      string: typeof value === 'string' && this.#toHex(value) && 'color',
    })[typeof value];

  #control(path, value, before) {
    const type = this.#typeOf(value);
    const key = JSON.stringify([type, path]);
    const input = before.get(key) ?? this.#create(type, path);
    this.#controls.set(key, input);
    // While it is being moved, it is ahead of the scene that has loaded.
    if (input.matches(':active')) return input;
    if (type === 'checkbox') input.checked = value;
    if (type === 'color') [input.value, input.opacity] = this.#toHex(value).match(/^.{7}|..$/g);
    if (type === 'range') {
      if (!input.max || value < input.min || value > input.max)
        Object.assign(input, rangeAround(value, path[0]));
      input.value = input.output.textContent = value;
    }
    return input;
  }

  #create(type, path) {
    const ariaLabel = path.length > 1 ? `${path[0]} ${path[1] + 1}` : path[0];
    const input = make('input', {
      type,
      ariaLabel,
      output: make('small', { hidden: type !== 'range' }),
    });
    input.addEventListener('input', () => {
      const node = findNodeAtLocation(parseTree(this.#editor.text), ['params', ...path]);
      if (!node) return;
      // A colour that was wholly clear would not show the choice.
      const color = input.value + (/ff|00/.test(input.opacity) ? '' : input.opacity);
      const value = { range: input.valueAsNumber, checkbox: input.checked, color }[type];
      input.output.textContent = value;
      this.#editor.replace({
        from: node.offset,
        to: node.offset + node.length,
        insert: JSON.stringify(value),
      });
    });
    return input;
  }
}

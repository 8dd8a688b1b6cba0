// Random formulas, each with what JavaScript makes of the same text for a few items.
import { seeded } from './tracks.js';

export const ITEMS = 4;
export const TIME = 370; // of a cycle of 1,000 ms
const ROUNDING = 2 ** -22; // what one of Spangle's operations may lose, with 32-bit floats

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
// prettier-ignore
const library = {
  ...Object.fromEntries(
    'sin cos tan asin acos atan atan2 sqrt exp log pow abs sign floor ceil round min max hypot'
      .split(' ').map((name) => [name, Math[name]])),
  fract: (x) => x - Math.floor(x),
  mod: (x, y) => x - y * Math.floor(x / y),
  clamp: (x, low, high) => clamp(x, low, high),
  mix: (x, y, share) => x * (1 - share) + y * share,
  step: (edge, x) => +(x >= edge),
  smoothstep: (from, to, x) => ((t) => t * t * (3 - 2 * t))(clamp((x - from) / (to - from), 0, 1)),
  degrees: (x) => (x * 180) / Math.PI,
};
// From the loosest to the tightest.
const LEVELS = ['||', '&&', '== !=', '< <= > >=', '+ -', '* / %', '**'].map((l) => l.split(' '));
const SIGNED = LEVELS.length;
const ATOM = SIGNED + 1;
// These lose a share of 1, not only of their result.
const ABSOLUTE = new Set(['sin', 'cos', 'tan', 'log', 'fract', 'smoothstep']);

// A tree, whose `text` has only the brackets that precedence needs. `level` is how tightly it binds.
function grow(random, depth) {
  const below = () => grow(random, depth - 1 - (random.between(0, 1) < 0.25));
  const within = ({ text, level }, least) => (level < least ? `(${text})` : text);
  const kind = depth > 0 ? random.between(0, 1) : 1;
  if (kind < 0.5) {
    const level = random.pick(0, 1, 2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6);
    const [sign, parts] = [random.pick(...LEVELS[level]), [below(), below()]];
    const [left, right] = sign === '**' ? [ATOM, level] : [level, level + 1];
    const text = `${within(parts[0], left)} ${sign} ${within(parts[1], right)}`;
    return { text, level, parts, run: new Function('a', 'b', `return a ${sign} b`) };
  }
  if (kind < 0.85) {
    const name = random.pick(...Object.keys(library));
    const count = /min|max|hypot/.test(name) ? random.pick(1, 2, 3, 4) : library[name].length;
    const parts = Array.from({ length: count }, below);
    const text = `${name}(${parts.map(({ text }) => text).join(', ')})`;
    return { text, level: ATOM, parts, run: library[name], absolute: ABSOLUTE.has(name) };
  }
  if (kind < 0.92) {
    const [sign, part] = [random.pick('-', '-', '!', '+'), below()];
    const text = `${sign} ${within(part, SIGNED)}`;
    return { text, level: SIGNED, parts: [part], run: new Function('a', `return ${sign}a`) };
  }
  if (kind < 0.96) {
    const parts = [below(), below(), below()];
    const text = `${within(parts[0], 0)} ? ${parts[1].text} : ${parts[2].text}`;
    return { text, level: -1, parts, run: (a, b, c) => (a ? b : c) };
  }
  const number = random.between(0, 4).toFixed(random.pick(0, 1, 3));
  const name = random.pick('p', 'q', 'p', 'q', 'u', 't', 'i', 'n', 'pi', 'tau', 'width');
  return { text: random.between(0, 1) < 0.35 ? number : name, level: ATOM };
}

// The tree's value if each step were rounded as `wobble` says; NaN if any is outside its domain.
function perturbed(tree, names, wobble) {
  const given = tree.parts?.map((part) => perturbed(part, names, wobble));
  const value = +(given ? tree.run(...given) : (names[tree.text] ?? tree.text));
  const size = Math.abs(value);
  if (given?.some(Number.isNaN) || !(size < 1e12) || (size > 0 && size < 1e-12)) return NaN;
  if (tree.run === Math.atan2 && given[0] === 0 && given[1] <= 0) return NaN; // it tells -0 from 0
  if (tree.run === library.smoothstep && given[0] === given[1]) return NaN;
  const exact = Number.isInteger(value) && (!given || given.every(Number.isInteger));
  const spread = /^(exp|pow)|\*\*/.test(tree.text) ? 1 + Math.abs(Math.log(size || 1)) : 1;
  return exact ? value : value + wobble() * ROUNDING * (size * spread + (tree.absolute ? 1 : 0));
}

// A formula's items each have `p`, `q`, the value `wanted`, and the `slack` that rounding explains.
// One that is outside its domain for an item, or that rounding could throw far off, is left out.
export function randomFormulas(count, seed, stage) {
  const random = seeded(seed);
  const formulas = [];
  while (formulas.length < count) {
    const tree = grow(random, random.pick(2, 3, 3, 4));
    const items = Array.from({ length: ITEMS }, (_, i) => {
      const [p, q] = [random.between(-1, 1), random.between(0, 9)].map(Math.fround);
      const constants = { pi: Math.PI, tau: 2 * Math.PI, t: TIME, u: TIME / 1000, ...stage };
      const names = { p, q, i, n: ITEMS, ...constants };
      const scope = { ...library, ...names };
      const inJavaScript = new Function(...Object.keys(scope), `return +(${tree.text})`);
      const wanted = inJavaScript(...Object.values(scope));
      const wobble = () => random.pick(-1, 1) * random.between(0.5, 1);
      const tries = Array.from({ length: 24 }, (_, k) =>
        perturbed(tree, names, k ? wobble : () => 0),
      );
      const scale = Math.abs(wanted) + 1;
      const slack = 2 * Math.max(...tries.map((value) => Math.abs(value - wanted))) + scale * 1e-6;
      return { p, q, wanted, slack, sound: slack < scale * 1e-3 };
    });
    const telling = new Set(items.map(({ wanted }) => wanted)).size > 1 && tree.text.length < 200;
    if (telling && items.every(({ sound }) => sound)) formulas.push({ text: tree.text, items });
  }
  return formulas;
}

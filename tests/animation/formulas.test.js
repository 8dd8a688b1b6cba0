// Random formulas against JavaScript's own arithmetic, and random paths against the browser's SVG.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, openPage, serve } from '../web/harness.js';
import { randomFormulas } from './formulas.js';
import { seeded } from './tracks.js';

const WIDTH = 64;
let server, browser, page;

before(async () => {
  server = await serve();
  browser = await launchChromium();
  page = await openPage(browser, `${server.url}/blank.html`);
});

after(async () => {
  await browser.close();
  server.close();
});

const inPage = (name, ...given) =>
  page.evaluate(
    async ([path, name, json]) => (await import(path))[name](...JSON.parse(json)),
    ['/tests/animation/measure-formulas.js', name, JSON.stringify(given)],
  );

test('1,000 random formulas agree with JavaScript', async (t) => {
  const formulas = randomFormulas(1000, 1, { width: WIDTH });
  const items = formulas.flatMap(({ text, items }) => items.map((item) => ({ text, ...item })));
  const results = await inPage('measureFormulas', formulas, WIDTH);
  assert.deepEqual(page.errors, []);
  for (const side of ['cpu', 'gl']) {
    await t.test(side, () => {
      const wrong = items
        .map((item, i) => ({ ...item, got: results[side][i] }))
        .filter(({ got, wanted, slack }) => !(Math.abs(got - wanted) <= slack));
      assert.deepEqual(wrong.slice(0, 5), []);
    });
  }
});

// Every command in both cases, with repeats, smooth curves after anything, and terse numbers.
function randomPath({ between, pick }) {
  const number = () => between(-150, 250).toFixed(pick(0, 1, 2));
  const numbers = (count) => Array.from({ length: count }, number).join(pick(' ', ',', ' , '));
  const radius = () => pick(between(5, 60), between(60, 400), between(-90, -20), 0).toFixed(1);
  const flags = () => [pick(0, 1), pick(0, 1), ''].join(pick('', ' ', ','));
  const counts = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2 };
  const given = (letter) =>
    letter === 'a'
      ? `${radius()} ${radius()} ${number()} ${flags()}${numbers(2)}`
      : numbers(counts[letter]);
  const command = () => {
    const letter = pick(...'mlhvccssqqttaaaz');
    const repeats = Array.from({ length: letter === 'z' ? 0 : pick(1, 1, 2) }, () => given(letter));
    return pick(letter, letter.toUpperCase()) + pick('', ' ') + repeats.join(' ');
  };
  const text = `M${numbers(2)} ${Array.from({ length: pick(1, 2, 4, 7) }, command).join('')}l9 9`;
  return text.replace(/ -/g, pick(' -', '-')).replace(/(?<![\d.])0\./g, '.');
}

test('random paths agree with getPointAtLength', async (t) => {
  const random = seeded(3);
  const paths = Array.from({ length: 400 }, () => randomPath(random));
  // Chromium draws arcs as cubics, which are a ten-thousandth too long, so on a very long path it is
  // itself more than half a pixel out.
  const judged = (await inPage('measurePaths', paths, 50)).filter(({ length }) => length < 3000);
  const [worst] = judged.sort((a, b) => b.error - a.error);
  assert.ok(judged.length >= 300, `${judged.length} paths`);
  assert.ok(worst.error <= 0.5, `${worst.error} px off on ${worst.path}`);
  t.diagnostic(`${judged.length} paths, at most ${worst.error.toFixed(3)} px off`);
});

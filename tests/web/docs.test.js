// Runs each script of docs/web.md, and checks what it prints against its comments. The page and the
// React component there are run by package.test.js.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { examplesOf } from './manual.js';
import { useBrowser } from './support.js';

/* global addCanvas, createStage, stage */

const scripts = examplesOf('docs/web.md', 'js');
const resolved = (script) =>
  script.replace(/'spangle(?:\/(\w+))?'/g, (_, entry) => `'/dist/${entry ?? 'spangle'}.js'`);

describe('docs/web.md', () => {
  const open = useBrowser({
    routes: Object.fromEntries(scripts.map((script, i) => [`/${i}.js`, resolved(script)])),
  });

  scripts.forEach((script, i) => {
    it(`example ${i + 1} runs and prints what it says`, async (t) => {
      const page = await open(t);
      const printed = await page.evaluate(async (i) => {
        const printed = [];
        console.log = (value) => printed.push(String(value));
        window.stage = await createStage(addCanvas('width:600px;height:300px'));
        await import(`/${i}.js`);
        stage.render();
        return printed;
      }, i);
      await page.mouse.move(600, 300, { steps: 10 });
      assert.deepEqual(
        printed,
        [...script.matchAll(/^console\.log.*\/\/ (.*)/gm)].map((line) => line[1]),
      );
    });
  });
});

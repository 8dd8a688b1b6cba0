// Runs each script of a page of the docs, and checks what it prints against its comments.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { examplesOf } from './manual.js';
import { useBrowser } from './support.js';

/* global addCanvas, createStage, stage */

const resolved = (script) =>
  script.replace(/'spangle(?:\/(\w+))?'/g, (_, entry) => `'/dist/${entry ?? 'spangle'}.js'`);

// `body` is the HTML that the scripts expect to find, before the canvas of their `stage`.
export const describeScripts = (file, body = '') =>
  describe(file, () => {
    const scripts = examplesOf(file, 'js');
    assert.ok(scripts.length > 0, `${file} has no scripts`);
    const open = useBrowser({
      routes: Object.fromEntries(scripts.map((script, i) => [`/${i}.js`, resolved(script)])),
    });

    scripts.forEach((script, i) => {
      it(`example ${i + 1} runs and prints what it says`, async (t) => {
        const page = await open(t);
        const printed = await page.evaluate(
          async ([i, body]) => {
            document.body.insertAdjacentHTML('beforeend', body);
            const printed = [];
            console.log = (value) => printed.push(String(value));
            window.stage = await createStage(addCanvas('width:600px;height:300px'));
            await import(`/${i}.js`);
            stage.render();
            return printed;
          },
          [i, body],
        );
        await page.mouse.move(600, 300, { steps: 10 });
        assert.deepEqual(
          printed,
          [...script.matchAll(/^console\.log.*\/\/ (.*)/gm)].map((line) => line[1]),
        );
      });
    });
  });

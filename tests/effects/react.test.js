import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { buildSync } from 'esbuild';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { snow } from '../../dist/presets.js';
import { Spangle, useStage } from '../../dist/react.js';
import { root } from '../web/harness.js';
import { examplesOf } from '../web/manual.js';
import { near, useBrowser } from '../web/support.js';
import { inkOf, isGreen, isLight, isRed } from './support.js';

/* global app, errors, h, requestsIn, show, stages */

const bundle = (contents) =>
  buildSync({
    stdin: { contents, resolveDir: root, loader: 'tsx' },
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    write: false,
  }).outputFiles[0].text;

const MOUNT = `import { StrictMode } from 'react'; import { createRoot } from 'react-dom/client';
  const root = createRoot(document.body.appendChild(document.createElement('main')));`;
const examples = examplesOf('docs/react.md', 'tsx').map((source, i) => [
  `/${i}.js`,
  bundle(`${source.replace(/export default function \w+/, 'function App')}${MOUNT}
    root.render(<StrictMode><App /></StrictMode>);`),
]);
const tools =
  bundle(`${MOUNT} import * as React from 'react'; import { flushSync } from 'react-dom';
  import { hydrateRoot } from 'react-dom/client';
  import * as spangle from 'spangle/react'; import * as presets from 'spangle/presets';
  window.app = { ...React, ...spangle, ...presets, hydrateRoot };
  window.h = React.createElement;
  window.show = (tree) => flushSync(() => root.render(<StrictMode>{tree}</StrictMode>));`);

const slide = {
  params: { color: 'red' },
  layers: [{ size: 40, x: 100, y: 100, color: { param: 'color' }, tracks: [{ to: { x: 500 }, duration: 4000 }] }],
}; // prettier-ignore

describe('spangle/react', () => {
  const openPage = useBrowser({ routes: { ...Object.fromEntries(examples), '/tools.js': tools } });
  const open = async (t, script = '/tools.js') => {
    const page = await openPage(t);
    await page.evaluate(async (script) => {
      await import(script);
      Object.assign(window, { stages: [], errors: [] });
    }, script);
    return page;
  };
  const until = async (page, test, least, clip) => {
    for (let tries = 0; tries < 100; tries++) {
      const ink = await inkOf(page, test, clip);
      if (ink.count > least) return ink;
    }
    assert.fail('nothing appeared');
  };

  it("runs the manual's examples", async (t) => {
    const below = { x: 0, y: 50, width: 640, height: 200 };
    for (const [script] of examples) {
      const page = await open(t, script);
      await until(page, (...rgb) => !isLight(...rgb), 100000, below);
      await until(page, isLight, 100, below);
      if (script !== '/0.js') continue;
      await page.getByRole('button', { name: 'Celebrate' }).click();
      await until(page, (r, g, b) => r - b > 100, 100);
    }
  });

  it('changes params with no restart, keeps the last good picture, and cleans up', async (t) => {
    const page = await open(t);
    const render = async (color, heard) => {
      await page.evaluate(
        ([scene, color]) => {
          const onReady = (stage) => stages.push(stage);
          const onError = ({ message }) => errors.push(message);
          show(h(app.Spangle, { scene, params: { color }, paused: true, onReady, onError }));
        },
        [slide, color],
      );
      await page.waitForFunction((heard) => stages.length + errors.length === heard, heard);
    };
    await render('rde', 1);
    await render('red', 2);
    await page.evaluate(() => stages[0].seek(2000));
    await render('red', 2);
    await render('lime', 3);
    await render('lmie', 4);
    const ink = await until(page, isGreen, 1000);
    near([ink.x, ink.y], [300, 100], 1);
    const seen = await page.evaluate(async () => {
      const { height } = stages[0];
      show(null);
      await requestsIn(1);
      return [new Set(stages).size, height, stages[0].destroyed, errors.join().match(/rde|lmie/g)];
    });
    assert.deepEqual(seen, [1, 360, true, ['rde', 'lmie']]);
  });

  it('pauses and plays, and brings back the default of an option that is left out', async (t) => {
    const page = await open(t);
    const render = (params, paused) =>
      page.evaluate(
        ([params, paused]) => {
          const props = {
            preset: app.snow,
            params,
            paused,
            onReady: (stage) => stages.push(stage),
          };
          show(h(app.Spangle, { ...props, style: { height: 300 } }, 'Words'));
        },
        [params, paused],
      );
    await render({ colors: ['red'] }, true);
    await until(page, isRed, 100);
    assert.equal(await page.evaluate(() => stages[0].time), 0);
    await render({}, false);
    await page.waitForFunction(() => stages.length === 2 && stages[0].time > 50);
    assert.equal((await inkOf(page, isRed)).count, 0);
  });

  it("keeps a hook's stage until the effects that use it are cleaned up", async (t) => {
    const page = await open(t);
    await page.evaluate(() => {
      window.Dots = (options) => {
        const [ref, stage] = app.useStage(options);
        app.useEffect(() => {
          if (!stage) return;
          stages.push(stage);
          const layer = stage.addLayer();
          return () => layer.remove();
        }, [stage]);
        return h('canvas', { ref });
      };
      show(h(window.Dots, { seed: 1 }));
    });
    await page.waitForFunction(() => stages.length === 1);
    await page.evaluate(() => show(h(window.Dots, { seed: 2 })));
    await page.waitForFunction(() => stages.length === 2 && stages[0].destroyed);
    await page.evaluate(() => show(null));
    await page.waitForFunction(() => stages[1].destroyed);
  });

  it('renders on a server, and hydrates', async (t) => {
    const Own = () => createElement('canvas', { ref: useStage()[0] });
    assert.equal(renderToString(createElement(Own)), '<canvas></canvas>');
    const html = renderToString(createElement(Spangle, { preset: snow, id: 'a' }, 'Words'));
    assert.equal(html, '<div id="a">Words</div>');
    const page = await open(t);
    await page.evaluate((html) => {
      document.body.innerHTML = `<style>#a{height:300px}</style><section></section>`;
      document.body.lastChild.innerHTML = html;
      const props = { preset: app.snow, params: { colors: ['red'] }, id: 'a' };
      app.hydrateRoot(document.body.lastChild, h(app.Spangle, props, 'Words'));
    }, html);
    await until(page, isRed, 100);
  });
});

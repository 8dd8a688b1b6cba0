// Ordinary pages that were not built for effects. Each case takes `open(html)`, whose result has
// `evaluate(action, argument)` and `screenshot()`, so that every browser can run it.
import assert from 'node:assert/strict';
import { near } from '../web/support.js';
import { inkOf, isGreen, isRed } from './support.js';

/* global $, burst, effect, layout, later, presets, start */

// Runs in the page. Its clock moves only by `later`, so that a slow machine sees the same pictures.
export async function preparePage(html) {
  const request = requestAnimationFrame.bind(window);
  let now = performance.now();
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => request(() => callback(now));
  document.body.style.cssText = '';
  document.body.setHTMLUnsafe(`<style>body{margin:0;font:20px sans-serif}</style>${html}`);
  window.presets = await import('/dist/presets.js');
  window.$ = (selector) => document.querySelector(selector);
  window.later = async (elapsed = 0, wait = 0) => {
    await new Promise((resolve) => setTimeout(resolve, wait));
    now += elapsed;
    for (let i = 0; i < 3; i++) await new Promise(request);
  };
  // Pieces that hardly move, and so mark their origin.
  window.burst = async (origin, color = 'red') => {
    await (await import('/dist/spangle.js')).createStage({ width: 1, height: 1 });
    presets.confetti(origin, { colors: [color], power: 0.01, size: 2 });
    await later(0, 300);
    await later(100);
  };
  window.start = async (name, target, options) => {
    window.effect = await presets[name](target, { colors: ['red'], density: 20000, ...options });
    await later(2000);
  };
  window.layout = () =>
    JSON.stringify([
      [...document.querySelectorAll('body *:not(spangle-effect)')].map((element) =>
        element.getBoundingClientRect(),
      ),
      [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    ]);
}

const box = (x, y, width, height) => ({ x, y, width, height });
const count = async (page, test, clip) => (await inkOf(page, test, clip)).count;
const at = (x, y) => `position:absolute;left:${x - 20}px;top:${y - 10}px;width:40px;height:20px`;
const isBlue = (r, g, b) => b > 150 && r < 90 && g < 90;

async function expectBurstAt(page, point, test = isRed) {
  const ink = await inkOf(page, test);
  assert.ok(ink.count > 200, `${ink.count} pixels`);
  near([ink.x, ink.y], point, 12, 'the burst');
}

// Red ink in every quarter of a rectangle.
async function expectFilled(page, { x, y, width, height }) {
  const picture = await page.screenshot();
  const still = { screenshot: () => picture };
  for (let corner = 0; corner < 4; corner++) {
    const [i, j] = [corner & 1, corner >> 1];
    const quarter = box(x + (i * width) / 2, y + (j * height) / 2, width / 2, height / 2);
    assert.ok((await count(still, isRed, quarter)) > 20, `no ink in ${JSON.stringify(quarter)}`);
  }
}

const FULL = 'width:100%;height:100%;max-width:none;max-height:none;background:#fff';
const TEXT = '<p>Some words that must stay easy to read, on any page.</p>';

export const cases = {
  async 'confetti shows above a popover and a dialog in a shadow root'(open) {
    const page = await open(`<div popover style="${FULL}"></div>
      <p><template shadowrootmode="open"><dialog style="${FULL}"></dialog></template></p>`);
    await page.evaluate(() => ($('[popover]').showPopover(), burst({ x: 100, y: 100 })));
    await expectBurstAt(page, [100, 100]);
    await page.evaluate(async () => {
      $('p').shadowRoot.firstChild.showModal();
      await burst({ x: 300, y: 200 }, 'blue');
    });
    await expectBurstAt(page, [300, 200], isBlue);
    assert.ok((await count(page, isRed)) > 200);
  },

  async 'a burst rises above a dialog that opens, and outlasts a new body'(open) {
    const page = await open(`<dialog style="${FULL}"><button>OK</button></dialog>`);
    await page.evaluate(async () => {
      await burst({ x: 100, y: 100 });
      $('dialog').showModal();
      await later(0, 100);
    });
    await expectBurstAt(page, [100, 100]);
    await page.evaluate(() => {
      document.body.replaceWith(document.createElement('body'));
      return burst({ x: 300, y: 200 }, 'blue');
    });
    await expectBurstAt(page, [300, 200], isBlue);
  },

  async 'confetti starts at its origin under a transform, scrolling and zoom'(open) {
    for (const [css, x, y] of [
      ['body{transform:translate(80px,40px)}', 280, 140],
      ['html{transform:translateZ(0)}', 200, 100],
      ['html{zoom:1.5}', 300, 400],
      ['body{zoom:1.25}', 250, 250],
    ]) {
      const page = await open(`<style>${css}</style>
        <div style="height:3000px;position:relative"><i style="${at(200, 600)}"></i></div>`);
      await page.evaluate(() => (scrollTo(0, 500), burst($('i'))));
      await expectBurstAt(page, [x, y]);
    }
  },

  async 'confetti starts at a button in an iframe'(open) {
    const page = await open(`<iframe style="margin:100px 150px;border:10px solid"></iframe>`);
    await page.evaluate(
      (css) => {
        const { body } = $('iframe').contentDocument;
        body.innerHTML = `<button style="${css}"></button>`;
        return burst(body.firstChild);
      },
      at(50, 40),
    );
    await expectBurstAt(page, [210, 150]);
  },

  async 'confetti starts at the element of a key or submit event'(open) {
    const page = await open(`<form><input style="${at(100, 100)}">
      <button style="${at(300, 200)}"></button></form>`);
    await page.evaluate(async () => {
      let thrown;
      $('input').onkeydown = (event) => (thrown = burst(event));
      $('input').dispatchEvent(new KeyboardEvent('keydown'));
      await thrown;
      $('form').onsubmit = (event) => (event.preventDefault(), (thrown = burst(event, 'blue')));
      $('form').requestSubmit($('button'));
      await thrown;
    });
    await expectBurstAt(page, [100, 100]);
    await expectBurstAt(page, [300, 200], isBlue);
  },

  async "a header's menu and fixed bar stay above the card that follows it"(open) {
    for (const [wrapper, header] of [
      ['', 'background:#000'],
      ['background:#222', 'position:relative;background:linear-gradient(#000,#002)'],
      ['display:flex;flex-direction:column;background:#000', ''],
    ]) {
      const page =
        await open(`<div style="${wrapper}"><header style="height:200px;color:#fff;${header}">
          <div style="width:50px;height:50px;background:#0f0"></div>Title
          <ul style="position:absolute;z-index:5;left:300px;top:180px;margin:0;padding:0;width:100px;height:100px;background:#0f0"></ul>
          <nav style="position:fixed;z-index:9;left:0;top:300px;width:100px;height:20px;background:#0f0"></nav>
        </header></div><div style="position:relative;z-index:1;height:200px;background:#fff"></div>`);
      await page.evaluate(() => start('starfield', 'header'));
      assert.equal(await count(page, isGreen), 50 * 50 + 100 * 100 + 100 * 20, header);
      await expectFilled(page, box(0, 0, 600, 200));
    }
  },

  async 'what overlaps a static hero stays on top, and the hero keeps its background'(open) {
    const page =
      await open(`<nav style="position:fixed;width:100px;height:20px;background:#0f0"></nav>
      <section style="height:200px;background:#00f"></section>
      <div style="margin-top:-50px;width:100px;height:100px;background:#0f0"></div>`);
    await page.evaluate(() => start('snow', 'section', { over: false, density: 2000 }));
    assert.equal(await count(page, isGreen), 100 * 120);
    assert.ok((await count(page, isBlue, box(100, 0, 500, 200))) > 80000);
    await expectFilled(page, box(0, 0, 600, 200));
  },

  async 'an effect behind a box shows above the photograph that the box lies on'(open) {
    const page =
      await open(`<div style="position:absolute;width:100%;height:200px;background:#00f"></div>
      <section style="position:relative;height:200px">Title</section>`);
    await page.evaluate(() => start('snow', 'section', { over: false }));
    await expectFilled(page, box(0, 0, 600, 200));
  },

  async 'nothing moves, whatever rules the page has, and nothing is left'(open) {
    const both = '#hero>:first-child{margin-top:0}#hero>:last-child{margin-bottom:0}';
    for (const [tag, css] of [
      ['div', ''],
      ['div', '#hero>:last-child{margin-bottom:0}'],
      ['div', `${both}#hero{display:flex;gap:9px;justify-content:space-between}`],
      ['form', `${both}#hero{display:grid}`],
      ['div', '#hero>*,canvas,:not(:defined){display:block!important;margin:30px!important;position:static!important;opacity:0!important}#hero>::before{content:"x"}'], // prettier-ignore
    ]) {
      const page =
        await open(`<style>#hero{margin:60px 50px;width:400px;padding:10px;min-height:180px;box-sizing:border-box}p{margin:30px}${css}</style>
        <${tag} id="hero" style="color:navy"><p>One</p><a style="position:absolute;right:0;top:0" href="#">Link</a><p>Two</p></${tag}>`);
      const seen = await page.evaluate(async () => {
        const before = [layout(), document.documentElement.outerHTML];
        await start('snow', '#hero');
        window.second = await presets.starfield('#hero');
        const { x, y, width, height } = $('#hero').getBoundingClientRect();
        const hit = document.elementFromPoint(x + 5, y + 5).id;
        return { before, during: layout(), hit, hero: { x, y, width, height } };
      });
      assert.equal(seen.during, seen.before[0], css);
      assert.equal(seen.hit, 'hero');
      const ink = await inkOf(page, isRed);
      near(
        [ink.left, ink.right, ink.top, ink.bottom],
        [50, 449, 60, 59 + seen.hero.height],
        4,
        css,
      );
      const after = await page.evaluate(() => {
        effect.destroy();
        window.second.destroy();
        return [layout(), document.documentElement.outerHTML];
      });
      assert.deepEqual(after, seen.before);
    }
  },

  async "the children's animations do not begin again"(open) {
    const page =
      await open(`<style>@keyframes in{from{color:red}}h1{animation:in 1ms}p{animation:in 100s paused}
      #hero>:first-child,#hero>:last-child{margin:0}</style><div id="hero"><h1>One</h1><p>Two</p></div>`);
    const times = await page.evaluate(async () => {
      await later(0, 50);
      $('p').getAnimations()[0].currentTime = 5000;
      const started = presets.snow('#hero');
      const times = document.getAnimations().map(({ currentTime }) => currentTime);
      await started;
      return [$('#hero').children.length, ...times];
    });
    assert.deepEqual(times, [2, 5000]);
  },

  async 'an effect fills what is seen of an element that scrolls'(open) {
    const size = 'width:400px;height:300px;overflow:auto;padding:20px;box-sizing:border-box';
    const long = '<div id="long" style="height:3000px"></div>';
    for (const [html, target] of [
      [`<main style="${size}">${long}</main>`, 'main'],
      [`<main style="${size};position:relative">${long}</main>`, 'main'],
      [`<dialog style="${size};margin:0">${long}</dialog>`, 'dialog'],
      [`<main style="${size}">${long}</main>`, '#long'],
    ]) {
      const page = await open(html);
      const same = await page.evaluate(async (target) => {
        const scroller = $('main,dialog');
        scroller.showModal?.();
        const sizes = () =>
          [scroller, document.documentElement].map((e) => [e.scrollWidth, e.scrollHeight]) + '';
        const before = sizes();
        await start('snow', target);
        scroller.scrollTop = 1000;
        await later();
        return before === sizes();
      }, target);
      assert.ok(same, html);
      const ink = await inkOf(page, isRed);
      near([ink.top, ink.bottom], [0, 299], 6, `${target} in ${html}`);
      near([ink.left, ink.right], [10, 380], 22, html);
    }
  },

  async "an effect fills an iframe's body, and a shadow host with no slot"(open) {
    const page =
      await open(`<iframe style="display:block;border:0;width:300px;height:200px"></iframe>
      <style>div{float:left;width:200px;height:150px}</style>
      <div id="open"><template shadowrootmode="open">A</template></div>
      <div id="closed"><template shadowrootmode="closed">B</template></div>`);
    await page.evaluate(async () => {
      for (const target of [$('iframe').contentDocument.body, '#open', '#closed']) {
        await start('snow', target);
      }
    });
    for (const area of [box(0, 0, 300, 200), box(0, 200, 200, 150), box(200, 200, 200, 150)]) {
      await expectFilled(page, area);
    }
    assert.equal(await count(page, isRed, box(300, 0, 300, 200)), 0);
  },

  async 'an element of 13,000 pixels gets the effect of a window'(open) {
    const page = await open('<article style="height:13000px"></article>');
    const heights = await page.evaluate(async () => {
      await start('snow', 'article');
      scrollTo(0, 7000);
      await later();
      return [effect.stage.height, innerHeight];
    });
    assert.equal(heights[0], heights[1]);
    await expectFilled(page, box(0, 0, 600, 400));
    await page.evaluate(
      () => (effect.destroy(), start('fireworks', 'article', { density: 34000 })),
    );
    assert.ok((await count(page, isRed)) > 200);
  },

  async 'an effect follows its element when that moves, turns or is filled anew'(open) {
    const page = await open(
      `<p style="margin:0"></p><div style="width:200px;height:100px">One</div>`,
    );
    await page.evaluate(async () => {
      await start('snow', 'div', { autoplay: false });
      $('p').style.height = '100px';
      $('div').textContent = 'Two';
      document.body.style.cssText = 'transform-origin:200px 200px;transform:rotate(90deg)';
      await later(0, 250);
    });
    const ink = await inkOf(page, isRed);
    near([ink.left, ink.right, ink.top, ink.bottom], [200, 299, 0, 199], 4);
  },

  async 'weather and stars show on light and dark pages, whose text can still be read'(open) {
    for (const [css, paper] of [
      ['', 255],
      ['html,body{background:#111;color:#eee}', 17],
      [
        'main{background:oklch(0.15 0 0);color:oklch(0.95 0 0);min-height:100vh;display:flow-root}',
        11,
      ],
    ]) {
      const page = await open(`<style>${css}</style><main>${TEXT}</main>`);
      const stands = (r, g, b) => Math.abs((r + g + b) / 3 - paper) > 60;
      const [line, below] = [box(0, 20, 600, 25), box(0, 100, 600, 300)];
      const letters = await count(page, stands, line);
      for (const name of ['snow', 'starfield', 'rain', 'warp']) {
        await page.evaluate(async (name) => {
          window.effect?.destroy();
          window.effect = await presets[name]();
          await later(3000);
        }, name);
        const seen = await count(page, stands, below);
        assert.ok(seen > 300 && seen < 30000, `${name} on ${css}: ${seen}`);
        near(await count(page, stands, line), letters, letters * 0.4, `text under ${name}`);
      }
    }
  },

  async 'an effect changes its colours with the theme'(open) {
    const page = await open(`<style>.dark{background:#000;color:#fff}</style>${TEXT}`);
    const isWhite = (r, g, b) => Math.min(r, g, b) > 215;
    const time = await page.evaluate(async () => {
      window.effect = await presets.snow({ density: 3000 });
      await later(3000);
      document.documentElement.className = 'dark';
      await later(0, 300);
      return effect.stage.time;
    });
    near(time, 3000, 1);
    assert.ok((await count(page, isWhite, box(0, 100, 600, 300))) > 300);
  },

  async 'text and stars share an element in either order, and paused text shows'(open) {
    const page = await open('<div style="height:300px"></div>');
    await page.evaluate(async () => {
      window.title = await presets.particleText('div', 'I', { colors: ['lime'], autoplay: false });
      await start('starfield', 'div');
    });
    const first = await count(page, isGreen);
    assert.ok(first > 3000 && (await count(page, isRed)) > 500);
    await page.evaluate(() => window.title.setText('HH').then(() => later()));
    assert.ok((await count(page, isGreen)) > first * 2);
  },

  async 'an image or an empty box gets a message, and a canvas is left as found'(open) {
    const page = await open('<img><div></div><canvas></canvas><canvas style="width:50%"></canvas>');
    const seen = await page.evaluate(async () => {
      const before = document.body.innerHTML;
      const messages = [];
      console.warn = (message) => messages.push(message);
      await presets.snow('img').catch(({ message }) => messages.push(message));
      for (const target of document.querySelectorAll('div,canvas')) {
        (await presets.snow(target)).destroy();
      }
      const sizeless = document.body.innerHTML.replace(/ (width|height)="\d+"/g, '');
      return { messages, before, sizeless };
    });
    assert.match(
      seen.messages.join('\n'),
      /^snow: <img> cannot hold.*\nsnow: its <div> is \d+ by 0 pixels.*$/,
    );
    assert.equal(seen.sizeless, seen.before);
  },
};

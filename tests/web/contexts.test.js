// Renderers, WebGL contexts, workers and content security policies.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { backends, near, pixelAt, screenshot, useBrowser } from './support.js';

/* global addCanvas, createStage, failure, gc, next, pixelOf, requestsIn */

const policy = (sources) => (_, response) =>
  response
    .writeHead(200, {
      'content-type': 'text/html',
      'content-security-policy': `default-src 'none'; script-src ${sources}`,
    })
    .end('<canvas></canvas><script type="module" src="/guarded.js"></script>');

const routes = {
  '/allowed.html': policy("'self' 'wasm-unsafe-eval'"),
  '/forbidden.html': policy("'self'"),
  '/guarded.js': `import { createStage } from '/dist/spangle.js';
    document.title = await createStage(document.querySelector('canvas'), { background: '#0f0' })
      .then((stage) => stage.pixels().data.slice(0, 4).join(), (error) => error.message);`,
  '/worker.js': `import { createStage } from '/dist/spangle.js';
    onmessage = async ({ data: { canvas, backend } }) => {
      const stage = await createStage(canvas, { backend });
      stage.resize(50, 50, 2);
      const dot = stage.addLayer().add({ x: 10, y: 10, size: 10, color: '#f00' });
      await stage.animate(dot, { to: { x: 40 }, duration: 50 }).finished;
      requestAnimationFrame(() => postMessage(stage.backend));
    };`,
};

describe('with software WebGL', () => {
  const open = useBrowser({ routes, args: ['--js-flags=--expose-gc'] });

  it('auto takes the CPU, and GL where the driver is a real one', async (t) => {
    const backendOf = async () => (await createStage(addCanvas())).backend;
    assert.equal(await (await open(t)).evaluate(backendOf), 'cpu');
    const page = await open(t);
    await page.evaluate(() => {
      const { getParameter } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === this.RENDERER ? 'ANGLE (Apple M2)' : getParameter.call(this, name);
      };
    });
    assert.equal(await page.evaluate(backendOf), 'gl');
  });

  it('gl: separately animated stars take few draws, and an unedited frame uploads nothing', async (t) => {
    const page = await open(t);
    const [first, second] = await page.evaluate(async () => {
      const stage = await createStage(addCanvas(), { backend: 'gl', autoplay: false });
      const stars = stage.addLayer();
      for (let i = 0; i < 20000; i++) {
        const keys = {
          alpha: [
            [500, 1],
            [1000, 0],
            [1500, 1],
          ],
        };
        stage.animate(stars.add({ x: i % 100, y: i / 200 }), {
          keys,
          duration: 2000,
          loop: true,
          start: -i,
        });
      }
      return [0, 16].map((time) => (stage.render(time), stage.stats));
    });
    assert.ok(first.bytesUploaded > 20000 * 8 && first.gpuBytesHeld > 20000 * 8);
    assert.ok(second.drawCalls >= 1 && second.drawCalls <= 4, `${second.drawCalls} draws`);
    assert.equal(second.bytesUploaded, 0);
  });

  it('gl: a formula that is edited without end leaves a bounded number of programs', async (t) => {
    const page = await open(t);
    const { made, alive } = await page.evaluate(async () => {
      // Really linking so many would take a minute.
      const { prototype } = WebGL2RenderingContext;
      const idle = [
        'compileShader',
        'linkProgram',
        'useProgram',
        'getUniformLocation',
        'drawArrays',
      ];
      for (const name of idle) prototype[name] = () => null;
      prototype.getProgramParameter = () => true;
      const all = [];
      const { createProgram } = prototype;
      prototype.createProgram = function () {
        all.push(createProgram.call(this));
        return all.at(-1);
      };
      const canvas = addCanvas();
      const stage = await createStage(canvas, { backend: 'gl', autoplay: false });
      for (let i = 0; i < 600; i++) {
        const wrap = (inner, digit) => `${+digit ? 'sin' : 'cos'}(${inner})`;
        const x = [...i.toString(2)].reduce(wrap, 't');
        await stage.load({ layers: [{ count: 1, tracks: [{ formula: { x }, duration: 9 }] }] });
        stage.render();
      }
      const gl = canvas.getContext('webgl2');
      return { made: all.length, alive: all.filter((program) => gl.isProgram(program)).length };
    });
    assert.ok(made >= 600 && alive < 300, `${alive} of ${made}`);
  });

  it('gl: gives the same pixels after its context is lost and restored, twice', async (t) => {
    const page = await open(t);
    await page.evaluate(async () => {
      const stage = await createStage(addCanvas(), { backend: 'gl', autoplay: false });
      await stage.addImage('dot', { width: 1, height: 1, data: [0, 0, 255, 255] });
      stage.addLayer({ image: 'dot', x: 20, y: 20, size: 20 });
      stage.addLayer({
        x: 0,
        y: 70,
        size: 20,
        color: 'red',
        tracks: [{ to: { x: 100 }, duration: 100 }],
      });
      stage.render(70);
      window.stage = stage;
    });
    const before = await screenshot(page);
    assert.deepEqual(
      [pixelAt(before, 20, 20), pixelAt(before, 70, 70)],
      [
        [0, 0, 255, 255],
        [255, 0, 0, 255],
      ],
    );
    for (let round = 0; round < 2; round++) {
      await page.evaluate(async () => {
        const { stage } = window;
        const extension = stage.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        extension.loseContext();
        stage.render(); // harmless, before and after the news of the loss
        await next(stage.canvas, 'webglcontextlost');
        stage.render();
        await requestsIn(2);
        extension.restoreContext();
        await next(stage, 'frame');
      });
      assert.ok((await screenshot(page)).data.equals(before.data));
    }
  });

  for (const backend of backends) {
    it(`${backend}: 100 stages come and go with flat memory, and another context lives`, async (t) => {
      const page = await open(t);
      const result = await page.evaluate(async (backend) => {
        const bystander = addCanvas().getContext('webgl2');
        const memories = [];
        const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (...args) => {
          const instance = await instantiate(...args);
          memories.push(new WeakRef(instance.exports.memory));
          return instance;
        };
        window.kept = []; // what a careless user holds on to must not hold the memory
        for (let i = 0; i < 100; i++) {
          const canvas = addCanvas();
          const stage = await createStage(canvas, { backend, background: 'red' });
          window.kept.push(
            canvas,
            stage,
            stage.addLayer().add({ count: i % 20 ? 1 : 1000, x: -50 }),
          );
          if (i % 20 === 0) stage.render();
          stage.destroy();
          canvas.remove();
        }
        const requests = await requestsIn(3);
        await gc({ type: 'major', execution: 'async' });
        const alive = memories.filter((memory) => memory.deref()).length;
        return { made: memories.length, alive, requests, lost: bystander.isContextLost() };
      }, backend);
      assert.deepEqual(result, { made: 100, alive: 0, requests: 0, lost: false });
    });

    it(`${backend}: 30 stages all keep drawing, and another context lives`, async (t) => {
      const page = await open(t);
      const result = await page.evaluate(async (backend) => {
        const bystander = document.createElement('canvas').getContext('webgl2');
        const make = async (_, i) => {
          const canvas = addCanvas(
            `position:fixed;left:${i * 20}px;top:0;width:20px;height:${20 + i}px`,
          );
          const stage = await createStage(canvas, { backend });
          const dot = stage.addLayer().add({ x: 10, y: 8, size: 10, color: '#000' });
          await stage.animate(dot, { to: { color: (i * 8) << 16 }, duration: 100 }).finished;
          return stage.backend;
        };
        const backends = await Promise.all(Array.from({ length: 30 }, make));
        await requestsIn(2);
        return [[...new Set(backends)], bystander.isContextLost()];
      }, backend);
      assert.deepEqual(result, [[backend], false]);
      const shot = await screenshot(page);
      for (let i = 0; i < 30; i++) {
        near(pixelAt(shot, i * 20 + 10, 8), [i * 8, 0, 0], 1, `stage ${i}`);
        near(pixelAt(shot, i * 20 + 10, 17), [255, 255, 255], 0, `under the dot of stage ${i}`);
      }
    });

    it(`${backend}: a canvas serves again, also before its first stage is ready`, async (t) => {
      const page = await open(t);
      const pixels = await page.evaluate(async (backend) => {
        const canvas = addCanvas();
        const make = (background) => createStage(canvas, { backend, background });
        (await make('#f00')).destroy();
        const early = make('#f00').then((stage) => (stage.addLayer(), stage));
        const late = make('#00f');
        const [first, second] = await Promise.all([early, late]);
        first.destroy();
        return [first.canvas, second.backend, pixelOf(second, 5, 5)];
      }, backend);
      assert.deepEqual(pixels, [null, backend, [0, 0, 255, 255]]);
      assert.deepEqual(pixelAt(await screenshot(page), 5, 5), [0, 0, 255, 255]);
    });

    it(`${backend}: a canvas serves the other renderer afterwards`, async (t) => {
      const page = await open(t);
      for (const each of [backend, backends.find((other) => other !== backend), backend]) {
        const running = await page.evaluate(async (backend) => {
          const stage = await createStage((window.canvas ??= addCanvas()), { backend });
          stage.addLayer({ x: 50, y: 20, size: 20, color: backend === 'gl' ? '#f008' : '#00f8' });
          stage.render();
          return stage.backend;
        }, each);
        assert.equal(running, each);
        near(
          pixelAt(await screenshot(page), 50, 20),
          each === 'gl' ? [255, 119, 119] : [119, 119, 255],
          1,
        );
      }
    });

    it(`${backend}: runs in a worker on an OffscreenCanvas`, async (t) => {
      const page = await open(t);
      const running = await page.evaluate(async (backend) => {
        const canvas = addCanvas().transferControlToOffscreen();
        const worker = new Worker('/worker.js', { type: 'module' });
        worker.postMessage({ canvas, backend }, [canvas]);
        const { data } = await next(worker, 'message');
        await requestsIn(4);
        return data;
      }, backend);
      assert.equal(running, backend);
      assert.deepEqual(pixelAt(await screenshot(page), 80, 20), [255, 0, 0, 255]);
    });
  }

  it('runs under a self-only policy with wasm-unsafe-eval, and else says what it needs', async (t) => {
    for (const [path, title] of [
      ['/allowed.html', /^0,255,0,255$/],
      ['/forbidden.html', /^Spangle needs.*'wasm-unsafe-eval'/],
    ]) {
      const page = await open(t, { path });
      while (!(await page.title())) await page.waitForTimeout(20);
      assert.match(await page.title(), title);
    }
  });
});

describe('with no WebGL', () => {
  const open = useBrowser({ webgl: false });

  it('gl is refused, and the canvas still serves', async (t) => {
    const page = await open(t);
    const result = await page.evaluate(async () => {
      const canvas = addCanvas();
      const error = await failure(createStage(canvas, { backend: 'gl' }));
      return [error, pixelOf(await createStage(canvas, { background: 'red' }), 0, 0)];
    });
    assert.deepEqual(result, ['gl: backend: WebGL2 is not available', [255, 0, 0, 255]]);
  });
});

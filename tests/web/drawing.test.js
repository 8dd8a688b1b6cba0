// Right ink, shaders that do not block, and what `auto` does with a GL that lets it down.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { backends, near, pixelAt, screenshot, useBrowser } from './support.js';

/* global addCanvas, createStage, failure, pixelOf, requestsIn */

const open = useBrowser();

// The driver is SwiftShader, which `auto` would leave alone.
function pretendGpu() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.RENDERER ? 'ANGLE (Apple M2)' : getParameter.call(this, name);
  };
}

function hideExtensions(pattern) {
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name.match(pattern) ? null : getExtension.call(this, name);
  };
}

const piles = [
  { count: 3000, alpha: 0.02, color: [70, 130, 180], blend: 'normal', under: 255 },
  { count: 3000, alpha: 0.005, color: [70, 130, 180], blend: 'normal', under: 255 },
  { count: 500, alpha: 0.002, color: [70, 130, 180], blend: 'normal', under: 255 },
  { count: 100, alpha: 0.005, color: [255, 96, 32], blend: 'add', under: 0 },
  { count: 200, alpha: 0.005, color: [255, 96, 32], blend: 'screen', under: 0 },
  { count: 200, alpha: 0.005, color: [255, 96, 32], blend: 'multiply', under: 255 },
];

function inDoubles({ count, alpha, color, blend, under }) {
  const step = {
    normal: (d, c) => d + (c - d) * alpha,
    add: (d, c) => Math.min(d + c * alpha, 255),
    screen: (d, c) => d + c * alpha * (1 - d / 255),
    multiply: (d, c) => d * (1 - alpha + (alpha * c) / 255),
  }[blend];
  return color.map((c) => Array.from({ length: count }).reduce((d) => step(d, c), under));
}

async function drawPiles([backend, piles]) {
  const stage = await createStage(addCanvas(), { backend, autoplay: false });
  const colors = [];
  for (const { count, alpha, color, blend, under } of piles) {
    await stage.setBackground(under ? '#fff' : '#000');
    const layer = stage.addLayer({ count, alpha, color: `rgb(${color})`, blend, x: 50, y: 50 });
    do stage.render();
    while (backend === 'gl' && !stage.stats.drawCalls);
    colors.push(pixelOf(stage, 50, 50));
    layer.remove();
  }
  return colors;
}

describe('piles', () => {
  for (const [name, backend, hidden, bound] of [
    ['cpu', 'cpu', null, 3],
    ['gl', 'gl', null, 3],
    ['gl with half floats', 'gl', 'float_blend', 12],
    ['gl with no floats', 'gl', 'float', 24],
  ]) {
    it(`${name}: are within ${bound}/255 of blending in doubles`, async (t) => {
      const page = await open(t);
      if (hidden) await page.evaluate(hideExtensions, hidden);
      const colors = await page.evaluate(drawPiles, [backend, piles]);
      piles.forEach((pile, i) => near(colors[i], inDoubles(pile), bound, `pile ${i}`));
    });
  }

  for (const backend of backends) {
    it(`${backend}: a glow painted on black leaves no box on a page`, async (t) => {
      const page = await open(t);
      await page.evaluate(async (backend) => {
        document.body.style.background = 'rgb(90, 140, 200)';
        const stage = await createStage(addCanvas(), { backend, autoplay: false });
        await stage.addImage('glow', { width: 2, height: 1, data: [0, 0, 0, 255, 255, 0, 0, 255] });
        stage.addLayer({ image: 'glow', blend: 'add', x: 50, y: 50, size: 80 });
        stage.render();
      }, backend);
      const picture = await screenshot(page);
      near(pixelAt(picture, 20, 50), [90, 140, 200], 0);
      near(pixelAt(picture, 80, 50), [255, 0, 0], 1);
    });

    it(`${backend}: a density layer colours its counts by its tone`, async (t) => {
      const page = await open(t);
      const [log, linear, empty, error] = await page.evaluate(async (backend) => {
        const stage = await createStage(addCanvas(), { backend, autoplay: false });
        const x = Array.from({ length: 18 }, (_, i) => (i < 3 ? 20 : 60));
        const range = ['#000', '#f00'];
        const layer = stage.addLayer({ blend: 'density', tone: { range }, x, y: 20, size: 9 });
        const log = pixelOf(stage, 20, 20);
        layer.set({ tone: { range, scale: 'linear', max: 4 } });
        const bad = failure((async () => layer.set({ tone: { scale: 'cubic' } }))());
        return [log, pixelOf(stage, 20, 20), pixelOf(stage, 40, 20), await bad];
      }, backend);
      near(log, [(255 * Math.log(4)) / Math.log(16), 0, 0, 255], 1);
      near(linear, [(255 * 3) / 4, 0, 0, 255], 1);
      assert.deepEqual(empty, [0, 0, 0, 0]);
      assert.match(error, /^invalid: .*tone\.scale: "cubic" is not one of log, linear, sqrt/);
    });
  }
});

describe('shaders', () => {
  it('are never waited for: the CPU draws until they are ready', async (t) => {
    const page = await open(t);
    const result = await page.evaluate(async () => {
      const gl = WebGL2RenderingContext.prototype;
      const { getExtension, getProgramParameter, getUniformLocation, useProgram } = gl;
      let ready = false;
      let waits = 0;
      gl.getExtension = function (name) {
        return name === 'KHR_parallel_shader_compile' ? {} : getExtension.call(this, name);
      };
      gl.getProgramParameter = function (program, name) {
        if (name === 0x91b1) return ready;
        waits += !ready;
        return getProgramParameter.call(this, program, name);
      };
      for (const call of [getUniformLocation, useProgram]) {
        gl[call.name] = function (...args) {
          waits += !ready;
          return call.apply(this, args);
        };
      }
      const stage = await createStage(addCanvas(), { backend: 'gl', autoplay: false });
      await stage.addImage('dot', { width: 1, height: 1, data: [0, 0, 255, 128] });
      stage.addLayer({ x: 20, y: 20, size: 20, color: 'red' });
      const look = () => {
        stage.render();
        const copy = new OffscreenCanvas(100, 100).getContext('2d');
        copy.drawImage(stage.canvas, 0, 0);
        const at = (x) => [...copy.getImageData(x, 20, 1, 1).data];
        return [stage.stats.drawCalls > 0, ...at(20), ...at(70)];
      };
      const looks = [look()];
      ready = true;
      looks.push(look());
      ready = false;
      stage.addLayer({ image: 'dot', x: 70, y: 20, size: 20 });
      looks.push(look());
      ready = true;
      looks.push(look());
      return { looks, waits, backend: stage.backend };
    });
    const [red, clear, blue] = [
      [255, 0, 0, 255],
      [0, 0, 0, 0],
      [0, 0, 255, 128],
    ];
    assert.deepEqual(result, {
      looks: [
        [false, ...red, ...clear],
        [true, ...red, ...clear],
        [false, ...red, ...blue],
        [true, ...red, ...blue],
      ],
      waits: 0,
      backend: 'gl',
    });
  });

  it('are shared by small layers', async (t) => {
    const page = await open(t);
    const shaders = await page.evaluate(async () => {
      const stage = await createStage(addCanvas(), { backend: 'gl', autoplay: false });
      for (const to of [{ x: 9 }, { y: 9 }, { rotation: 9 }]) {
        stage.addLayer({ x: 50, y: 50, tracks: [{ to, ease: 'ease-in' }] });
      }
      stage.render();
      return stage.stats.shaders;
    });
    assert.equal(shaders, 1);
  });
});

describe('auto', () => {
  const faults = {
    'nothing is wrong': null,
    'a shader does not link': ['shaderSource', 'void main', 'void mane'],
    'a shader draws in the wrong place': ['shaderSource', 'gl_FragCoord.xy', 'gl_FragCoord.yx'],
    'nothing is drawn': ['drawArrays'],
    'frames are slow': ['clear'],
  };
  for (const [name, fault] of Object.entries(faults)) {
    it(`gives a picture where ${name}`, async (t) => {
      const page = await open(t);
      await page.evaluate(pretendGpu);
      const backend = await page.evaluate(async (fault) => {
        const gl = WebGL2RenderingContext.prototype;
        const [method, from, to] = fault ?? [];
        const real = gl[method];
        gl[method] = {
          shaderSource(shader, text) {
            real.call(this, shader, text.replaceAll(from, to));
          },
          drawArrays() {},
          clear(mask) {
            for (const end = performance.now() + 60; performance.now() < end;);
            real.call(this, mask);
          },
        }[method];
        const stage = await createStage(addCanvas(), { autoplay: false });
        stage.addLayer({ x: 30, y: 50, size: 20, color: 'red' });
        // Where the time of a frame is not in question, too few are drawn for it to be judged.
        for (let i = 0; i < (method === 'clear' ? 8 : 1); i++) {
          stage.render();
          await requestsIn(1);
        }
        return stage.backend;
      }, fault);
      assert.equal(backend, fault ? 'cpu' : 'gl');
      assert.deepEqual(pixelAt(await screenshot(page), 30, 50), [255, 0, 0, 255]);
    });
  }

  it('with gl forced, draws a background that is larger than any texture', async (t) => {
    const page = await open(t);
    const colors = await page.evaluate(async () => {
      const options = { backend: 'gl', autoplay: false, minimumLimits: true };
      const stage = await createStage(addCanvas(), options);
      const data = new Uint8Array(2048 * 2048 * 4);
      new Uint32Array(data.buffer).fill(0xff0000ff).fill(0xffff0000, 1024 * 2048);
      await stage.addImage('photo', { width: 2048, height: 2048, data });
      await stage.setBackground({ image: 'photo', fit: 'cover' });
      do stage.render();
      while (!stage.stats.drawCalls);
      return [pixelOf(stage, 0, 0), pixelOf(stage, 99, 99)];
    });
    assert.deepEqual(colors, [
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  it('with gl forced, a shader that does not link is an error', async (t) => {
    const page = await open(t);
    const error = await page.evaluate(async () => {
      const { shaderSource } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
        shaderSource.call(this, shader, text + '?');
      };
      const stage = await createStage(new OffscreenCanvas(9, 9), { backend: 'gl' });
      stage.addLayer({ x: 5, y: 5 });
      const drawn = (async () => {
        for (let i = 0; i < 1e5; i++) stage.render();
      })();
      stage.destroy();
      return failure(drawn);
    });
    assert.match(error, /^gl: a shader did not compile/);
  });

  it('refuses a stage past what the browser can hold with a code', async (t) => {
    const page = await open(t);
    const error = await page.evaluate(async () => {
      const stages = [];
      const fill = async () => {
        while (stages.length < 2000) stages.push(await createStage({ width: 1, height: 1 }));
      };
      return failure(fill());
    });
    assert.match(error, /^(limit|memory): .*destroy/);
  });
});

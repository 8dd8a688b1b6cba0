import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { backends, near, pixelAt } from './support.js';
import { skipWithoutWebKit as skip, useWebKit } from './webkit.js';

describe('WebKitGTK', { skip }, () => {
  const open = useWebKit();

  it('auto sees through "Apple GPU" to a driver in software', async () => {
    const page = await open();
    const backend = await page.evaluate(async () => {
      const { createStage } = await import('/dist/spangle.js');
      return (await createStage(document.createElement('canvas'))).backend;
    });
    // The virtual screen has no GPU, whatever the machine has.
    assert.equal(backend, 'cpu');
  });

  for (const backend of backends) {
    it(`${backend}: runs the first example`, async () => {
      const page = await open();
      const drawn = await page.evaluate(async (backend) => {
        // The page itself, with only the renderer chosen for it.
        const html = await (await fetch('/examples/web/stars.html')).text();
        const frame = document.body.appendChild(document.createElement('iframe'));
        frame.srcdoc = `<base href="/examples/web/">${html}`.replace(
          /createStage\((.*)\);/,
          `createStage($1, { backend: '${backend}' }); window.stage = stage;`,
        );
        while (!frame.contentWindow?.stage) await new Promise(requestAnimationFrame);
        const { stage, MouseEvent } = frame.contentWindow;
        stage.pause();
        for (let i = 0; i < 20; i++) {
          stage.canvas.dispatchEvent(new MouseEvent('click', { clientX: 50, clientY: 60 }));
        }
        do stage.render();
        while (backend === 'gl' && !stage.stats.drawCalls);
        const { width, data } = stage.pixels();
        const at = (60 * width + 50) * 4;
        return { backend: stage.backend, pixel: [...data.slice(at, at + 4)] };
      }, backend);
      assert.equal(drawn.backend, backend);
      near(drawn.pixel, [222, 235, 255, 255], 2);
    });

    it(`${backend}: runs every preset`, async () => {
      const page = await open();
      const inks = await page.evaluate(async (backend) => {
        const presets = await import('/dist/presets.js');
        const box = document.body.appendChild(document.createElement('div'));
        box.style.cssText = 'width:500px;height:300px';
        const inkOf = ({ data }) => data.filter((byte, i) => i % 4 === 3 && byte > 100).length;
        const inks = {};
        const measure = (name, stage, time) => {
          do stage.render(time);
          while (backend === 'gl' && !stage.stats.drawCalls);
          inks[`${name} on ${stage.backend}`] = inkOf(stage.pixels());
        };
        for (const [name, ...text] of [
          ['starfield'],
          ['snow'],
          ['fireworks'],
          ['particleText', 'Hi'],
        ]) {
          const effect = await presets[name](box, ...text, { backend, background: 'transparent' });
          measure(name, effect.stage, 3000);
          effect.destroy();
        }
        const { stage, destroy } = await presets.sparkles(box, { backend });
        for (let clientX = 100; clientX < 400; clientX += 10) {
          const move = new PointerEvent('pointermove', { clientX, clientY: 150, bubbles: true });
          box.dispatchEvent(move);
          stage.render(stage.time + 10);
        }
        measure('sparkles', stage, stage.time + 100);
        destroy();

        await import('/dist/element.js');
        box.innerHTML = `<spangle-scene preset="confetti" backend="${backend}" paused></spangle-scene>`;
        await box.firstChild.ready;
        measure('confetti', box.firstChild.stage, 800);
        return inks;
      }, backend);
      assert.equal(Object.keys(inks).filter((name) => name.endsWith(backend)).length, 6);
      for (const [name, ink] of Object.entries(inks)) assert.ok(ink > 100, `${name}: ${ink}`);
    });

    it(`${backend}: shows its picture again after its context is lost and restored`, async () => {
      const page = await open();
      await page.evaluate(async (backend) => {
        const { createStage } = await import('/dist/spangle.js');
        const canvas = document.body.appendChild(document.createElement('canvas'));
        const next = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
        // With a WebGL context on the canvas, the CPU's frames go through one too.
        const gl = canvas.getContext('webgl2', { antialias: false });
        const extension = gl.getExtension('WEBGL_lose_context');
        const stage = await createStage(canvas, { backend, autoplay: false, background: '#fff' });
        await stage.addImage('dot', { width: 1, height: 1, data: [0, 0, 255, 255] });
        stage.addLayer({ image: 'dot', x: 20, y: 20, size: 20 });
        stage.addLayer({ count: 3000, x: 70, y: 20, size: 20, color: '#4682b4', alpha: 0.005 });
        const draw = () => {
          do stage.render();
          while (backend === 'gl' && !stage.stats.drawCalls);
        };
        draw();
        extension.loseContext();
        await next('webglcontextlost');
        stage.render();
        await new Promise((resolve) => setTimeout(resolve));
        extension.restoreContext();
        await new Promise((resolve) => stage.on('frame', resolve));
        draw();
        await new Promise(requestAnimationFrame);
      }, backend);
      const picture = PNG.sync.read(await page.screenshot());
      near(pixelAt(picture, 20, 20), [0, 0, 255], 0);
      near(pixelAt(picture, 70, 20), [70, 130, 180], 3);
    });
  }
});

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runInFirefox, skipWithoutFirefox as skip } from './firefox.js';
import { near } from './support.js';

it('Firefox runs the first example, and a twinkle on both renderers', { skip }, async () => {
  const { example, gl, cpu } = await runInFirefox(async () => {
    const frame = document.body.appendChild(document.createElement('iframe'));
    frame.src = '/examples/web/stars.html';
    await new Promise((resolve) => (frame.onload = resolve));
    const sky = frame.contentDocument.querySelector('canvas');
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    const results = {};
    // Clicks until the stage is listening, and the stars have piled up to an opaque pixel.
    let clicks = 0;
    do {
      sky.dispatchEvent(new frame.contentWindow.MouseEvent('click', { clientX: 50, clientY: 60 }));
      await new Promise(frame.contentWindow.requestAnimationFrame.bind(frame.contentWindow));
      copy.clearRect(0, 0, 1, 1);
      copy.drawImage(sky, -50, -60);
      results.example = [...copy.getImageData(0, 0, 1, 1).data];
    } while (results.example[3] < 255 && ++clicks < 600);

    const { createStage } = await import('/dist/spangle.js');
    for (const backend of ['gl', 'cpu']) {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      const stage = await createStage(canvas, { backend, autoplay: false, background: '#000' });
      const star = stage.addLayer({ color: '#c86432' }).add({ x: 0, y: 0, size: 7 });
      stage.animate(star, {
        keys: {
          alpha: [
            [500, 1],
            [1000, 0],
            [1500, 1],
          ],
        },
        duration: 2000,
        loop: true,
      });
      stage.render(2750);
      results[stage.backend] = [...stage.pixels().data.slice(0, 4)];
    }
    return results;
  });
  near(example, [222, 235, 255, 255], 2);
  assert.ok(gl && cpu);
  for (const pixel of [gl, cpu]) near(pixel, [100, 50, 25, 255], 1);
});

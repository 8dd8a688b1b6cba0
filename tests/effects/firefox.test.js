import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runInFirefox, skipWithoutFirefox as skip } from '../web/firefox.js';

it('Firefox runs every preset on both renderers, and the element', { skip }, async () => {
  const { inks, left } = await runInFirefox(async () => {
    const presets = await import('/dist/presets.js');
    await import('/dist/element.js');
    const inkOf = ({ data }) => data.filter((byte, i) => i % 4 === 3 && byte > 100).length;
    const box = document.body.appendChild(document.createElement('div'));
    box.style.cssText = 'width:500px;height:300px';
    const inks = {};

    for (const backend of ['gl', 'cpu']) {
      const options = { backend, background: 'transparent' };
      for (const [name, ...text] of [
        ['starfield'],
        ['snow'],
        ['fireworks'],
        ['particleText', 'Hi'],
      ]) {
        const { stage, destroy } = await presets[name](box, ...text, options);
        stage.render(3000);
        inks[`${name} on ${stage.backend}`] = inkOf(stage.pixels());
        destroy();
      }
      const { stage, destroy } = await presets.sparkles(box, { backend });
      for (let clientX = 100; clientX < 400; clientX += 10) {
        box.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY: 150 }));
        stage.advance(16);
      }
      stage.render(stage.time + 200);
      inks[`sparkles on ${stage.backend}`] = inkOf(stage.pixels());
      destroy();
    }

    let flying = true;
    const burst = presets.confetti(box).finally(() => (flying = false));
    const copy = new OffscreenCanvas(500, 300).getContext('2d');
    for (inks.confetti = 0; flying && inks.confetti <= 100;) {
      await new Promise(requestAnimationFrame);
      const overlay = document.querySelector('spangle-effect')?.shadowRoot.querySelector('canvas');
      if (overlay) copy.drawImage(overlay, 0, 0);
      inks.confetti = inkOf(copy.getImageData(0, 0, 500, 300));
    }
    await burst;
    const left = document.querySelectorAll('spangle-effect').length;

    box.innerHTML = '<spangle-scene preset="confetti" controls paused></spangle-scene>';
    await box.firstChild.ready;
    box.firstChild.stage.render(800);
    inks.element = inkOf(box.firstChild.stage.pixels());
    return { inks, left };
  });
  assert.equal(Object.keys(inks).length, 12);
  for (const [name, ink] of Object.entries(inks)) assert.ok(ink > 100, `${name}: ${ink}`);
  assert.equal(left, 0);
});

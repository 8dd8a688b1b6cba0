// What the pages share: rows of buttons to choose from, and the frame meter.
export const byId = (id) => document.getElementById(id);

// Calls `choose` with the value of the button that is pressed.
export function onChoice(group, choose) {
  for (const button of group.children) {
    button.addEventListener('click', () => {
      for (const other of group.children) other.setAttribute('aria-pressed', other === button);
      choose(button.value);
    });
  }
}

// Shows what a stage's frames take, averaged over half a second. `stageOf` may return null.
export function showMeter(output, stageOf) {
  let watched;
  let frames = 0;
  let script = 0;
  let since = performance.now();
  setInterval(() => {
    const stage = stageOf();
    if (!stage) return void (output.textContent = '');
    if (stage !== watched) {
      watched = stage;
      stage.on('frame', () => {
        frames++;
        script += stage.stats.drawTime;
      });
    }
    const now = performance.now();
    const items = stage.layers.reduce((sum, layer) => sum + layer.count, 0).toLocaleString('en');
    const rate = Math.round((frames * 1000) / (now - since));
    const pace = frames ? `${(script / frames).toFixed(1)} ms script · ${rate} fps` : 'at rest';
    output.textContent = `${items} items · ${stage.backend.toUpperCase()}\n${pace}`;
    [frames, script, since] = [0, 0, now];
  }, 500);
}

import { addControls } from './dist/controls.js';
import { createStage } from './dist/spangle.js';
import { makeGalaxy } from './galaxy.js';
import { byId, onChoice, showMeter } from './widgets.js';

const choice = { count: 1000000, backend: 'auto' };
let stage = null;
let showing = Promise.resolve();

// prettier-ignore
const twinkle = {
  keys: { alpha: [[0, 1], [1000, 0.35], [2000, 1]] }, loop: true, start: { random: [-2000, 0] },
};
// prettier-ignore
const turn = { keys: { angle: [[0, 0], [240000, -360]] }, loop: true };

async function show() {
  const { count, backend } = choice;
  const { paused, time = 0 } = stage ?? {};
  stage?.destroy();
  stage = null;
  // A canvas keeps the kind of context that it first had.
  const old = document.querySelector('canvas');
  const canvas = old.cloneNode();
  old.replaceWith(canvas);
  stage = await createStage(canvas, { backend, background: '#03020a' });

  // The same light in all, however many stars share it and however large the window is.
  const side = Math.min(stage.width, stage.height);
  const size = (side * 1.5) / Math.sqrt(count);
  const view = [-0.92, -0.92, 0.92, 0.92];
  const look = { view, fit: 'contain', blend: 'add', size, tracks: [twinkle, turn] };
  const stars = stage.addLayer({ ...makeGalaxy(count), ...look });
  if (paused !== undefined) stage[paused ? 'pause' : 'play']();
  if (time) stage.seek(time);
  addControls(stage, { minZoom: 0.5, maxZoom: 200 });

  // Sizes stay in pixels under a view, so the stars are made to grow as the camera nears.
  let shownZoom = 1;
  stage.on('frame', () => {
    const { zoom } = stage.camera.get();
    if (zoom !== shownZoom) stars.set({ size: size * (shownZoom = zoom) ** 0.6 });
  });
  byId('title').textContent = `${count.toLocaleString('en')} stars`;
  await new Promise(requestAnimationFrame);
  byId('pause').setAttribute('aria-pressed', stage.paused);
}

function choose(change) {
  Object.assign(choice, change);
  const report = (error) =>
    Object.assign(byId('problem'), { textContent: error?.message, hidden: !error });
  showing = showing.then(show).then(report, report);
}

onChoice(byId('counts'), (count) => choose({ count: Number(count) }));
onChoice(byId('backends'), (backend) => choose({ backend }));
byId('pause').addEventListener('click', ({ target }) => {
  if (!stage) return;
  stage[stage.paused ? 'play' : 'pause']();
  target.setAttribute('aria-pressed', stage.paused);
});
showMeter(byId('meter'), () => stage);
choose();

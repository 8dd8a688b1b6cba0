import { addControls } from './dist/controls.js';
import { createStage } from './dist/spangle.js';
import { byId, onChoice, showMeter } from './widgets.js';

const COUNT = 1000000;

const data = { x: new Float32Array(COUNT), y: new Float32Array(COUNT) };
for (let i = 0, x = 0.1, y = 0.1; i < COUNT; i++) {
  [x, y] = [Math.sin(-1.4 * y) + Math.cos(-1.4 * x), Math.sin(1.6 * x) + 0.7 * Math.cos(1.6 * y)];
  data.x[i] = x;
  data.y[i] = y;
}

const canvas = document.querySelector('canvas');
const stage = await createStage(canvas, { background: '#03020a', pickRadius: 12 });
// prettier-ignore
const points = stage.addLayer({
  data, x: { column: 'x' }, y: { column: 'y' }, view: { padding: 0.14 }, fit: 'contain',
  size: 1.5, blend: 'density', tone: { range: 'inferno' },
});

// A density counts ink, so the points that are left out become faint and stay in sight.
let chosen = points;
function choose(selection) {
  chosen = selection?.count ? selection : points;
  points.set({ alpha: chosen === points ? 1 : 0.03 });
  chosen.set({ alpha: 1 });
  const total = `${COUNT.toLocaleString('en')} points`;
  byId('title').textContent =
    chosen === points ? total : `${chosen.count.toLocaleString('en')} of ${total}`;
}

let removeControls;
function setDrag(drag) {
  removeControls?.();
  removeControls = addControls(stage, {
    pan: drag === 'pan',
    lasso: (polygon) => choose(points.select({ polygon })),
    bounds: true,
    minZoom: 1,
    maxZoom: 100,
  });
  canvas.style.cursor = drag === 'pan' ? 'grab' : 'crosshair';
}

const ring = byId('ring');
let hovered = null;
function showRing(shown) {
  hovered = shown;
  ring.hidden = !hovered;
  if (!hovered) return;
  const item = hovered.get();
  const { x, y } = points.toStage(item);
  ring.style.translate = `${x}px ${y}px`;
  const step = item.number.toLocaleString('en');
  ring.firstChild.textContent = `Step ${step}: ${item.x.toFixed(3)}, ${item.y.toFixed(3)}`;
}
stage.on('enter', ({ item }) => showRing(item));
stage.on('leave', () => showRing(null));
stage.on('frame', () => showRing(hovered));

onChoice(byId('drags'), setDrag);
byId('fly').addEventListener('click', () => stage.flyTo(chosen, { padding: 90, maxZoom: 100 }));
byId('reset').addEventListener('click', () => choose(null));
showMeter(byId('meter'), () => stage);
setDrag('lasso');

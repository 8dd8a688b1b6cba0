// Makes one measurement in a page, by the same steps as ../native/main.c. A contender's module has
// open(canvas, job), which gives { build(), draw(frame) } and perhaps isReady(), redraw(), usage() and a
// canvas of its own.
import * as bench from '../input.js';
import { median } from '../median.js';
import { thumbnail } from '../picture.js';

let job, canvas, contender, opening;

// What the peers hold on the GPU is the size of their buffers.
const bufferSizes = new Map();
function watchBuffers({ prototype }) {
  const { bindBuffer, bufferData } = prototype;
  const bound = {};
  prototype.bindBuffer = function (target, buffer) {
    bindBuffer.call(this, target, (bound[target] = buffer));
  };
  prototype.bufferData = function (target, data, ...rest) {
    bufferSizes.set(bound[target], data.byteLength ?? data);
    bufferData.call(this, target, data, ...rest);
  };
}

// A function that returns once the canvas's pixels exist, whatever its kind of context.
function pixelReader() {
  const flat = canvas.getContext('2d');
  if (flat) return () => flat.getImageData(0, 0, 1, 1);
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  const pixel = new Uint8Array(4);
  return () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

function takePicture() {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  copy.drawImage(canvas, 0, 0);
  return thumbnail(copy.getImageData(0, 0, width, height), true);
}

export async function open(given) {
  job = { ...given, input: given.scene ? null : bench.createInput(given.workload, given.count) };

  const { width, height, data } = bench.createImage(job.workload);
  job.image = Object.assign(document.createElement('canvas'), { width, height });
  job.image.getContext('2d').putImageData(new ImageData(data, width), 0, 0);

  canvas = document.body.appendChild(document.createElement('canvas'));
  Object.assign(canvas, { width: bench.WIDTH, height: bench.HEIGHT });
  canvas.style.cssText = `width: ${bench.WIDTH}px; height: ${bench.HEIGHT}px`;
  [WebGLRenderingContext, WebGL2RenderingContext].forEach(watchBuffers);
  const began = performance.now();
  contender = await (await import(`./${job.module}.js`)).open(canvas, job);
  canvas = contender.canvas ?? canvas;
  opening = performance.now() - began;
}

// Builds the workload, and calls `before` just before its second frame.
export async function drawOnce(before) {
  await contender.build();
  contender.draw(0);
  before();
  contender.draw(1);
}

// The frames run in one task, so no library's own frame callback comes between them.
export async function measure() {
  const steady = job.workload === 'confetti' ? bench.BURSTS * bench.BURST_FRAMES : 0;
  const finish = job.action === 'pick' ? () => {} : pixelReader();
  const opened = performance.now();
  await contender.build();
  const setup = performance.now() - opened;
  const totals = [];
  const scripts = [];
  let picture;
  for (let frame = 0, spent = 0; !picture || spent < job.budget; frame++) {
    const began = performance.now();
    contender.draw(frame);
    scripts.push(performance.now() - began);
    finish();
    totals.push(performance.now() - began);
    while (frame === 0 && contender.isReady?.() === false) {
      await new Promise(requestAnimationFrame);
      contender.redraw();
    }
    if (frame > steady) spent += totals[frame];
    if (frame === steady + bench.FIRST_PICTURE) picture = takePicture();
  }
  // The first fifth of the frames after the first warms up.
  const skipped = steady + 1 + Math.floor((totals.length - steady - 1) / 5);
  const [total, script] = [totals, scripts].map((times) => times.slice(skipped));
  return {
    median: median(total),
    worst: total.reduce((a, b) => Math.max(a, b)),
    script: median(script),
    open: opening,
    setup,
    first: totals[0],
    frames: total.length,
    gpuBytes: [...bufferSizes.values()].reduce((sum, size) => sum + size, 0),
    ...contender.usage?.(),
    picture,
  };
}

// Runs in the page: the same cases through the browser's animations, Spangle's CPU and its shader.
import { createStage } from 'spangle';
import { toEffect } from './tracks.js';

// Each item is a square on rows of its own, so the ink along a row tells where its edge lies.
const ROWS = 2;
const WIDTH = 640;
const LEFT = 200;

function browserSide(cases) {
  CSS.registerProperty({ name: '--x', syntax: '<number>', inherits: false, initialValue: '0' });
  const rows = cases.map(({ property, tracks }) => {
    const element = document.body.appendChild(document.createElement('i'));
    const animations = tracks.map((track) => new Animation(toEffect(element, property, track)));
    animations.forEach((animation) => animation.pause());
    return { element, property, tracks, animations };
  });
  return (time) => {
    for (const { tracks, animations } of rows) {
      tracks.forEach(({ start, delay, speed }, i) => {
        animations[i].currentTime = (time - start - delay) * speed;
      });
    }
    return rows.map(({ element, property }) => {
      const style = getComputedStyle(element);
      if (property === 'x') return [Number(style.getPropertyValue('--x'))];
      const [red, green, blue, alpha = 1] = style.color.match(/[\d.e-]+/g).map(Number);
      return [red * alpha, green * alpha, blue * alpha, alpha * 255];
    });
  };
}

const premultiplied = ([red, green, blue, alpha]) =>
  [red, green, blue, 255].map((channel) => (channel * alpha) / 255);

function readRow({ data }, index, property) {
  const row = data.subarray(index * ROWS * WIDTH * 4, (index * ROWS + 1) * WIDTH * 4);
  if (property === 'color') return premultiplied(row.subarray(0, 4));
  let ink = 0;
  for (let at = 3; at < row.length; at += 4) ink += row[at];
  return [ink / 255 - LEFT];
}

async function spangleSide(cases) {
  const canvas = new OffscreenCanvas(WIDTH, cases.length * ROWS);
  const stage = await createStage(canvas, { backend: 'gl', autoplay: false });
  const layer = stage.addLayer({ shape: 'square', anchor: [1, 0], offsetX: LEFT });
  cases.forEach(({ property, tracks }, index) => {
    const item = layer.add({ x: 0, y: index * ROWS, size: ROWS, scaleX: WIDTH / ROWS });
    for (const track of tracks) stage.animate(item, { ...track, keys: { [property]: track.keys } });
  });
  return (time) => {
    stage.render(time);
    const pixels = stage.pixels();
    const states = layer.getAll();
    return cases.map(({ property }, index) => {
      const { x, color } = states[index];
      const bytes = color
        .padEnd(9, 'f')
        .match(/\w\w/g)
        .map((digits) => parseInt(digits, 16));
      return {
        cpu: property === 'x' ? [x] : premultiplied(bytes),
        [stage.backend]: readRow(pixels, index, property),
      };
    });
  };
}

// For each side and property, how many values were compared and the one that was farthest off.
export async function measure(cases, times) {
  const browserAt = browserSide(cases);
  const spangleAt = await spangleSide(cases);
  const results = {};
  for (const time of times) {
    const wanted = browserAt(time);
    spangleAt(time).forEach((sides, index) => {
      for (const [side, got] of Object.entries(sides)) {
        const result = (results[`${side} ${cases[index].property}`] ??= { count: 0, error: 0 });
        const error = Math.max(...got.map((value, i) => Math.abs(value - wanted[index][i])));
        result.count++;
        if (!(error <= result.error) && !Number.isNaN(result.error)) {
          Object.assign(result, { error, time, got, wanted: wanted[index], case: cases[index] });
        }
      }
    });
  }
  return results;
}

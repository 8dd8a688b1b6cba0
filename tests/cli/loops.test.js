// The warning about a looping file of a scene that does not loop.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Folder } from './support.js';

const between = (from, to, length = 1000) => [
  [0, from],
  [length, to],
];
const pulse = { keys: { size: between(10, 20, 500) }, loop: true, yoyo: true };
const slide = { keys: { x: between(10, 50) } };
const dot = (...tracks) => ({ x: 30, y: 30, size: 10, tracks });

function warning(scene, options = '-o x.gif') {
  const folder = new Folder({ 's.json': { width: 64, height: 64, duration: 1000, ...scene } });
  return folder.run(`spangle render s.json --fps 5 ${options}`).errors;
}

test('it names each track that does not come round, and no other', () => {
  const emitter = { ...pulse, transient: true };
  const fresh = { keys: { x: between(0, 9).map(([time]) => [time, { random: [0, 64] }]) } };
  const cases = [
    [{ layers: [dot(pulse), dot(pulse, slide, pulse)] }, 'layers[1].tracks[1] is'],
    [
      {
        layers: [
          dot(pulse),
          { x: 0, y: 9, effect: { layers: [dot({ keys: { x: between(0, 60, 3000) } })] } },
          dot(pulse),
        ],
      },
      'layers[1] is',
    ],
    [{ layers: [dot(slide, emitter)] }, 'layers[0].tracks[0] is'],
    [{ layers: [dot(pulse, { ...fresh, fresh: true, loop: true })] }, 'layers[0].tracks[1] is'],
    [{ layers: [dot({ keys: { x: between(0, 60, 700) }, loop: true })] }, 'layers[0].tracks[0] is'],
    [{ layers: [dot({ to: { opacity: 0 } }, pulse)] }, 'layers[0].tracks[0] is'],
    [
      { layers: [dot(slide)], camera: { tracks: [{ to: { zoom: 2 } }] } },
      'camera.tracks[0], layers[0].tracks[0] are',
    ],
    [
      {
        layers: [{ name: 'a', ...dot(pulse) }],
        compositions: [{ children: [{ children: [{ target: 'a', ...slide }] }] }],
      },
      'compositions[0].children[0].children[0] is',
    ],
  ];
  for (const [scene, culprit] of cases) {
    assert.equal(
      warning(scene),
      `spangle: warning: this GIF will jump each time that it loops: ${culprit} not the same at ` +
        '1000 ms as at 0 ms\n',
    );
  }
});

test('only looping formats warn, of the part that was rendered', () => {
  assert.match(warning({ layers: [dot(slide)] }, '-o x.webp'), /this WebP will jump/);
  assert.match(warning({ layers: [dot(pulse)] }, '-o x.apng --duration 600'), /APNG.*600 ms/);
  assert.equal(warning({ layers: [dot(slide)] }, '-o x.mov'), '');
  assert.equal(warning({ layers: [dot(slide)] }, '-o x.gif --frames 5:8'), '');
});

test('a scene that ends as it began needs no looping track', () => {
  const blink = { keys: { alpha: [...between(0, 1, 500), [1000, 0]] } };
  const turn = { keys: { rotation: between(0, 360) } };
  const layers = [dot(pulse), dot(blink, slide), { ...dot(turn), shape: 'star' }];
  assert.equal(warning({ layers }), '');
  assert.match(warning({ layers: [...layers, dot(slide)] }), /: layers\[3\].tracks\[0\] is/);
});

// The benchmark's own judgements: whether pictures match, and whether targets hold.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findDifference, thumbnail } from '../../bench/picture.js';
import { judgeTargets } from '../../bench/targets.js';

// Stripes of 16 pixels, from the column `offset` on.
function stripes({ color = [255, 255, 255, 200], offset = 0, straight = true } = {}) {
  const data = new Uint8Array(1280 * 720 * 4);
  for (let i = 0; i < 1280 * 720; i++) if ((i + offset) % 32 < 16) data.set(color, i * 4);
  return thumbnail({ width: 1280, height: 720, data }, straight);
}

test('pictures match only with the same ink, colour and pattern', () => {
  const reference = stripes();
  const difference = (options, allowed) => findDifference(stripes(options), reference, allowed);
  assert.equal(difference({ color: [200, 200, 200, 200], straight: false }), undefined);
  assert.equal(difference({ color: [0, 0, 0, 0] }), 'blank');
  assert.equal(difference({ color: [255, 255, 255, 100] }), '50% of the ink');
  assert.equal(difference({ color: [255, 0, 0, 200] }), 'another colour');
  assert.equal(difference({ color: [255, 0, 0, 200] }, { untinted: true }), undefined);
  assert.equal(difference({ offset: 16 }), 'another pattern');
});

test('a target is judged against the fastest peer on its own side', () => {
  const medians = { js: 8, pixi: 72, canvas: 124, cpu: 2, 'sdl-software': 50, 'sdl-gles2': 81 };
  const rows = Object.entries(medians).map(([contender, median]) => {
    return { workload: 'stars', size: 'usual', contender, median, frames: 9, renderer: 'cpu' };
  });
  const targets = judgeTargets({ rows, machine: { cores: 2 } });
  const judged = targets.filter(({ verdict }) => verdict !== 'unmeasured');
  assert.deepEqual(
    judged.map(({ value, least, verdict }) => [value, least, verdict]),
    [
      [9, 24, 'missed'],
      [25, 20, 'met'],
    ],
  );
});

// Seeded random tracks, each described both for Spangle and for the Web Animations API.
export function seeded(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const between = (low, high) => low + (high - low) * next();
  const pick = (...choices) => choices[Math.floor(next() * choices.length)];
  return { between, pick };
}

function randomEase({ between, pick }, overshoot) {
  const number = (low, high) => between(low, high).toFixed(2);
  const output = () => number(-overshoot, 1 + overshoot);
  const jump = pick('start', 'end', 'jump-start', 'jump-end', 'jump-none', 'jump-both');
  return pick(
    pick('linear', 'ease', 'ease-in', 'ease-out', 'ease-in-out', 'step-start', 'step-end'),
    `cubic-bezier(${number(0, 1)}, ${output()}, ${number(0, 1)}, ${output()})`,
    `steps(${pick(2, 3, 5, 8)}, ${jump})`,
    pick(
      `linear(0, ${output()}, ${output()}, 1)`,
      `linear(0, ${number(0, 1)} ${number(5, 40)}% ${number(45, 90)}%, 1)`,
      `linear(${number(0, 0.3)}, ${number(0, 1)} ${number(5, 95)}%, ${number(0, 1)}, 1)`,
    ),
  );
}

// Times are sixteenths of a second, which the browser's seconds hold exactly.
function randomTrack(random, mode, randomValue, overshoot) {
  const { pick } = random;
  const duration = pick(1000, 2000, 4000);
  const times = Array.from({ length: pick(2, 2, 3, 4, 7) }, () =>
    Math.floor(random.between(0, 17)),
  ).sort((a, b) => a - b);
  return {
    keys: times.map((time) => [
      (time * duration) / 16,
      randomValue(),
      randomEase(random, overshoot),
    ]),
    duration,
    mode,
    start: pick(0, 250, 500),
    delay: pick(0, 0, 125, -375),
    speed: pick(1, 1, 0.5, 2, 1.25),
    loop: pick(1, 1, 2, 3, 0.5, 2.25, true),
    yoyo: pick(true, false),
  };
}

// A case is one item's tracks on one property. The numbers of each span 0 to 100. Colours do not
// overshoot, since Chromium clamps an alpha past 1 before it divides by it, which CSS does not ask.
export function randomCases(count, seed) {
  const random = seeded(seed);
  const byte = () => Math.floor(random.between(0, 256));
  const color = () => `rgb(${byte()} ${byte()} ${byte()} / ${random.pick(1, 1, 0.6, 0.2)})`;
  return Array.from({ length: count }, (_, index) => {
    if (index % 6 === 0)
      return { property: 'color', tracks: [randomTrack(random, 'replace', color, 0)] };
    const tracks = (index % 4 === 1 ? ['replace', 'add'] : ['replace']).map((mode) => {
      const track = randomTrack(random, mode, () => random.between(0, 100), 0.5);
      const [low, high] = random.pick([0, 1], [1, 0]);
      track.keys.at(-low)[1] = 0;
      track.keys.at(-high)[1] = 100;
      return track;
    });
    return { property: 'x', tracks };
  });
}

// The outer keys are repeated at the cycle's ends, where a browser would use the base value, and the
// base is the first key's value, which Spangle holds until a replace track starts.
export function toEffect(element, property, { keys, duration, mode, loop, yoyo }) {
  const name = property === 'x' ? '--x' : 'color';
  if (mode === 'replace') element.style.setProperty(name, keys[0][1]);
  const frames = [[0, keys[0][1], 'linear'], ...keys, [duration, keys.at(-1)[1], 'linear']].map(
    ([time, value, easing]) => ({ offset: time / duration, [name]: String(value), easing }),
  );
  return new KeyframeEffect(element, frames, {
    duration,
    iterations: loop === true ? Infinity : loop,
    direction: yoyo ? 'alternate' : 'normal',
    composite: mode,
    fill: 'forwards',
  });
}

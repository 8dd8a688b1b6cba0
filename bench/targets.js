// The project's targets, each judged on one run's rows.
import { cell, COMMON, contenders, fastestPeer, inBrowser, PLAIN, SPANGLES } from './contenders.js';
import { usualCounts } from './input.js';

const workloads = Object.keys(usualCounts).filter((name) => name !== 'density');
// The least lead over the fastest peer with no GPU, where it is not 3.
const LEADS = {
  stars: 24,
  sprites: 6,
  morph: 10,
  flow: 10,
  faint: 10,
  links: 10,
  trails: 5,
  spawn: 5,
};

// Each target is { group, what, value, unit } with `least` or `most`. A value is NaN if unmeasured.
const ratio = (a, b, key = 'median') => a?.[key] / b?.[key];
const atLeast = (what, value, least) => ({ what, value, least, unit: '×' });
const atMost = (what, value, most, unit) => ({ what, value, most, unit });
const short = (name) => contenders[name].label.replace(/^Spangle,? /, '');

function frameTargets(at, { glIsSoftware, cores }) {
  const lead = (workload, size, name) =>
    ratio(fastestPeer(at(workload, size), inBrowser(name)), at(workload, size)[name]);
  const versus = (workload, slow, fast, size = 'usual') =>
    ratio(at(workload, size)[slow], at(workload, size)[fast]);
  const onGpu = (name) =>
    glIsSoftware === false ? versus(name, 'instanced', 'gl', 'million') : NaN;
  const noGpu = (name) => (at(name).js?.renderer === 'cpu' ? lead(name, 'usual', 'js') : NaN);
  return {
    'Browser with no GPU, against the fastest peer': workloads.map((name) =>
      atLeast(name, noGpu(name), LEADS[name] ?? 3),
    ),
    'Browser, `gl` forced, against PixiJS': [...COMMON, 'flow', 'faint']
      .map((name) =>
        atLeast(
          name,
          Math.min(versus(name, 'pixi', 'js-gl'), versus(name, 'gsap', 'js-gl') || Infinity),
          name === 'stars' ? 1.5 : 1,
        ),
      )
      .concat(atLeast('spawn', versus('spawn', 'pixi-spawn', 'js-gl'), 1)),
    'Native CPU, against the faster SDL2 renderer': [
      atLeast('stars', lead('stars', 'usual', 'cpu'), 20),
      atLeast('sprites', lead('sprites', 'usual', 'cpu'), 3),
    ],
    'Native CPU, a frame at 60 fps': [
      atMost('a million stars', at('stars', 'large').cpu?.median ?? NaN, 16.7, ' ms'),
    ],
    'Native CPU, against Datashader': [atLeast('density', lead('density', 'usual', 'cpu'), 2)],
    'Native CPU, two threads against one': ['stars', 'sprites'].map((name) =>
      atLeast(name, versus(name, 'cpu-1', cores === 2 ? 'cpu' : 'cpu-2'), 1.7),
    ),
    'Real GPU, a million items, against instanced quads': [
      atLeast('stars', onGpu('stars'), 2),
      atLeast('sprites', onGpu('sprites'), 1.2),
    ],
    'At 1/100 of the count, against the fastest peer': [
      ...workloads.map((name) => atLeast(`${name}, browser`, lead(name, 'small', 'js'), 1)),
      ...COMMON.map((name) => atLeast(`${name}, native`, lead(name, 'small', 'cpu'), 1)),
    ],
  };
}

function scriptTargets(at) {
  const stars = at('stars');
  const [few, many] = ['small', 'large'].map((size) => at('stars', size)['js-gl']);
  const setup = (name, peer) => atLeast(name, ratio(at(name)[peer], at(name).js, 'setup'), 5);
  return {
    'Script time on `gl`, nothing edited': [
      atLeast("against Phaser's", ratio(stars.phaser, stars['js-gl'], 'script'), 5),
      // A long frame leaves the caches cold, so "the same" allows a tenth of a millisecond.
      atMost('added from 1,000 stars to 1,000,000', many?.script - few?.script, 0.1, ' ms'),
      atMost('uploaded', stars['js-gl']?.uploaded ?? NaN, 0, ' bytes'),
    ],
    'Set-up in bulk, against PixiJS': ['stars', 'sprites', 'morph', 'stream'].map((name) =>
      setup(name, 'pixi'),
    ),
    'Set-up by single calls, against PixiJS with GSAP': ['clicks', 'clicks-unique'].map((name) => ({
      ...setup(name, 'gsap'),
      least: 3,
    })),
  };
}

function growthTargets(at) {
  const pair = (workload, name) => [at(workload, 'large')[name], at(workload)[name]];
  // What further items add, so that the frame's own buffers do not count.
  const perItem = (workload, name, key) => {
    const [large, usual] = pair(workload, name);
    return (large?.[key] - usual?.[key]) / (large?.count - usual?.count);
  };
  const memory = (workload, most) =>
    [
      ['CPU back end', 'js', 'bytes'],
      ['`gl`, main memory', 'js-gl', 'bytes'],
      ['`gl`, on the GPU', 'js-gl', 'gpuBytes'],
    ].map(([what, name, key]) => atMost(what, perItem(workload, name, key), most, ' bytes'));
  const worstGrowth = (measure) =>
    SPANGLES.map((name) => {
      const [worst = { value: NaN }] = workloads
        .filter((workload) => workload !== 'links') // whose lines grow faster than its items
        .map((workload) => ({ workload, value: measure(...pair(workload, name)) }))
        .filter(({ value }) => value >= 0)
        .sort((a, b) => b.value - a.value);
      const what = short(name) + (worst.workload ? ` (worst: ${worst.workload})` : '');
      return atMost(what, worst.value, 11, '×');
    });
  const held = (row) => row?.bytes + row?.gpuBytes;
  return {
    'Memory for a star': memory('stars', 48),
    'Memory for a sprite': memory('sprites', 84),
    'Memory for a star that was added by single calls': ['clicks', 'clicks-unique'].map((name) =>
      atMost(name, perItem(name, 'js', 'bytes'), 168, ' bytes'),
    ),
    'Time for ten times the items': worstGrowth(ratio),
    'Memory for ten times the items': worstGrowth((large, usual) => held(large) / held(usual)),
  };
}

// With no other checkout to compare with, there are none.
function slowdownTargets(at) {
  const targets = Object.entries(contenders).flatMap(([earlier, { before: name }]) =>
    PLAIN.filter((workload) => at(workload)[earlier] && name).map((workload) =>
      atMost(
        `${workload}, ${short(name)}`,
        ratio(at(workload)[name], at(workload)[earlier]),
        1.1,
        '×',
      ),
    ),
  );
  return { 'Frame time with no new feature, against the other checkout': targets };
}

function coldTargets(cold) {
  const of = (effect, library) =>
    cold.find((row) => row.effect === effect && row.library === library);
  const lead = (effect, key) => ratio(of(effect, 'tsParticles slim'), of(effect, 'Spangle'), key);
  return {
    'Cold start, against tsParticles': ['confetti', 'starfield'].flatMap((effect) => [
      atLeast(`${effect}, to the first frame`, lead(effect, 'first'), 2),
      atLeast(`${effect}, longest task`, lead(effect, 'longest'), 2),
    ]),
  };
}

function gpuCostTargets(rows) {
  const of = (workload) =>
    rows.find(
      (row) => row.workload === workload && row.contender === 'js-gl' && row.gpu === 'mali-g57',
    );
  const cycles = (what, value = NaN, most) => atMost(what, value, most, ' cycles');
  return {
    'Mali-G57, static counts': [
      cycles('a sprite, in all passes', of('sprites')?.item, 80),
      cycles('a pixel of a sprite', of('sprites')?.pixel, 0.6),
      cycles('a star', of('stars')?.item, 20),
      cycles('a pixel of a star', of('stars')?.pixel, 0.9),
    ],
  };
}

export function judgeTargets({
  cold = [],
  presets = [],
  gpuCost = [],
  rows,
  machine,
  gzippedBytes,
}) {
  const at = (workload, size = 'usual') => cell(rows, workload, size);
  const groups = {
    ...frameTargets(at, machine),
    ...scriptTargets(at),
    ...growthTargets(at),
    ...slowdownTargets(at),
    ...coldTargets(cold),
    'Script a frame of a preset at 1080p': presets.map(({ preset, desktop }) =>
      atMost(preset, desktop, 4, ' ms'),
    ),
    ...gpuCostTargets(gpuCost),
    Size: [atMost('`dist/spangle.js`, gzipped', gzippedBytes / 1000, 110, ' kB')],
  };
  return Object.entries(groups).flatMap(([group, targets]) =>
    targets.map((target) => {
      const { value, least = -Infinity, most = Infinity } = target;
      const met = value >= least && value <= most;
      return {
        group,
        ...target,
        verdict: Number.isNaN(value) ? 'unmeasured' : met ? 'met' : 'missed',
      };
    }),
  );
}

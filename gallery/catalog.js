// The gallery's scenes. `still` is the time that its picture shows, on a stage `span` wide.
// A preset's `call` starts it on a page that has a #hero.
const preset = (name, title, still, about, call) => ({
  name,
  title,
  still,
  about,
  span: 800,
  file: `presets/${name}.json`,
  call,
});

const sample = (name, title, still, about) => ({
  name,
  title,
  still,
  about,
  span: 1280,
  file: `${name}.json`,
});

// prettier-ignore
export const catalog = [
  sample('demo', 'Galaxy', 2000, 'Every star follows its own ellipse; the arms are where they crowd.'),
  preset('globe', 'Globe', 4000, 'Land from Natural Earth. On a page you can drag it round.', "globe('#hero')"),
  preset('constellation', 'Constellation', 2000, 'Near dots are linked, to your pointer too.', "constellation('#hero')"),
  preset('flow', 'Flow', 2000, 'Threads of dots that noise bends.', "flow('#hero')"),
  preset('fireworks', 'Fireworks', 2000, 'Throws under gravity and drag, with no simulation: scrub anywhere.', 'fireworks()'),
  sample('flights', 'Flights', 2000, 'Arcs with trails, over links and outlined airports.'),
  sample('comet', 'Comet', 700, 'A trail is where the orbit was; the dust is born along it.'),
  sample('shoal', 'Shoal', 2000, 'One white flipbook, tinted and timed for each fish.'),
  preset('text', 'Text', 800, 'Points sampled from an image. They flee your pointer.', "particleText('#hero', 'Hello')"),
  preset('starfield', 'Starfield', 2000, 'Depth, twinkle and a rare shooting star.', "starfield('#hero')"),
  preset('confetti', 'Confetti', 800, 'Paper that tumbles and flutters down.', "confetti('#hero')"),
  sample('scatter', 'Scatter', 1000, 'A CSV file of made-up points, morphing between three charts.'),
  sample('bubbles', 'Bubbles', 6500, 'Ninety made-up lands over 120 years: each row of a CSV file is a keyframe.'),
  preset('warp', 'Warp', 2000, 'Perspective is one division.', "warp('#hero')"),
  preset('fire', 'Fire', 2000, 'Flames, smoke and embers. On a page it can follow the pointer.', "fire('#hero')"),
  preset('rain', 'Rain', 2000, 'Each fall begins at a new place.', 'rain()'),
  preset('snow', 'Snow', 2000, 'A fall, a sway and gusts of noise, all by depth.', 'snow()'),
  sample('currents', 'Currents', 2000, 'A flow field: four steps along a curl, for each dot on each frame.'),
  sample('wave', 'Wave', 2000, 'A grid in perspective, lifted by a sine and by noise.'),
  sample('planet', 'Planet', 2000, 'Dots on a turning sphere, with continents of noise and a dim far side.'),
  sample('bloom', 'Bloom', 2500, 'Nested compositions, labels and a moving camera.'),
  preset('sparkles', 'Sparkles', 1000, 'On a page, the trail follows the pointer.', 'sparkles()'),
];

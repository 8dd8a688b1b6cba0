// tsParticles slim, stepped by hand so that its frames can be timed. It scatters its own dots.
import * as bench from '../input.js';

const BUNDLE = '/bench/node_modules/@tsparticles/slim/tsparticles.slim.bundle.min.js';

export async function open(_, { count }) {
  await new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('script'), { src: BUNDLE, onload, onerror }),
    );
  });
  const { loadSlim, tsParticles } = globalThis;
  await loadSlim(tsParticles);
  // It would take a page's canvas off screen anyway.
  const canvas = new OffscreenCanvas(bench.WIDTH, bench.HEIGHT);
  const color = `#${bench.STAR_COLOR.toString(16)}`;
  const particles = {
    number: { value: count },
    size: { value: 1 },
    paint: { fill: { color: { value: color } } },
    move: { enable: true, speed: 1 },
    links: { enable: true, distance: bench.LINK_DISTANCE, opacity: bench.LINK_ALPHA, color },
  };
  let container;
  return {
    canvas,
    async build() {
      const options = { particles, fullScreen: false, detectRetina: false, autoPlay: false };
      container = await tsParticles.load({ element: canvas, options });
    },
    draw() {
      container.canvas.render.drawParticles({ value: 1000 / 60, factor: 1 });
    },
  };
}

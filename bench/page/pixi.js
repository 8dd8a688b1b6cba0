// PixiJS's ParticleContainer, with only the properties that change marked as dynamic.
import * as pixi from '../node_modules/pixi.js/dist/pixi.min.mjs';
import * as bench from '../input.js';
import { addForChurn, itemSize, itemTint, plainLoop } from './plain-loop.js';

// Gives a renderer on the canvas, and an empty container of particles that show the image.
export async function openParticles(canvas, image, dynamicProperties) {
  const renderer = new pixi.WebGLRenderer();
  await renderer.init({ canvas, width: bench.WIDTH, height: bench.HEIGHT, backgroundAlpha: 0 });
  const texture = pixi.Texture.from(image);
  return {
    renderer,
    texture,
    container: new pixi.ParticleContainer({ texture, dynamicProperties }),
  };
}

// The animator's added(particle, i) hears of each particle, and begin(particles) gives the function
// that moves them to a frame.
export async function open(canvas, job, animator = { begin: (all) => plainLoop(all, job) }) {
  const { workload, count, input, image } = job;
  const position = bench.hasImage(workload) || workload === 'morph' || workload === 'flow';
  const { renderer, texture, container } = await openParticles(canvas, image, {
    position,
    rotation: workload === 'sprites',
    color: !position && workload !== 'faint',
  });
  const particles = container.particleChildren;

  function add(i) {
    const scale = itemSize(job, i) / image.width;
    const particle = new pixi.Particle({
      texture,
      x: input.x[i],
      y: input.y[i],
      scaleX: scale,
      scaleY: scale,
      anchorX: 0.5,
      anchorY: 0.5,
      tint: itemTint(job, i),
      alpha: workload === 'faint' ? bench.FAINT_ALPHA : 1,
    });
    if (workload.startsWith('clicks')) container.addParticle(particle);
    else particles.push(particle);
    animator.added?.(particle, i);
  }

  let move;
  return {
    build() {
      for (let i = 0; i < count; i++) add(i);
      container.update();
      move = animator.begin(particles);
    },
    draw(frame) {
      if (workload === 'churn') {
        container.removeParticles(0, count / bench.CHURN_SHARE);
        addForChurn(job, frame, add);
      }
      move(frame);
      renderer.render(container);
    },
  };
}

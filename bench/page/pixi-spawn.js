// PixiJS's ParticleContainer for the spawn workload: a pool of particles, moved in a plain loop.
import * as pixi from '../node_modules/pixi.js/dist/pixi.min.mjs';
import * as bench from '../input.js';
import { openParticles } from './pixi.js';

export async function open(canvas, { count, input, image }) {
  const dynamic = { position: true, color: true };
  const { renderer, texture, container } = await openParticles(canvas, image, dynamic);
  const particles = container.particleChildren;
  const [x, y, xSpeed, ySpeed, born] = Array.from({ length: 5 }, () => new Float32Array(count));

  // A burst takes the particles of the one that has just ended.
  const spawn = bench.spawner(count, input, (copy, burst) => {
    for (let k = 0, i = (copy * bench.SPARKS) % count; k < bench.SPARKS; k++, i++) {
      const angle = ((input.angle[k] + burst.rotation) * Math.PI) / 180;
      x[i] = burst.x;
      y[i] = burst.y;
      xSpeed[i] = (Math.cos(angle) * input.speed[k]) / 1000;
      ySpeed[i] = (Math.sin(angle) * input.speed[k]) / 1000;
      born[i] = burst.start;
    }
  });

  return {
    build() {
      const scale = bench.SPARK_SIZE / image.width;
      const look = { texture, scaleX: scale, scaleY: scale, anchorX: 0.5, anchorY: 0.5 };
      for (let i = 0; i < count; i++) {
        particles.push(new pixi.Particle({ ...look, tint: bench.STAR_COLOR }));
      }
      container.update();
    },
    draw(frame) {
      spawn(frame);
      const time = bench.frameTime(frame);
      for (let i = 0; i < count; i++) {
        const age = time - born[i];
        particles[i].x = x[i] + xSpeed[i] * age;
        particles[i].y = y[i] + ySpeed[i] * age;
        particles[i].alpha = 1 - age / bench.SPARK_LIFE;
      }
      renderer.render(container);
    },
  };
}

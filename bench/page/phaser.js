// Phaser's SpriteGPULayer. As its manual advises, one member object is reused, and members are
// edited in place rather than removed.
import * as Phaser from '../node_modules/phaser/dist/phaser.esm.min.js';
import * as bench from '../input.js';
import { addForChurn, Flight, itemSize, itemTint } from './plain-loop.js';

function startGame(canvas) {
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      width: bench.WIDTH,
      height: bench.HEIGHT,
      transparent: true,
      antialiasGL: false, // the texture has smooth edges already, and multisampling is costly
      banner: false,
      audio: { noAudio: true },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
}

const tween = (options) => ({ base: 0, amplitude: 0, delay: 0, ease: 'Linear', ...options });

// Gives a function that describes the input's item i.
function describer(job, flight) {
  const { workload, input, image } = job;
  const member = { creationTime: 0 };
  const timing = flight ? { duration: bench.FLIGHT, loop: false } : { duration: bench.PERIOD };
  const [x, y] = [tween(timing), tween(timing)];
  const rotation = tween(timing);
  // It has no keys. This ease is the nearest to the twinkle, and has the same mean.
  const alpha = tween({ base: 1, duration: bench.PERIOD / 2, ease: 'Cubic.easeIn' });
  const aim = (part, from, to, delay) => {
    part.base = from;
    part.amplitude = to - from;
    part.delay = delay;
    return part;
  };
  return (i) => {
    member.scaleX = member.scaleY = itemSize(job, i) / image.width;
    member.tintTopLeft = member.tintTopRight = itemTint(job, i);
    member.tintBottomLeft = member.tintBottomRight = member.tintTopLeft;
    if (flight) {
      member.x = aim(x, flight.fromX[i], flight.toX[i], 0);
      member.y = aim(y, flight.fromY[i], flight.toY[i], 0);
      member.creationTime = flight.began;
    } else if (workload === 'sprites') {
      member.x = aim(x, input.x[i], input.x2[i], input.start[i]);
      member.y = aim(y, input.y[i], input.y2[i], input.start[i]);
      member.rotation = aim(rotation, 0, 2 * Math.PI, input.start[i]);
    } else {
      member.x = input.x[i];
      member.y = input.y[i];
      if (workload !== 'stream') member.alpha = aim(alpha, 1, input.dipTo[i], input.start[i]);
    }
    return member;
  };
}

export async function open(canvas, job) {
  const { workload, count, input } = job;
  const scene = await startGame(canvas);
  const { game } = scene;
  await new Promise(requestAnimationFrame);
  game.loop.stop();
  scene.textures.addCanvas('image', job.image);
  const flight = workload === 'morph' ? new Flight(input) : null;
  const describe = describer(job, flight);
  const place = new Float32Array(5); // a member begins with four numbers for x, then those for y
  const placeBits = new Uint32Array(place.buffer);
  let layer;

  function stream(time) {
    const { x, y, x2, y2, start } = input;
    layer.setAllSegmentsNeedUpdate();
    for (let i = 0; i < count; i++) {
      const way = bench.thereAndBack(time - start[i]);
      place[0] = x[i] + (x2[i] - x[i]) * way;
      place[4] = y[i] + (y2[i] - y[i]) * way;
      layer.patchMember(i, placeBits);
    }
  }

  return {
    build() {
      layer = scene.add.spriteGPULayer('image', count).setTimerPaused(true);
      for (let i = 0; i < count; i++) layer.addMember(describe(i));
    },
    draw(frame) {
      const time = bench.frameTime(frame);
      if (workload === 'stream') {
        stream(time);
      } else if (workload === 'churn') {
        addForChurn(job, frame, (i) => layer.editMember(i % count, describe(i)));
      } else if (flight && bench.morphTurns(frame)) {
        flight.turn(time);
        for (let i = 0; i < count; i++) layer.editMember(i, describe(i));
      }
      layer.resetTimer(time);
      game.step(time, bench.frameStep(frame));
    },
  };
}

// The workloads, through Spangle's JavaScript interface.
import * as bench from '../input.js';

const { random } = bench;

// Each builds its workload, and returns the edits of a frame if it has any.
const workloads = {
  stars(stage, layer, { input, count }) {
    addStars(stage, layer, input, 0, count);
  },

  sprites(stage, layer, { input }) {
    stage.animate(layer.add({ color: input.tint }), bench.travelTrack(input));
  },

  clicks(stage, layer, { input: { x, y, size, start, dipTime, dipTo }, count }) {
    for (let i = 0; i < count; i++) {
      const star = layer.add({ x: x[i], y: y[i], size: size[i] });
      stage.animate(star, bench.twinkleTrack(start[i], dipTime[i], dipTo[i]));
    }
  },

  morph(stage, layer, { input: { x, y, x2, y2 } }) {
    let back = false;
    const fly = () =>
      stage.animate(layer, { to: back ? { x, y } : { x: x2, y: y2 }, duration: bench.FLIGHT });
    layer.add({ x, y, size: 2 });
    fly();
    return (frame) => {
      if (!bench.morphTurns(frame)) return;
      back = !back;
      fly();
    };
  },

  flow(stage, layer, { input, count }) {
    stage.animate(layer.add({ count, size: 2 }), bench.flowTrack(input));
  },

  faint(stage, layer, { input }) {
    layer.add({ ...input, size: 3, alpha: bench.FAINT_ALPHA });
  },

  density(stage, layer, { input }) {
    layer.set({ blend: 'density' });
    layer.add({ ...input, size: 1 });
  },

  links(stage, layer, { input: { x, y, x2, y2, start } }) {
    const color = `rgb(222 235 255 / ${bench.LINK_ALPHA})`;
    const keys = { x: bench.span(x, x2), y: bench.span(y, y2) };
    layer.set({ links: { distance: bench.LINK_DISTANCE, color } });
    stage.animate(layer.add({ x, y, size: 2 }), { keys, loop: true, yoyo: true, start });
  },

  trails(stage, layer, { input: { x, y, x2, y2, start } }) {
    const flight = { to: { x: x2, y: y2 }, arc: bench.ARC, duration: bench.PERIOD };
    layer.set({ trail: { duration: bench.TRAIL, taper: false } });
    stage.animate(layer.add({ x, y, size: 2 }), { ...flight, loop: true, start });
  },

  spawn(stage, _, { input, count }) {
    const flight = {
      launch: { angle: input.angle, speed: input.speed },
      keys: { alpha: bench.span(1, 0, bench.SPARK_LIFE) },
    };
    const sparks = { size: bench.SPARK_SIZE, color: bench.STAR_COLOR, tracks: [flight] };
    const bursts = stage.addLayer({ effect: { layers: [sparks] } });
    return bench.spawner(count, input, (_, burst) => bursts.add(burst));
  },

  stream(stage, layer, { input: { x, y, x2, y2, start }, count }) {
    const places = { x: x.slice(), y: y.slice() };
    layer.add(places);
    return (frame) => {
      const time = bench.frameTime(frame);
      for (let i = 0; i < count; i++) {
        const way = bench.thereAndBack(time - start[i]);
        places.x[i] = x[i] + (x2[i] - x[i]) * way;
        places.y[i] = y[i] + (y2[i] - y[i]) * way;
      }
      layer.set(places);
    };
  },

  churn(stage, layer, { input, count }) {
    const batch = count / bench.CHURN_SHARE;
    const add = (first) => addStars(stage, layer, input, first, batch);
    const batches = Array.from({ length: bench.CHURN_SHARE }, (_, i) => add(i * batch));
    return (frame) => {
      batches.shift().remove();
      batches.push(add(bench.churnFirst(frame, count)));
    };
  },

  // The throw is canvas-confetti's, whose speed falls by a tenth in each sixtieth of a second.
  confetti(stage, layer, { count }) {
    const life = (bench.BURSTS * bench.BURST_FRAMES * 1000) / 60;
    return (frame) => {
      const origin = bench.burstOrigin(frame);
      if (!origin) return;
      const pieces = layer.add({
        count: count / bench.BURSTS,
        x: origin.x * bench.WIDTH,
        y: origin.y * bench.HEIGHT,
        size: 10,
        color: { pick: bench.CONFETTI_COLORS },
      });
      stage.animate(pieces, {
        keys: {
          alpha: bench.span(1, 0, life),
          rotation: bench.span(random(0, 360), random(-720, 720), life),
          scaleY: bench.span(random(-1, 1), random(-1, 1), life),
        },
        launch: { angle: random(-125, -55), speed: random(1420, 4270), gravity: 1140, drag: 6.32 },
        transient: true,
      });
    };
  },
};
workloads['clicks-unique'] = workloads.clicks;

function addStars(stage, layer, input, first, count) {
  const part = (numbers) => numbers.subarray(first, first + count);
  const stars = layer.add({ x: part(input.x), y: part(input.y), size: part(input.size) });
  stage.animate(stars, bench.twinkleTrack(part(input.start)));
  return stars;
}

export async function open(canvas, job) {
  const { createStage } = await import(job.library ?? 'spangle');
  const csv = job.csv ? (await import('/dist/csv.js')).parseCsv : undefined;
  const options = { backend: job.backend, autoplay: false, pixelRatio: job.scale ?? 1, csv };
  const stage = await createStage(canvas, options);
  let look = { shape: job.workload === 'confetti' ? 'square' : 'circle', color: bench.STAR_COLOR };
  if (bench.hasImage(job.workload)) {
    await stage.addImage('sprite', bench.createImage(job.workload));
    look = { image: 'sprite' };
  }
  let edit;
  return {
    async build() {
      if (job.scene) await stage.load(job.scene);
      else edit = workloads[job.workload](stage, stage.addLayer(look), job);
    },
    // Until its shaders are ready the CPU draws, which a browser tells only between tasks.
    isReady: () => stage.backend === 'cpu' || stage.stats.drawCalls > 0,
    redraw: () => stage.render(),
    draw(frame) {
      stage.advance(bench.frameStep(frame));
      edit?.(frame);
      if (job.action !== 'pick' || frame === 0) stage.render();
      else if (stage.pick(bench.WIDTH / 2, bench.HEIGHT - 1)) throw new Error('expected a miss');
    },
    usage() {
      const { bytesHeld, gpuBytesHeld: gpuBytes, bytesUploaded: uploaded } = stage.stats;
      return { renderer: stage.backend, bytes: bytesHeld - gpuBytes, gpuBytes, uploaded };
    },
  };
}

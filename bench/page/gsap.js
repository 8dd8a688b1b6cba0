// PixiJS moved by GSAP. A twinkle is one tween with an ease of its own, which is cheaper than
// GSAP's keyframes, and a morph is one tween for all points.
import { gsap } from '../node_modules/gsap/gsap-core.js';
import * as bench from '../input.js';
import { open as openPixi } from './pixi.js';

// GSAP's clock runs this far ahead, since it shifts its timeline when a tween starts before 0.
const LEAD = bench.PERIOD;

export function open(canvas, job) {
  const { workload, count } = job;
  const { x, y, x2, y2, start, dipTime, dipTo } = job.input;
  const duration = bench.PERIOD / 1000;
  const easeFor = (time) => (fraction) => bench.dip(fraction * bench.PERIOD, time);
  const commonEase = easeFor(1000);
  const tweens = [];
  let now = 0;
  const seek = (time) => gsap.updateRoot((LEAD + (now = time)) / 1000);
  gsap.ticker.remove(gsap.updateRoot);
  seek(0);

  function added(particle, i) {
    if (workload === 'morph') return;
    const delay = (start[i] - now) / 1000;
    const ease = workload === 'clicks-unique' ? easeFor(dipTime[i]) : commonEase;
    const rotation = 2 * Math.PI;
    const tween =
      workload === 'sprites'
        ? { x: x2[i], y: y2[i], rotation, ease: 'none', yoyo: true, duration, delay, repeat: -1 }
        : { alpha: dipTo[i], ease, duration, delay, repeat: -1 };
    tweens.push(gsap.to(particle, tween));
  }

  function begin(particles) {
    let back = true;
    function fly() {
      back = !back;
      const [toX, toY] = back ? [x, y] : [x2, y2];
      const to = { x: (i) => toX[i], y: (i) => toY[i] };
      tweens.pop()?.kill();
      tweens.push(gsap.to(particles, { ...to, ease: 'none', duration: bench.FLIGHT / 1000 }));
    }
    if (workload === 'morph') fly();
    return (frame) => {
      if (workload === 'churn') {
        for (const tween of tweens.splice(0, count / bench.CHURN_SHARE)) tween.kill();
      }
      seek(bench.frameTime(frame));
      if (workload === 'morph' && bench.morphTurns(frame)) fly();
    };
  }

  return openPixi(canvas, job, { added, begin });
}

// The workloads as plain loops over objects with x, y, rotation and alpha.
import * as bench from '../input.js';
import { noise } from '../noise.js';

// Gives a function that moves `items` to a frame. For churn, the caller has replaced them already.
export function plainLoop(items, { workload, count, input }) {
  const { x, y, x2, y2, start, dipTime, dipTo } = input;

  function twinkle(frame) {
    const time = bench.frameTime(frame);
    const gone = workload === 'churn' ? ((frame + 1) * count) / bench.CHURN_SHARE : 0;
    for (let k = 0, i = gone % start.length; k < count; k++, i++) {
      if (i === start.length) i = 0;
      const cycles = (time - start[i]) / bench.PERIOD;
      const at = (cycles - Math.floor(cycles)) * bench.PERIOD;
      items[k].alpha = 1 - (1 - dipTo[i]) * bench.dip(at, dipTime[i]);
    }
  }

  function travel(frame) {
    const time = bench.frameTime(frame);
    const turning = workload === 'sprites';
    for (let i = 0; i < count; i++) {
      const item = items[i];
      const way = bench.thereAndBack(time - start[i]);
      item.x = x[i] + (x2[i] - x[i]) * way;
      item.y = y[i] + (y2[i] - y[i]) * way;
      if (turning) item.rotation = way * 2 * Math.PI;
    }
  }

  function flow(frame) {
    const time = bench.frameTime(frame) % bench.ORBIT;
    const z = time / 4000;
    for (let i = 0; i < count; i++) {
      const a = (2 * Math.PI * time) / bench.ORBIT + y2[i];
      const X = 640 + 0.45 * x2[i] * Math.cos(a);
      const Y = 360 + 0.25 * x2[i] * Math.sin(a);
      items[i].x = X + 40 * noise(X / 300, Y / 300, z) + 12 * noise(X / 100, Y / 100, z);
      items[i].y = Y + 40 * noise(Y / 300, X / 300, z) + 12 * noise(Y / 100, X / 100, z);
    }
  }

  if (workload === 'flow') return flow;
  if (workload === 'faint') return () => {};
  if (workload !== 'morph') return bench.hasImage(workload) ? travel : twinkle;
  const flight = new Flight(input);
  return (frame) => {
    if (bench.morphTurns(frame)) flight.turn(bench.frameTime(frame));
    const { fromX, fromY, toX, toY } = flight;
    const way = (bench.frameTime(frame) - flight.began) / bench.FLIGHT;
    for (let i = 0; i < count; i++) {
      items[i].x = fromX[i] + (toX[i] - fromX[i]) * way;
      items[i].y = fromY[i] + (toY[i] - fromY[i]) * way;
    }
  };
}

// Where a morph's points come from and go to.
export class Flight {
  began = 0;

  constructor({ x, y, x2, y2 }) {
    Object.assign(this, { fromX: x.slice(), fromY: y.slice(), toX: x2, toY: y2, next: [x, y] });
  }

  turn(time) {
    const { fromX, fromY, toX, toY } = this;
    const way = (time - this.began) / bench.FLIGHT;
    for (let i = 0; i < fromX.length; i++) {
      fromX[i] += (toX[i] - fromX[i]) * way;
      fromY[i] += (toY[i] - fromY[i]) * way;
    }
    [this.toX, this.toY] = this.next;
    this.next = [toX, toY];
    this.began = time;
  }
}

export function itemSize({ workload, input, image }, i) {
  if (bench.hasImage(workload)) return image.width;
  return { morph: 2, flow: 2, faint: 3 }[workload] ?? input.size[i];
}

export function itemTint({ workload, input }, i) {
  if (workload === 'sprites') return input.tint[i];
  return workload === 'stream' ? 0xffffff : bench.STAR_COLOR;
}

// Calls add(i) for each of the input's items that a frame of churn adds.
export function addForChurn({ count }, frame, add) {
  const first = bench.churnFirst(frame, count);
  for (let i = first; i < first + count / bench.CHURN_SHARE; i++) add(i);
}

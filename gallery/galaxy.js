// Positions and colours for the stars of a spiral galaxy, one unit in radius.
import { packColor } from './dist/spangle.js';

const CORE = [0xffd9a0, 0xffb36b, 0xff9a5c];
const INNER = [0xff7a9c, 0xd873e8, 0xffb38a];
const OUTER = [0x4f7dff, 0x6fb4ff, 0x8a6bff, 0x3f8cff];
const CLUSTERS = [0xff5fa8, 0x9fd8ff, 0x7fb8ff];

const pick = (list) => list[Math.floor(Math.random() * list.length)];
// Near enough to a normal distribution, with a deviation of 1.
const bell = () => (Math.random() + Math.random() + Math.random() - 1.5) * 2;

// Two strong logarithmic arms, with two faint ones between them.
function pointOnArm(looseness) {
  const radius = 0.05 + Math.random() * (0.4 + 0.65 * Math.random() ** 0.5);
  const arm = pick([0, 0, 0, 0, 2, 2, 2, 2, 1, 3]);
  const angle = (arm * Math.PI) / 2 + 3.1 * Math.log(radius + 0.08) + bell() * looseness;
  const blur = 0.012 + 0.03 * Math.max(0, 1 - radius * 2);
  return [Math.cos(angle) * radius + bell() * blur, Math.sin(angle) * radius + bell() * blur];
}

export function makeGalaxy(count) {
  const x = new Float32Array(count);
  const y = new Float32Array(count);
  const packed = new Uint32Array(count);
  const clusters = Array.from({ length: 700 }, () => [...pointOnArm(0.1), pick(CLUSTERS)]);
  for (let i = 0; i < count; i++) {
    const kind = Math.random();
    let tint;
    if (kind < 0.05) {
      const cluster = pick(clusters);
      const reach = 0.014 * Math.random();
      [x[i], y[i], tint] = [cluster[0] + bell() * reach, cluster[1] + bell() * reach, cluster[2]];
    } else if (kind < 0.15) {
      const reach = 0.02 + 0.1 * Math.random();
      [x[i], y[i]] = [bell() * reach, bell() * reach];
    } else if (kind < 0.19) {
      [x[i], y[i]] = [bell() * 0.9, bell() * 0.9];
    } else {
      [x[i], y[i]] = pointOnArm(kind < 0.65 ? 0.2 : 0.65);
    }
    const radius = Math.hypot(x[i], y[i]);
    const zone = radius + bell() * 0.08;
    tint ??= pick(zone < 0.2 ? CORE : zone < 0.4 ? INNER : OUTER);
    // Most stars are faint, and the crowded middle needs less from each.
    packed[i] = packColor(tint, Math.min(1, 0.14 + radius * 1.3) * (0.12 + Math.random() ** 5));
  }
  return { x, y, color: { packed } };
}

// The camera's flight to some items.
import { fail } from './error.js';
import { readExtent, type Some } from './items.js';
import type { Layer } from './layer.js';
import type { Track } from './playback.js';
import type { Stage } from './stage.js';
import { turn } from './turn.js';
import type { FlightOptions } from './types.js';

const FLIGHT_KEYS = 60;

export function flyTo(stage: Stage, goal: Some | Layer, options: FlightOptions): Track {
  if (goal?._core !== stage._core) fail('flyTo: expected items or a layer of this stage');
  stage._core.loop._catchUp();
  const sides = readExtent(goal);
  if (sides[0] > sides[2]) fail('flyTo: none of the items is visible');
  const layer = 'layer' in goal ? goal.layer : goal;
  const corners = [0, 1, 2, 3].map((i) =>
    layer.toStage({ x: sides[(i & 1) * 2], y: sides[1 + (i & 2)] }),
  );
  const { duration = 800, padding = 20, maxZoom } = options;
  const { width, height, camera } = stage;
  const from = camera.get();
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, right, top, bottom] = [xs, ys].flatMap((all) => [
    Math.min(...all),
    Math.max(...all),
  ]);
  const away = { x: (left + right - width) / 2, y: (top + bottom - height) / 2 };
  const shift = turn(away, from);
  const room = (side: number): number => Math.max(side - 2 * padding, 1);
  const fit = from.zoom * Math.min(room(width) / (right - left), room(height) / (bottom - top));
  // One point has no extent to fit, so the camera only pans to it.
  const zoom = Math.min(fit, maxZoom ?? (fit < Infinity ? fit : from.zoom));
  const to = { x: from.x + shift.x / from.zoom, y: from.y + shift.y / from.zoom, zoom };

  // How many times too far the narrower of the two views lies to be seen from the wider one.
  const distance = Math.max(Math.abs(away.x) / width, Math.abs(away.y) / height) * 2;
  const beyond = Math.max(distance * Math.min(zoom / from.zoom, 1) - 1, 0);
  const keys: Record<keyof typeof to, [number, number][]> = { x: [], y: [], zoom: [] };
  for (let key = 0; key <= FLIGHT_KEYS; key++) {
    const u = (1 - Math.cos((Math.PI * key) / FLIGHT_KEYS)) / 2;
    const time = (duration * key) / FLIGHT_KEYS;
    const zoomed = from.zoom * (zoom / from.zoom) ** u;
    // The middle of the narrower view crosses the stage in a straight line, so it is never lost.
    const share = zoom > from.zoom ? 1 - ((1 - u) * from.zoom) / zoomed : (u * zoom) / zoomed;
    keys.x.push([time, from.x + (to.x - from.x) * share]);
    keys.y.push([time, from.y + (to.y - from.y) * share]);
    keys.zoom.push([time, zoomed / (1 + 4 * u * (1 - u) * beyond)]);
  }

  // The `to` track takes over, and can be taken over from. The keys only shape its way.
  const flight = stage.animate(camera, { to, duration });
  if (duration) {
    const way = stage.animate(camera, { keys });
    for (const end of ['finish', 'remove'] as const) flight.on(end, () => way.cancel());
  }
  return flight;
}

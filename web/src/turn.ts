import type { CameraState, Point } from './types.js';

/** Turns a distance on the stage into one along the camera's own x and y, at a zoom of 1. */
export function turn({ x, y }: Point, { rotation }: CameraState): Point {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

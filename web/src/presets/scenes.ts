import type { LayerDescription, Scene } from '../spangle.js';
import {
  confetti,
  constellation,
  fire,
  fireworks,
  flow,
  globe,
  rain,
  snow,
  sparkles,
  starfield,
  text,
  warp,
} from './files.js';

export type PresetName =
  | 'confetti'
  | 'constellation'
  | 'fire'
  | 'fireworks'
  | 'flow'
  | 'globe'
  | 'rain'
  | 'snow'
  | 'sparkles'
  | 'starfield'
  | 'text'
  | 'warp';

/** Each preset's scene, for `stage.load(scene, params)` or as the start of one of your own. */
export const scenes = {
  confetti,
  constellation,
  fire,
  fireworks,
  flow,
  globe,
  rain,
  snow,
  sparkles,
  starfield,
  text,
  warp,
} as unknown as Record<PresetName, Scene>;

/** @internal A scene's layers with its params filled in, to add to a stage that is running. */
export function layersOf(scene: object, given: Record<string, unknown>): LayerDescription[] {
  const { layers, params } = scene as { layers: unknown; params: typeof given };
  const fill = (_: string, value: { param?: string } | null): unknown =>
    value?.param ? (given[value.param] ?? params[value.param]) : value;
  return JSON.parse(JSON.stringify(layers, fill)) as LayerDescription[];
}

// The effects themselves are scenes, the same files that the command line embeds.
import confetti from '../../../scenes/presets/confetti.json';
import fireworks from '../../../scenes/presets/fireworks.json';
import snow from '../../../scenes/presets/snow.json';
import sparkles from '../../../scenes/presets/sparkles.json';
import starfield from '../../../scenes/presets/starfield.json';
import text from '../../../scenes/presets/text.json';
import type { LayerDescription, Scene } from '../spangle.js';

export type PresetName = 'confetti' | 'fireworks' | 'snow' | 'sparkles' | 'starfield' | 'text';

/** Each preset's scene, for `stage.load(scene, params)` or as the start of one of your own. */
export const scenes = { confetti, fireworks, snow, sparkles, starfield, text } as unknown as Record<
  PresetName,
  Scene
>;

/** @internal One by one, so that a bundler keeps only those in use. */
export { confetti, fireworks, snow, sparkles, starfield, text };

/** @internal A scene's layers with its params filled in, to add to a stage that is running. */
export function layersOf(scene: object, given: Record<string, unknown>): LayerDescription[] {
  const { layers, params } = scene as { layers: unknown; params: typeof given };
  const fill = (_: string, value: { param?: string } | null): unknown =>
    value?.param ? (given[value.param] ?? params[value.param]) : value;
  return JSON.parse(JSON.stringify(layers, fill)) as LayerDescription[];
}

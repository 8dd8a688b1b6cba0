// Any scene as an effect.
import { fail } from '../error.js';
import type { Scene } from '../spangle.js';
import { startEffect, type Preset, type StartOptions } from './effect.js';
import { any } from './options.js';

export interface SceneOptions extends StartOptions {
  /** A scene, or its URL. */
  scene: Scene | string | URL;
  /** Overrides the scene's params. */
  params?: Record<string, unknown>;
}

/** Plays a scene of your own behind an element's content or the whole page, as the presets do. */
export const playScene: Preset<SceneOptions> = (...given) =>
  startEffect<SceneOptions>(given, {
    name: 'playScene',
    rules: { scene: any, params: any },
    depth: () => 'behind',
    show: ({ stage, options: { scene, params } }) =>
      stage.load(scene ?? fail('playScene: expected a scene'), params),
    timeAfter: ({ options }, before, time) => (before?.scene === options.scene ? time : 0),
  });

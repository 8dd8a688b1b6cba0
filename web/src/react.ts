'use client';
// The `spangle/react` entry point. On a server it renders the markup and starts nothing.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { SpangleScene } from './element.js';
import type { PresetName } from './presets.js';
import type { Scene, StageOptions } from './spangle.js';

export { Spangle, type SpangleProps } from './react/component.js';
export { useStage, type UseStageOptions } from './react/use-stage.js';

/** What `<spangle-scene>` takes in JSX. */
export interface SpangleSceneProps extends DetailedHTMLProps<
  HTMLAttributes<SpangleScene>,
  SpangleScene
> {
  src?: string;
  preset?: PresetName;
  /** A JSON object. */
  params?: string;
  scene?: Scene | null;
  backend?: StageOptions['backend'];
  controls?: boolean;
  paused?: boolean;
  loop?: boolean;
}

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- JSX types are declared only thus.
  namespace JSX {
    interface IntrinsicElements {
      'spangle-scene': SpangleSceneProps;
    }
  }
}

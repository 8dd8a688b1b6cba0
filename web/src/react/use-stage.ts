import { useState } from 'react';
import { createStage, type Stage, type StageOptions } from '../spangle.js';
import { useResource, useStable } from './hooks.js';

export interface UseStageOptions extends StageOptions {
  /** Called if the stage could not be created. Default: the error is reported as uncaught. */
  onError?: (error: Error) => void;
}

/**
 * A ref for a `<canvas>`, and the stage on that canvas, which is null until it is ready. Other
 * options or another canvas make a new stage.
 */
export function useStage({ onError, ...given }: UseStageOptions = {}): [
  ref: (canvas: HTMLCanvasElement | null) => void,
  stage: Stage | null,
] {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const options = useStable(given);
  const create = () => canvas && createStage(canvas, options);
  return [setCanvas, useResource(create, onError, [canvas, options])];
}

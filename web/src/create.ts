import { Core } from './wasm/core.js';
import type { Canvas } from './page/contexts.js';
import { fail } from './error.js';
import { askDriver } from './page/renderers.js';
import { Stage } from './stage.js';
import { checkPixelRatio, Surface } from './page/surface.js';
import type { Size, StageOptions } from './types.js';

// Each option, with its choices where they are few.
const OPTIONS: Record<keyof StageOptions, unknown[] | 0> = {
  backend: ['auto', 'gl', 'cpu'],
  autoplay: [true, false],
  pixelRatio: 0,
  background: 0,
  seed: 0,
  maxFps: 0,
  reducedMotion: ['still', 'ignore'],
  pickRadius: 0,
  csv: 0,
  fetch: 0,
  minimumLimits: 0,
};

// For each canvas, the surface of the last stage made on it, once that stage is ready or has failed.
const owners = /* @__PURE__ */ new WeakMap<Canvas, Promise<Surface | undefined>>();

/**
 * Makes a stage that draws on a canvas and follows its CSS size, or a headless one of a given size.
 * A stage that already has the canvas gives it up and stops drawing. Null, from a selector that
 * matched nothing, is an error.
 */
export async function createStage(
  target: HTMLCanvasElement | OffscreenCanvas | Size | null,
  options: StageOptions = {},
): Promise<Stage> {
  checkOptions(options);
  if (typeof target?.width !== 'number') {
    fail('createStage: expected a canvas or { width, height }');
  }
  if (!('getContext' in target)) {
    if (options.backend === 'gl') fail('backend: gl needs a canvas, such as an OffscreenCanvas');
    return (await create(target, null, options))[0];
  }
  const created = Promise.resolve(owners.get(target)).then((owner) => {
    owner?.detach();
    return create(target, target, options);
  });
  owners.set(
    target,
    created.then(
      ([, surface]) => surface,
      () => undefined,
    ),
  );
  return (await created)[0];
}

async function create(
  { width, height }: Size,
  canvas: Canvas | null,
  options: StageOptions,
): Promise<[Stage, Surface]> {
  const { pixelRatio = 1, background } = options;
  const core = new Core();
  const surface = new Surface(core, pixelRatio);
  const stage = new Stage(core, surface, options);
  await Promise.all([core.start(options.seed ?? 0), canvas && askDriver(options)]);
  try {
    if (canvas) stage.resize(width / pixelRatio || 1, height / pixelRatio || 1);
    else stage.resize(width, height);
    if (background !== undefined) await stage.setBackground(background);
    if (canvas) await surface.attach(stage, canvas, options);
  } catch (error) {
    stage.destroy();
    throw error;
  }
  core.loop.begin(options.autoplay !== false, options.maxFps);
  return [stage, surface];
}

function checkOptions(options: StageOptions): void {
  for (const [name, value] of Object.entries(options)) {
    const choices =
      OPTIONS[name as keyof StageOptions] ??
      fail(`${name}: unknown option; there are ${Object.keys(OPTIONS).join(', ')}`);
    if (choices && value !== undefined && !choices.includes(value)) {
      fail(`${name}: expected one of ${choices.join(', ')}`);
    }
  }
  const { pixelRatio = 1, maxFps = 1, seed = 0 } = options;
  checkPixelRatio(pixelRatio);
  if (!(maxFps > 0)) fail('maxFps: expected a number above 0');
  if (seed !== seed >>> 0) fail('seed: expected a whole number from 0 to 4294967295');
}

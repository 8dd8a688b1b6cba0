// Loads a preset's scene in the colours that suit the page.
import type { Background, Color } from '../spangle.js';
import type { EffectOptions, Run } from './effect.js';
import { any, defined, positive } from './options.js';
import type { Depth } from './placement/place.js';

export interface SkyOptions extends EffectOptions {
  /** Particles per million square pixels. */
  density?: number;
  /** How fast it plays. Default 1. */
  speed?: number;
  /** Default transparent. Stars get a night sky, unless that would hide dark text. */
  background?: Color | Background;
}

const BEHIND_TEXT = 0.6;
const NIGHT_SKY =
  'radial-gradient(at 100% 0,#1e133e,#0000 55%),radial-gradient(at 0 90%,#0a1d3e,#0000 55%),' +
  'linear-gradient(to bottom right,#040614 10%,#0e153a,#040614 90%)';

/** @internal */
export const SKY_RULES = { density: positive, speed: positive, background: any };

/** @internal Weather lies over the content, unless it has a background that would hide that. */
export const overUnlessOpaque = ({ background }: SkyOptions): Depth =>
  background === undefined || background === 'transparent' ? 'over' : 'sky';

/** @internal */
export const behindOrSky = (options: SkyOptions): Depth =>
  overUnlessOpaque(options) === 'sky' ? 'sky' : 'behind';

/** @internal A range needs two colours at least. */
export const rangeOf = (colors?: readonly Color[]): typeof colors =>
  colors?.length === 1 ? [colors[0], colors[0]] : colors;

/** @internal */
export interface Look {
  /** Colours that show on a light page, where the scene's own would not. */
  onLight?: readonly Color[];
  /** Whether it has a night sky, where that hides nothing. */
  sky?: boolean;
  /** Whether it is dense enough to be dimmed behind text. */
  busy?: boolean;
  /** They win over the options of the same names. */
  params?: Record<string, unknown>;
}

/** @internal Whether it is seen against something light: its own background, or else the page. */
export function isOnLight({ stage, tone, options: { background } }: Run<SkyOptions>): boolean {
  if (background === undefined || background === 'transparent') return tone !== 'dark';
  const isColor = typeof background === 'string' && stage.parseColor(background) !== null;
  return isColor && /^#([a-f].){3}$/.test(stage.mixColors(background, background, 0));
}

/** @internal Loads a scene in colours that suit the page. Returns whether it has a night sky. */
export async function showScene(run: Run<SkyOptions>, scene: object, look: Look): Promise<boolean> {
  const { stage, tone, options } = run;
  const { density, colors, background, speed = 1, over } = options;
  const sky = !!look.sky && background === undefined && !over && tone !== 'light';
  const onLight = !sky && isOnLight(run);
  // The browser paints a gradient off the main thread, which nearly halves the time to a first frame.
  const cssSky = sky && !run.ownCanvas;
  await stage.load(scene, {
    ...defined({ density, colors: colors ?? (onLight ? look.onLight : undefined) }),
    ...defined({
      background: background ?? (sky && !cssSky ? undefined : 'transparent'),
      ...look.params,
    }),
  });
  if (!run.ownCanvas) run.canvas.style.background = cssSky ? NIGHT_SKY : '';
  // Added light would be lost on white.
  if (onLight) for (const layer of stage.layers) layer.set({ blend: 'normal' });
  if (look.busy && !colors && run.host().textContent.trim()) {
    for (const layer of stage.layers) layer.set({ opacity: BEHIND_TEXT });
  }
  stage.speed = speed;
  return sky;
}

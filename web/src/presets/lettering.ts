// The text scene, with its image drawn from the caller's words.
import { fail } from '../error.js';
import type { Color, Frame, Scene, Stage } from '../spangle.js';
import { drawText } from '../text.js';
import { startEffect } from './effect.js';
import type { Effect, EffectOptions, EffectTarget, Preset, Run } from './effect.js';
import { any, defined, flag, positive, string } from './options.js';
import { text as scene } from '../generated/preset-files.js';
import { isPlain } from './target.js';

export interface ParticleTextOptions extends EffectOptions {
  /** The text, if you do not pass it as an argument. */
  text?: string;
  /** As CSS `font`; the text is scaled to fit. Default: bold, in the element's own family. */
  font?: string;
  /** One to three, which ripple through the text. */
  colors?: readonly Color[];
  /**
   * Particles per million square pixels inside the letters. Default 300,000, and with no GPU 16,000
   * at most.
   */
  density?: number;
  /** Whether it scatters and assembles again and again. Default false. */
  loop?: boolean;
  /** Default transparent. */
  background?: Color;
}

export interface TextEffect extends Effect<ParticleTextOptions> {
  /** Assembles another text in its place. */
  setText(text: string): Promise<void>;
}

// The scene's view is so many times as large as the text.
const VIEW = 1.2;
// The scene opens in mid-loop, with its text assembled. This plays only the assembling.
const ONCE = { loop: 1, starts: [-1200, -400] };
// By this time the text has assembled.
const ASSEMBLED = 3000;
const FEWEST = 1500;
const MOST = 200000;
// Unless a density is given. A page of text at the usual one would take the CPU 15 ms a frame.
const MOST_ON_CPU = 16000;

function inkOf({ data }: Frame): number {
  let ink = 0;
  for (let i = 3; i < data.length; i += 4) ink += data[i] >> 7;
  return ink;
}

// Returns a function that sizes the particles to cover the text as large as it is now.
async function loadText(stage: Stage, picture: Frame, options: ParticleTextOptions) {
  const { width, height } = picture;
  const { colors = [], density = 300000, loop = false, background = 'transparent' } = options;
  const ink = inkOf(picture);
  const area = (): number =>
    ink * (Math.min(stage.width / width, stage.height / height) / VIEW) ** 2;
  const most = stage.backend === 'cpu' && !options.density ? MOST_ON_CPU : MOST;
  const count = Math.round(Math.min(Math.max((area() * density) / 1e6, FEWEST), most));
  const size = (): number => 1.25 * Math.sqrt(area() / count);
  if (!ink) return stage.load({ background }).then(() => undefined);
  const reach = Math.max(width, height) * 0.35;
  await stage.load(scene as unknown as Scene, {
    ...defined({ from: colors[0], via: colors[colors.length >> 1], to: colors.at(-1) }),
    image: picture,
    scatter: [-reach, reach],
    source: [-width / 2, 0],
    blur: height / 100,
    size: size(),
    ...(loop ? {} : ONCE),
    count,
    background,
  });
  return () => stage.layer('text').set({ size: size() });
}

async function showText(run: Run<ParticleTextOptions>, onResize: (action?: () => void) => void) {
  const { stage, canvas, options, signal } = run;
  const family = getComputedStyle(run.host()).fontFamily || 'sans-serif';
  const { text = fail('particleText: expected a text'), font = `bold 160px ${family}` } = options;
  // A web font that fails to load leaves its fallback, as it does on the page.
  await document.fonts.load(font, text).catch((error: Error) => {
    if (error.name === 'SyntaxError') fail(`particleText: font: "${font}" is no CSS font`);
  });
  if (options !== run.options || signal.aborted) return;
  onResize(await loadText(stage, drawText(text, { font }), options));
  if (!run.ownCanvas) {
    canvas.removeAttribute('aria-hidden');
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', text);
  }
}

/** Text that assembles from particles, which then shimmer and flee the pointer. */
export function particleText(
  target: EffectTarget | null | undefined,
  text: string,
  options?: ParticleTextOptions,
): Promise<TextEffect>;
/** The same in the middle of the window. */
export function particleText(text: string, options?: ParticleTextOptions): Promise<TextEffect>;
/** The same with the text among the options, as other presets are called. */
export function particleText(
  ...given: Parameters<Preset<ParticleTextOptions>>
): Promise<TextEffect>;
export async function particleText(...given: unknown[]): Promise<TextEffect> {
  const options = (isPlain(given.at(-1)) ? given.pop() : {}) as ParticleTextOptions;
  if (given.length > 2) given.length = 2;
  const text = options.text ?? given.pop();
  let resize: (() => void) | undefined;
  const effect = await startEffect<ParticleTextOptions>(
    [given[0] as EffectTarget, { ...options, text: text as string }],
    {
      name: 'particleText',
      rules: { text: string, font: string, density: positive, loop: flag, background: any },
      depth: () => 'behind',
      listen: ({ stage }) => stage.on('resize', () => resize?.()),
      show: (run) => showText(run, (action) => (resize = action)),
      // A clock that stands would never assemble it.
      timeAfter: ({ stage, options }, before, time) =>
        before?.text === options.text ? time : stage.paused && !options.loop ? ASSEMBLED : 0,
    },
  );
  return Object.assign(effect, { setText: (text: string) => effect.set({ text }) });
}

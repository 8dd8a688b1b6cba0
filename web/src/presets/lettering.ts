// The text scene, with its image drawn from the caller's words.
import { fail } from '../error.js';
import type { Color, Frame, Scene, Stage } from '../spangle.js';
import { drawText } from '../text.js';
import { startEffect, type Effect, type EffectOptions, type EffectTarget } from './effect.js';
import { any, flag, given, positive, string } from './options.js';
import { text as scene } from './files.js';

export interface ParticleTextOptions extends EffectOptions {
  /** As CSS `font`; the text is scaled to fit. Default: bold, in the element's own family. */
  font?: string;
  /** One to three, which ripple through the text. */
  colors?: readonly Color[];
  /** Particles a million square pixels of ink. Default 300,000. */
  density?: number;
  /** Whether it scatters and assembles again and again. Default false. */
  loop?: boolean;
  /** Default transparent. */
  background?: Color;
}

export interface TextEffect extends Effect {
  /** Assembles another text in its place. */
  setText(text: string): Promise<void>;
}

// The share of the stage that the scene's view gives to the text.
const FILL = 1 / 1.2;
// The scene opens in mid-loop, with its text assembled. This plays only the assembling.
const ONCE = { loop: 1, starts: [-1200, -400] };
const FEWEST = 1500;
const MOST = 200000;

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
    ink * (FILL * Math.min(stage.width / width, stage.height / height)) ** 2;
  const count = Math.round(Math.min(Math.max((area() * density) / 1e6, FEWEST), MOST));
  const size = (): number => 1.25 * Math.sqrt(area() / count);
  if (!ink) return stage.load({ background }).then(() => undefined);
  const reach = Math.max(width, height) * 0.35;
  await stage.load(scene as unknown as Scene, {
    ...given({ from: colors[0], via: colors[colors.length >> 1], to: colors.at(-1) }),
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

/** Text that assembles from particles, which then shimmer and flee the pointer. */
export async function particleText(
  target: EffectTarget,
  text: string,
  options: ParticleTextOptions = {},
): Promise<TextEffect> {
  let setText!: TextEffect['setText'];
  const effect = await startEffect(target, options, {
    name: 'particleText',
    rules: { font: string, density: positive, loop: flag, background: any },
    over: false,
    setUp(stage, { canvas, host }, signal) {
      const family = getComputedStyle(host ?? document.body).fontFamily || 'sans-serif';
      const { font = `bold 160px ${family}` } = options;
      let resize: (() => void) | undefined;
      let latest: string;
      stage.on('resize', () => resize?.());
      if (canvas !== host && !options.over) canvas.style.pointerEvents = 'auto';
      setText = async (words) => {
        if (string(words)) fail('particleText: expected a text');
        latest = words;
        // A web font that fails to load leaves its fallback, as it does on the page.
        await document.fonts.load(font, words).catch((error: Error) => {
          if (error.name === 'SyntaxError') fail(`particleText: font: "${font}" is no CSS font`);
        });
        if (latest !== words || signal.aborted) return;
        resize = await loadText(stage, drawText(words, { font }), options);
        if (canvas === host) return;
        canvas.removeAttribute('aria-hidden');
        canvas.setAttribute('role', 'img');
        canvas.setAttribute('aria-label', words);
      };
      return setText(text);
    },
  });
  return Object.assign(effect, { setText });
}

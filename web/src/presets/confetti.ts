// Bursts of the confetti scene. Those in the air share one stage over the page.
import {
  toCanvas,
  type Color,
  type ImageSource,
  type LayerDescription,
  type Point,
  type Stage,
  type TrackDescription,
} from '../spangle.js';
import { drawText } from '../text.js';
import { inAir } from './air.js';
import { confetti as scene } from '../generated/preset-files.js';
import { checkColors, checkOptions, list, number, positive, whole } from './options.js';
import { locate, type ConfettiOrigin } from './origin.js';
import { isPlain } from './target.js';

export interface ConfettiOptions {
  /** Default 220 pieces of paper, or 50 emoji or images. */
  count?: number;
  /** The colours of the paper, and of characters that have no colour of their own. */
  colors?: readonly Color[];
  /** In place of paper: these emoji or other short texts. */
  emoji?: string | readonly string[];
  /** In place of paper: URLs, image elements, canvases and so on. */
  images?: readonly ImageSource[];
  /** In degrees: 0 is to the right, and -90, the default, is up. */
  angle?: number;
  /** The width of the fan in degrees. Default 70; 360 throws all round. */
  spread?: number;
  /** Scales how far it is thrown. Default 1. */
  power?: number;
  /** Scales the pieces. Default 1. */
  size?: number;
  /** Default `still`: under `prefers-reduced-motion` the pieces appear in place and fade. */
  reducedMotion?: 'still' | 'ignore';
  /** Clears the burst early. Its promise still resolves. */
  signal?: AbortSignal;
}

const RULES = {
  count: whole,
  colors: list,
  emoji: (value: unknown) => list(typeof value === 'string' && value ? [value] : value),
  images: list,
  angle: number,
  spread: number,
  power: positive,
  size: positive,
  reducedMotion: (value: unknown) => value !== 'still' && value !== 'ignore' && 'still or ignore',
  signal: (value: unknown) => !(value instanceof AbortSignal) && 'an AbortSignal',
};

// Pictures need more room than paper to be recognised.
const PICTURE_SCALE = 3;
// Under reduced motion a burst stands at the scene's `still`, and fades for so long.
const STILL_FADE = 1200;
// A burst begins a frame in, so that the first frame to be drawn is not empty.
const HEAD_START = 16;

let named = 0;

interface Kind {
  image?: ImageSource;
  tinted: boolean;
}

function kindsOf({ emoji = [], images = [] }: ConfettiOptions): Kind[] {
  const drawn = [emoji].flat().map((text): Kind => {
    const image = drawText(text, { font: '72px sans-serif' });
    const { data } = image;
    return { image, tinted: data.every((byte, i) => i % 4 === 3 || byte > 250 || !data[i | 3]) };
  });
  const kinds = [...drawn, ...images.map((image) => ({ image, tinted: false }))];
  return kinds.length ? kinds : [{ tinted: true }];
}

// The scene's layers with its params filled in, to add to a stage that is running.
function layersOf(given: Record<string, unknown>): LayerDescription[] {
  const { layers, params } = scene as { layers: unknown; params: typeof given };
  const fill = (_: string, value: { param?: string } | null): unknown =>
    value?.param ? (given[value.param] ?? params[value.param]) : value;
  return JSON.parse(JSON.stringify(layers, fill)) as LayerDescription[];
}

function describe({ image, tinted }: Kind, options: ConfettiOptions): LayerDescription {
  const { colors, angle = -90, spread = 70, power = 1, size = 1 } = options;
  const { sizes, speeds } = scene.params;
  return layersOf({
    view: false,
    colors: tinted ? colors : ['#fff'],
    lengths: image && [1],
    sizes: sizes.map((width) => width * size * (image ? PICTURE_SCALE : 1)),
    speeds: speeds.map((speed) => speed * power),
    angles: [angle - spread / 2, angle + spread / 2],
  })[0];
}

// A track that has ended at the scene's `still`.
const frozen = (track: TrackDescription, now: number): TrackDescription => ({
  ...track,
  start: now - scene.duration,
  loop: scene.labels.still / (track.duration as number),
  transient: false,
});

async function burst(stage: Stage, origin: Point, options: ConfettiOptions): Promise<void> {
  const { signal, reducedMotion } = options;
  const kinds = kindsOf(options);
  const { count = kinds[0].image ? 50 : scene.params.count } = options;
  const names = kinds.map(() => `confetti ${++named}`);
  const made: { remove(): void }[] = [];
  checkColors('confetti', stage, options.colors);

  const loading = kinds.map(
    async ({ image }, i) => image && made.push(await stage.addImage(names[i], image)),
  );
  const loaded = await Promise.allSettled(loading);
  const clear = (): void => made.splice(0).forEach((part) => part.remove());
  signal?.addEventListener('abort', clear);
  try {
    for (const result of loaded) if (result.status === 'rejected') throw result.reason;
    if (signal?.aborted) return;
    const still = reducedMotion !== 'ignore' && matchMedia('(prefers-reduced-motion)').matches;
    const start = stage.time - HEAD_START;
    const fade = { to: { opacity: +!still }, duration: still ? STILL_FADE : scene.duration };
    const lives = kinds.map((kind, i) => {
      const { shape, tracks, ...look } = describe(kind, options);
      const layer = stage.addLayer({
        ...look,
        ...(kind.image ? { image: names[i] } : { shape }),
        ...origin,
        name: names[i],
        count: Math.floor((count + i) / kinds.length),
        tracks: tracks!.map((track) => (still ? frozen(track, start) : { ...track, start })),
      });
      const life = stage.animate(layer, { ...fade, ease: 'ease-in' });
      made.unshift({ remove: () => life.cancel() }, layer);
      return life.finished;
    });
    await Promise.all(lives);
  } finally {
    signal?.removeEventListener('abort', clear);
    clear();
  }
}

/**
 * Throws a burst of confetti over the page, by default from its lower middle. Clicks pass through.
 * Resolves when the last piece has faded; after the last burst nothing is left on the page.
 */
export function confetti(origin?: ConfettiOrigin, options?: ConfettiOptions): Promise<void>;
/** Throws a burst of confetti from the window's lower middle. */
export function confetti(options: ConfettiOptions): Promise<void>;
export async function confetti(
  first?: ConfettiOrigin | ConfettiOptions,
  options: ConfettiOptions = {},
): Promise<void> {
  if (
    isPlain(first) &&
    !('x' in Object(first) || 'nativeEvent' in Object(first)) &&
    arguments.length === 1
  ) {
    return confetti(undefined, first as ConfettiOptions);
  }
  checkOptions('confetti', options, RULES);
  const [document, point] = locate(first as ConfettiOrigin | undefined);
  await inAir(document, (stage, canvas) => burst(stage, toCanvas(canvas, point), options));
}

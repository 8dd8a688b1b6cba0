// The stage that bursts share. It lies over the page while any is in the air, and is kept off the
// page for a while afterwards, so that the next burst needs no new context or shaders.
import { createStage, type Stage } from '../spangle.js';
import { createCanvas } from './placement/holder.js';
import { overlay } from './placement/overlay.js';

const KEPT_FOR = 60000;
// After these events, something may have entered the top layer above the bursts.
const OPENINGS = ['toggle', 'focusin', 'fullscreenchange'];

interface Air {
  canvas: HTMLCanvasElement;
  ready: Promise<Stage>;
  bursts: number;
  shown?: AbortController;
  raise?: () => void;
  timer?: number;
}

const airs = /* @__PURE__ */ new Map<Document, Air>();

function createAir(document: Document): Air {
  const canvas = createCanvas(document);
  const seed = (Math.random() * 2 ** 32) >>> 0;
  return { canvas, ready: createStage(canvas, { seed, reducedMotion: 'ignore' }), bursts: 0 };
}

function show(air: Air): void {
  const { signal } = (air.shown = new AbortController());
  const raise = (air.raise = overlay(air.canvas, signal));
  const options = { capture: true, signal };
  for (const type of OPENINGS) {
    air.canvas.ownerDocument.addEventListener(type, () => setTimeout(raise), options);
  }
}

/** Lends the stage over a document's window, and its canvas, until `use` is done. */
export async function inAir(
  document: Document,
  use: (stage: Stage, canvas: HTMLCanvasElement) => Promise<void>,
): Promise<void> {
  const air = airs.get(document) ?? createAir(document);
  let stage: Stage | undefined;
  airs.set(document, air);
  clearTimeout(air.timer);
  if (air.bursts++) air.raise!();
  else show(air);
  try {
    await use((stage = await air.ready), air.canvas);
  } finally {
    if (!--air.bursts) {
      air.shown!.abort();
      const free = (): void => (airs.delete(document), stage?.destroy());
      if (stage) air.timer = setTimeout(free, KEPT_FOR);
      else free();
      stage?.render(); // or a burst that was cut short would flash up before the next
    }
  }
}

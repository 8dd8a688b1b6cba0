// Whether an effect will be seen against light or dark, so that it can choose colours that show.
import { lineage } from '../../spangle.js';
import { childrenOf } from './insert.js';
import { hasBackground, readColor } from './paint.js';

/** `blank` is a light element that holds nothing, so that a night sky would hide nothing. */
export type Tone = 'dark' | 'light' | 'blank';

// So many pieces of text are looked at, and the page is light if this share of their letters is dark.
const SAMPLES = 60;
const DARK_SHARE = 0.25;

/** The element that each canvas with a night sky of its own fills. */
export const skies = /* @__PURE__ */ new Map<Element, Element>();

const isDark = (color: string): boolean => readColor(color)[0] < 0.5;

// Text is the best witness of what lies under it, be that a colour, a photograph or a video.
function hasDarkText(root: Element, over: boolean): boolean | undefined {
  const texts = root.ownerDocument.createTreeWalker(root.shadowRoot ?? root, NodeFilter.SHOW_TEXT);
  let [all, dark] = [0, 0];
  for (let left = SAMPLES; left && texts.nextNode();) {
    const { nodeValue, parentElement } = texts.currentNode;
    const letters = nodeValue!.trim().length;
    if (!letters || !parentElement?.getClientRects().length) continue;
    left--;
    // Text on a card of its own says nothing of what is behind the card.
    const within = lineage(parentElement);
    if (!over && within.slice(0, within.indexOf(root as HTMLElement)).some(hasBackground)) continue;
    const { color } = getComputedStyle(parentElement);
    if (!readColor(color)[1]) continue;
    all += letters;
    if (isDark(color)) dark += letters;
  }
  return all ? dark > all * DARK_SHARE : undefined;
}

/** The tone of an element, for an effect over or behind its content that is drawn on `canvas`. */
export function toneOf(host: HTMLElement, over: boolean, canvas: Element): Tone {
  const { position, color } = getComputedStyle(host);
  const blank = !childrenOf(host.shadowRoot ?? host).length && !host.textContent.trim();
  // An empty box that is placed absolutely is a backdrop for what lies beside it.
  const root = (blank && /absolute|fixed/.test(position) && host.parentElement) || host;
  const darkText = hasDarkText(root, over);
  if (darkText === false) return 'dark';
  const skied = [...skies].flatMap(([sky, element]) => (sky === canvas ? [] : element));
  const paper = lineage(host).find((element) => skied.includes(element) || hasBackground(element));
  const { backgroundImage, backgroundColor } = getComputedStyle(paper ?? host);
  const plain = paper && backgroundImage === 'none';
  if (skied.includes(paper!) || (plain ? isDark(backgroundColor) : !darkText && !isDark(color))) {
    return 'dark';
  }
  return blank && !darkText && host !== host.ownerDocument.body ? 'blank' : 'light';
}

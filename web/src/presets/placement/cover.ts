// The boxes that hold the canvases over or behind an element's content, or behind the whole page.
import { lendStyle, lineage } from '../../spangle.js';
import { fit } from './fit.js';
import { addBox, createHolder } from './holder.js';
import { childrenOf, insert } from './insert.js';
import { findSheet, isStackingContext, levelOf, planClearing } from './stacking.js';
import { watchPage } from './watch.js';

// The most that a scroll bar takes off the window's height.
const SCROLL_BAR = 30;

const covers = /* @__PURE__ */ new Set<Cover>();

class Cover {
  /** What the canvases go in. */
  readonly view: HTMLElement;
  readonly users = new Set<AbortSignal>();
  readonly life = new AbortController();

  #holder: HTMLElement;
  #boxes;
  // The element that the holder was inserted for: the target, or for the page its sheet.
  #host?: HTMLElement;
  #lifted = false;
  #fixed = false;

  constructor(
    readonly target: HTMLElement,
    readonly over: boolean,
  ) {
    const { signal } = this.life;
    const [holder, clip] = createHolder(target.ownerDocument, signal);
    const frame = addBox(clip);
    this.view = addBox(frame);
    this.#holder = holder;
    this.#boxes = { clip, frame, view: this.view };
    covers.add(this);
    this.#arrange();
    const follow = (): void => this.follow();
    watchPage(() => this.#host ?? target, signal, this.#arrange.bind(this), follow);
  }

  /** Measures the element again. */
  follow(): void {
    const host = this.#host;
    if (!host?.isConnected) return;
    // Lifted backgrounds share a stacking context, where those further in must be painted later.
    let zIndex = [...covers].some((cover) => cover.#lifted) ? lineage(host).length - 999 : -1;
    if (!this.over && !this.#fixed && isStackingContext(host)) zIndex = -1;
    if (this.over) {
      // It is over the element's own content, yet under the page's bars and dialogs.
      const levels = childrenOf(host).map((child) => levelOf(child));
      zIndex = levels.reduce((a, b) => Math.max(a, b), 0) + +!!this.#holder.nextElementSibling;
    }
    if (this.#fixed) this.view.style.zIndex = `${zIndex}`;
    else fit(host, this.#boxes, zIndex, this.#lifted);
  }

  #arrange(): void {
    const { target, life } = this;
    const document = target.ownerDocument;
    const isPage = target === document.documentElement;
    const host = isPage ? findSheet(document) : target;
    if (!host.getClientRects().length) return this.follow(); // until it is laid out
    if (host !== this.#host || !this.#holder.isConnected) {
      insert(this.#holder, this.#boxes.clip, (this.#host = host));
      if (isPage) this.#fix();
    }
    if (!this.over && host !== document.documentElement) {
      const { lift, isolate } = isPage ? { lift: [], isolate: host } : planClearing(host);
      if (isolate) lendStyle(isolate, 'isolation', 'isolate', life.signal);
      this.#lifted ||= lift[0] === host;
      // Clipped to the text, a background is out of the way, yet its values can still be read.
      if (this.#lifted) lendStyle(host, 'background-clip', 'text', life.signal);
      const outer = lift.find((element) => element !== host);
      if (outer) coverOf(outer, false, life.signal);
    }
    for (const cover of covers) cover.follow();
  }

  // Fills the window, unless a transform has made the sheet the containing block of what is fixed.
  #fix(): void {
    const { clip, frame, view } = this.#boxes;
    for (const box of [clip, frame, view]) box.style.cssText = '';
    view.className = 'window';
    const { top, height } = view.getBoundingClientRect();
    const { documentElement, defaultView } = clip.ownerDocument;
    const fills = !top && Math.abs(height - defaultView!.innerHeight) < SCROLL_BAR;
    this.#fixed = fills || this.#host === documentElement;
    if (!this.#fixed) view.className = '';
  }
}

/** The cover of an element, or of the page for its root, until all who asked for it have aborted. */
export function coverOf(target: HTMLElement, over: boolean, signal: AbortSignal): Cover {
  const cover =
    [...covers].find((cover) => cover.target === target && cover.over === over) ??
    new Cover(target, over);
  if (cover.users.has(signal)) return cover;
  cover.users.add(signal);
  signal.addEventListener('abort', () => {
    cover.users.delete(signal);
    if (cover.users.size) return;
    covers.delete(cover);
    cover.life.abort();
  });
  return cover;
}

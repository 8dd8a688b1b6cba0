// Finds a place for a holder among an element's children where the page's rules do not notice it.
import { addStyle, HOLDER, styleHolder } from './holder.js';

const SLOT_STYLE = 'slot{all:inherit;display:contents;animation:none;transition:none}';

// A shadow tree cannot be taken off again, so those that were added here are kept for later effects.
const added = /* @__PURE__ */ new WeakMap<Element, ShadowRoot>();

export function childrenOf(parent: ParentNode): HTMLElement[] {
  return [...parent.children].filter(({ localName }) => localName !== HOLDER) as HTMLElement[];
}

// All that a rule such as `:last-child`, `:empty` or `* + *` could change.
function describe(parent: Element | ShadowRoot, host: Element): string {
  const children = childrenOf(parent);
  const styles = [children[0], children.at(-1)].map((child) => {
    const style = child && getComputedStyle(child);
    return style && [...style].map((name) => style.getPropertyValue(name));
  });
  const boxes = [host, ...children].map((element) => element.getBoundingClientRect());
  return JSON.stringify([styles, boxes, host.getAnimations({ subtree: true }).length]);
}

// No selector sees into a shadow tree, and through a slot the children are laid out as before.
function addShadow(host: Element): ShadowRoot | undefined {
  if (host.localName.includes('-')) return; // a custom element may yet want its own
  const animations = (): Animation[] => host.getAnimations({ subtree: true });
  const nameOf = (animation: Animation): string => (animation as CSSAnimation).animationName;
  const targetOf = ({ effect }: Animation): unknown => (effect as KeyframeEffect).target;
  const before = animations().map((animation) => [animation, animation.currentTime] as const);
  let root;
  try {
    root = host.attachShadow({ mode: 'closed' });
  } catch {
    return; // this kind of element cannot have one, or it has one already
  }
  addStyle(root, SLOT_STYLE);
  root.append(host.ownerDocument.createElement('slot'));
  added.set(host, root);
  // The children's CSS animations have begun again, and are put back where they were.
  for (const now of animations()) {
    const old = before.find(
      ([old]) => nameOf(old) === nameOf(now) && targetOf(old) === targetOf(now),
    );
    if (!old) now.cancel();
    else if (old[0].playState === 'idle') now.currentTime = old[1];
  }
  return root;
}

/** Puts the holder where `box`, which is in it, is laid out, and where it disturbs least. */
export function insert(holder: Element, box: Element, host: Element): void {
  const parent = added.get(host) ?? host.shadowRoot ?? host;
  const append = (): void => styleHolder(parent.appendChild(holder));
  const shows = (): boolean => !!box.getClientRects().length;
  if (added.has(host) || !host.parentNode?.parentNode) return append();
  holder.remove();
  const before = describe(parent, host);
  const places = [
    append,
    () => parent.prepend(holder),
    () => addShadow(host)?.append(holder),
    () => host.after(holder),
  ];
  for (const put of places) {
    put();
    styleHolder(holder);
    if (shows() && describe(parent, host) === before) return;
    holder.remove();
  }
  append();
}

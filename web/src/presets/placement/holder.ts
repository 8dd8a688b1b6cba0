// The one element that an effect adds to a page. It makes no box, and all else is in its shadow tree.

// Important rules from inside a shadow tree outrank all of the page's, its important ones too.
const STYLE =
  ':host{all:initial!important;display:contents!important;direction:ltr!important;' +
  'visibility:inherit!important;pointer-events:none!important}' +
  ':host::before,:host::after{display:none!important}' +
  'div,canvas{position:absolute;box-sizing:border-box}canvas{inset:0;width:100%;height:100%}' +
  '.window{position:fixed;inset:0;width:auto;height:auto;margin:0;border:0;padding:0;' +
  'background:none;overflow:clip;z-index:2147483647}';

export const HOLDER = 'spangle-effect';

/** Gives a shadow tree a constructed style sheet, which strict content security policies allow. */
export function addStyle(root: ShadowRoot, style: string): void {
  const sheet = new (root.ownerDocument.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(style);
  root.adoptedStyleSheets = [sheet];
}

export function addBox(parent: Element | ShadowRoot): HTMLElement {
  return parent.appendChild(parent.ownerDocument.createElement('div'));
}

/** Call it once the holder is on the page. WebKit is late to apply a sheet adopted before that. */
export function styleHolder(holder: Element): void {
  addStyle(holder.shadowRoot!, STYLE);
}

/** A holder that is not yet on the page, and the outermost box in it. Aborting removes it. */
export function createHolder(document: Document, signal: AbortSignal): [HTMLElement, HTMLElement] {
  const holder = document.createElement(HOLDER);
  const root = holder.attachShadow({ mode: 'open' });
  signal.addEventListener('abort', () => holder.remove());
  return [holder, addBox(root)];
}

export function createCanvas(document: Document): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.setAttribute('aria-hidden', 'true');
  return canvas;
}

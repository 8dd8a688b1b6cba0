// The shadow tree of <spangle-scene>. It is built from nodes and a constructed style sheet, which
// strict content security policies allow.
const STYLE = `
:host { display: block; position: relative; aspect-ratio: 16 / 9; overflow: hidden }
:host([hidden]), [hidden] { display: none !important }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
div, p {
  position: absolute; left: 10px; right: 10px; margin: 0; border-radius: 20px; color: #fff;
  background: #14141fb8; font: 13px/1.4 system-ui, sans-serif;
}
p { top: 10px; padding: 10px 16px; background: #7d1630; overflow-wrap: anywhere }
div { bottom: 10px; display: flex; align-items: center; gap: 10px; padding: 2px 16px 2px 2px }
button {
  flex: none; width: 36px; height: 36px; padding: 11px; border: 0; border-radius: 50%;
  background: none; color: inherit; cursor: pointer;
}
button:hover { background: #fff2 }
button::before {
  content: ''; display: block; height: 100%; background: currentColor; forced-color-adjust: none;
  clip-path: polygon(10% 0, 38% 0, 38% 100%, 62% 100%, 62% 0, 90% 0, 90% 100%, 10% 100%);
}
button[aria-label=Play]::before { clip-path: polygon(15% 0, 100% 50%, 15% 100%) }
input { flex: 1; min-width: 0; margin: 0; height: 24px; accent-color: currentColor; color: inherit }
span { font-variant-numeric: tabular-nums; white-space: nowrap }
:focus-visible { outline: 2px solid; outline-offset: -2px }
`;

export interface Look {
  canvas: HTMLCanvasElement;
  message: HTMLElement;
  controls: HTMLElement;
  button: HTMLButtonElement;
  scrub: HTMLInputElement;
  clock: HTMLElement;
}

let sheet: CSSStyleSheet | undefined;

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: ParentNode,
  tag: Tag,
  attributes: Record<string, string>,
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function buildLook(host: HTMLElement): Look {
  const root = host.attachShadow({ mode: 'open' });
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  const canvas = add(root, 'canvas', { part: 'canvas', 'aria-hidden': 'true' });
  const message = add(root, 'p', { part: 'error', role: 'alert', hidden: '' });
  const controls = add(root, 'div', { part: 'controls', hidden: '' });
  return {
    canvas,
    message,
    controls,
    button: add(controls, 'button', { type: 'button', 'aria-label': 'Play' }),
    scrub: add(controls, 'input', { type: 'range', step: 'any', 'aria-label': 'Time' }),
    clock: add(controls, 'span', { 'aria-hidden': 'true' }),
  };
}

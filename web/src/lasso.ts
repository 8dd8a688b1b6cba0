// The outline of a lasso while it is being drawn.
const SVG = 'http://www.w3.org/2000/svg';

export interface Outline {
  extend(event: MouseEvent): void;
  remove(): void;
}

/** It lies over the whole window, so it needs nothing of the canvas's place in the page. */
export function drawOutline(document: Document): Outline {
  const cover = document.createElement('div');
  const svg = cover.appendChild(document.createElementNS(SVG, 'svg'));
  const polygon = svg.appendChild(document.createElementNS(SVG, 'polygon'));
  cover.style.cssText = 'all:initial;position:fixed;inset:0;z-index:2147483647;pointer-events:none';
  svg.style.cssText = 'display:block;width:100%;height:100%;max-width:none';
  polygon.style.cssText =
    'fill:#4c9aff22;fill-rule:evenodd;stroke:#4c9aff;stroke-width:1.5px;stroke-linejoin:round';
  document.documentElement.append(cover);
  // As a popover it also covers a dialog or a fullscreen element that holds the canvas.
  cover.popover = 'manual';
  cover.showPopover?.();
  let points = '';
  return {
    extend({ clientX, clientY }) {
      polygon.setAttribute('points', (points += ` ${clientX},${clientY}`));
    },
    remove: () => cover.remove(),
  };
}

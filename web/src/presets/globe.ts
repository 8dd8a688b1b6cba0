// The globe's scene, with the caller's places on it and a drag that turns it.
import { watchPointer } from '../page/input.js';
import { toCanvas, type Point, type Track, type TrackDescription } from '../spangle.js';
import { startEffect, type Preset, type Run } from './effect.js';
import { globe as scene } from '../generated/preset-files.js';
import { behindOrSky, isOnLight, showScene, type SkyOptions } from './look.js';
import { any, flag, number } from './options.js';

/** In degrees, north and east. */
export type Place = readonly [latitude: number, longitude: number];

export interface GlobeOptions extends Omit<SkyOptions, 'density'> {
  /** Default: a few cities, unless `arcs` is given. */
  markers?: readonly Place[];
  /** Each is drawn along the shortest way. Default: some between those cities. */
  arcs?: readonly (readonly [from: Place, to: Place])[];
  /** What faces the viewer at first. Default `[22, 0]`. */
  center?: Place;
  /** Turns per minute. Default 1. With 0 it does not turn, but its arcs still move. */
  speed?: number;
  /** Whether a drag turns it. Default true. */
  drag?: boolean;
}

// As a share of the stage's shorter side.
const RADIUS = 0.4;
const DOTS_OF_ALL_ARCS = 40000;
const DOTS_OF_AN_ARC = 400;
// After a drag it coasts as far as it would have gone in so many milliseconds.
const COAST = 300;
const STEEPEST = 80;
const ON_LIGHT = { color: '#5b7fe0', accent: '#f0641e', sea: '#f1f5ff', halo: '#6f94ff48' };

const isPlace = (place: unknown): boolean =>
  Array.isArray(place) &&
  place.length === 2 &&
  Math.abs(place[0] as number) <= 90 &&
  !place.some(number);
const isArc = (arc: unknown): boolean =>
  Array.isArray(arc) && arc.length === 2 && arc.every(isPlace);
const PLACE = '[latitude, longitude]';

// The degrees that drags have added to the view.
interface Dragged {
  east: number;
  north: number;
}

// Returns a function that shows the view as it has been dragged.
async function showGlobe(run: Run<GlobeOptions>, dragged: Dragged): Promise<() => void> {
  const { stage, options } = run;
  const { colors = [], center: [latitude, longitude] = [22, 0], speed = 1, ...rest } = options;
  const { markers = [], arcs = [] } = options;
  const places = (options.markers || options.arcs) && {
    ...(markers.length && { markers: markers.flat() }),
    ...(arcs.length && { arcs: arcs.flat(2) }),
    markerDots: markers.length * 2,
    arcDots: Math.min(arcs.length * DOTS_OF_AN_ARC, DOTS_OF_ALL_ARCS),
  };
  const palette = isOnLight(run) ? ON_LIGHT : scene.params;
  const [color = palette.color, accent = palette.accent, sea = palette.sea] = colors;
  const params = { ...places, color, accent, sea, halo: palette.halo };

  // The last track of each layer on the globe projects it. Those are made here, to be changed later.
  const onGlobe = scene.layers.slice(2);
  const layers = [
    ...scene.layers.slice(0, 2),
    ...onGlobe.map((layer) => ({ ...layer, tracks: layer.tracks.slice(0, -1) })),
  ];
  await showScene(
    { ...run, options: rest },
    { ...scene, layers },
    { params, busy: !colors.length },
  );
  const projection = {
    let: { ...scene.params.turning, facing: 0, above: 0 },
    formula: scene.params.projection,
    ...{ start: 0, loop: true, duration: Math.min(scene.duration / speed, 1e12) },
  } as TrackDescription;
  const tracks = onGlobe.map(({ name }) => stage.animate(stage.layer(name), projection));
  let shown = '';
  return () => {
    dragged.north = Math.min(Math.max(dragged.north, -STEEPEST - latitude), STEEPEST - latitude);
    const view = { facing: longitude + dragged.east, above: latitude + dragged.north };
    if (shown !== (shown = JSON.stringify(view))) tracks.forEach((track) => track.set(view));
  };
}

function followDrags(run: Run<GlobeOptions>, dragged: Dragged, turn: () => void): void {
  const { stage, canvas, signal } = run;
  const document = canvas.ownerDocument;
  let held: (Point & { time: number; pace: number }) | undefined;
  let pressed = false;
  let coasting: Track | undefined;

  const follow = (at?: MouseEvent | Touch): void => {
    if (stage.destroyed) return;
    const wasPressed = pressed;
    const time = performance.now();
    // A touch has no buttons.
    pressed = !!at && ((at as MouseEvent).buttons ?? 1) === 1;
    if (!at || !pressed) {
      if (held && time - held.time < 100 && !stage.paused) {
        const to = { east: dragged.east + held.pace * COAST };
        coasting = stage.animate(dragged, { to, duration: 3 * COAST, ease: 'cubic-out' });
      }
      return (held = undefined);
    }
    const { x, y } = toCanvas(canvas, { x: at.clientX, y: at.clientY });
    const radius = RADIUS * Math.min(stage.width, stage.height);
    if (held) {
      const degrees = 180 / Math.PI / radius;
      const east = (held.x - x) * degrees;
      dragged.east += east;
      // Up and down, a finger scrolls the page.
      if ('buttons' in at) dragged.north += (y - held.y) * degrees;
      held = { x, y, time, pace: (held.pace + east / Math.max(time - held.time, 8)) / 2 };
      return turn();
    }
    const target = at.target as Element;
    const isOurs = run.host().contains(target) || target.contains(run.host());
    const isFree = isOurs && !target.closest('a,button,input,select,textarea,label');
    const isOn = Math.hypot(x - stage.width / 2, y - stage.height / 2) < radius;
    if (wasPressed || !isFree || !isOn || run.options.drag === false) return;
    const { east } = dragged;
    coasting?.cancel();
    dragged.east = east;
    held = { x, y, time, pace: 0 };
  };
  watchPointer(document, follow, signal);
  // A drag that begins on words selects them, as before. One that begins beside them does not.
  const keepSelection = (event: Event): void => {
    if (held && (event.target as Node).nodeType !== Node.TEXT_NODE) event.preventDefault();
  };
  document.addEventListener('selectstart', keepSelection, { signal });
  stage.on('frame', turn);
}

/**
 * A dotted Earth that turns, with markers and arcs. Its `colors` are for the land, the markers and
 * arcs, and the sea.
 */
export const globe: Preset<GlobeOptions> = (...given) => {
  const dragged = { east: 0, north: 0 };
  let turn: (() => void) | undefined;
  return startEffect<GlobeOptions>(given, {
    name: 'globe',
    rules: {
      markers: (list) => !(Array.isArray(list) && list.every(isPlace)) && `a list of ${PLACE}`,
      arcs: (list) => !(Array.isArray(list) && list.every(isArc)) && `a list of pairs of ${PLACE}`,
      center: (place) => !isPlace(place) && PLACE,
      speed: (speed) => (number(speed) || (speed as number) < 0) && 'a number from 0',
      drag: flag,
      background: any,
    },
    depth: behindOrSky,
    listen: (run) => followDrags(run, dragged, () => turn?.()),
    show: async (run) => (turn = await showGlobe(run, dragged))(),
  });
};

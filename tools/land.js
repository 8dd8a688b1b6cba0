// node tools/land.js: rewrites the `land` of scenes/presets/globe.json from Natural Earth's coasts.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { geoContains } from 'd3-geo';
import { feature } from 'topojson-client';

const [DOTS, BITS, LINE] = [19200, 16, 100];

const world = createRequire(import.meta.url)('world-atlas/land-110m.json');
const land = feature(world, world.objects.land);

// The dots wind from pole to pole in an even spiral, as the scene's formulas place them.
const words = Array(DOTS / BITS).fill(0);
for (let i = 0; i < DOTS; i++) {
  const latitude = (Math.asin(1 - (2 * i + 1) / DOTS) * 180) / Math.PI;
  const longitude = (latitude * Math.sqrt(Math.PI * DOTS)) % 360;
  words[Math.floor(i / BITS)] |= geoContains(land, [longitude, latitude]) << (i % BITS);
}

const file = new URL('../scenes/presets/globe.json', import.meta.url);
const lines = words.join().match(new RegExp(`.{1,${LINE - 7}}(,|$)`, 'g'));
const list = `"land": [\n${lines.map((line) => `      ${line}\n`).join('')}    ]`;
writeFileSync(file, readFileSync(file, 'utf8').replace(/"land": \[[^\]]*\]/, list));

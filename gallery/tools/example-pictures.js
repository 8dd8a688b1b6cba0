// Remakes docs/images/examples/ with build/spangle and ffmpeg. Each of those pictures stands in the
// manual right above the scene that it shows, whose files are in scenes/.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './site.js';

const EXAMPLE = /\]\((images\/examples\/(\S+)\.webp)\)\s+```json\n(.*?)```/gs;
const ENCODE = ['-v', 'error', '-y', '-quality', '75'];
// In milliseconds, for the pictures that do not show the usual time.
const TIMES = { usual: 1500, bubbles: 5500, comet: 1200 };

const docs = join(root, 'docs');
const pages = readdirSync(docs).filter((name) => name.endsWith('.md'));
const manual = pages.map((name) => readFileSync(join(docs, name), 'utf8')).join('');
const folder = mkdtempSync(join(tmpdir(), 'spangle-'));
const still = join(folder, 'still.png');
for (const [, picture, name, scene] of manual.matchAll(EXAMPLE)) {
  const { width = 1280, height = 720 } = JSON.parse(scene);
  const moment = ['--time', TIMES[name] ?? TIMES.usual, '--size', `${width / 2}x${height / 2}`];
  const options = { input: scene, cwd: join(root, 'scenes') };
  execFileSync(join(root, 'build/spangle'), ['render', '-', '-o', still, ...moment], options);
  execFileSync('ffmpeg', ['-i', still, ...ENCODE, join(docs, picture)]);
  console.log(`docs/${picture}`);
}
rmSync(folder, { recursive: true });

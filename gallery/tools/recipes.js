// Remakes docs/images/recipes/ from the scenes in docs/recipes.md, with build/spangle and ffmpeg.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './site.js';

const RENDER = ['--time', '1500', '--size', '640x360'];
const ENCODE = ['-v', 'error', '-y', '-quality', '80'];

const page = readFileSync(join(root, 'docs/recipes.md'), 'utf8');
const folder = mkdtempSync(join(tmpdir(), 'spangle-'));
mkdirSync(join(root, 'docs/images/recipes'), { recursive: true });
for (const [, picture, scene] of page.matchAll(/\]\((images\/\S+)\)\s+```json\n(.*?)```/gs)) {
  const file = join(folder, 'scene.json');
  const still = join(folder, 'still.png');
  writeFileSync(file, scene);
  execFileSync(join(root, 'build/spangle'), ['render', file, '-o', still, ...RENDER]);
  execFileSync('ffmpeg', ['-i', still, ...ENCODE, join(root, 'docs', picture)]);
  console.log(`docs/${picture}`);
}
rmSync(folder, { recursive: true });

// Nothing is lost, and any name works.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Folder, chart, eventually, program, swarm } from './support.js';

// A folder that holds an earlier output, and a check that it is as it was.
function withEarlier(name, files = {}) {
  const folder = new Folder({ 's.json': swarm, [name]: 'earlier', ...files });
  const before = folder.list();
  const isIntact = () => {
    assert.equal(String(folder.read(name)), 'earlier');
    assert.deepEqual(folder.list(), before);
  };
  return { folder, isIntact };
}

async function startLongRender(t, folder, name) {
  const child = folder.start(t, `spangle render s.json -o ${name} --frames 0:9000000`);
  await eventually(() => {
    const part = folder.list().find((file) => file.endsWith('.part'));
    assert.ok(folder.read(part).length > 0);
  });
  return child;
}

const childrenOf = ({ pid }) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim();

for (const [signal, name] of [
  ['SIGINT', 'x.mp4'],
  ['SIGTERM', 'x.webp'],
  ['SIGHUP', 'x.mov'],
]) {
  test(`${signal} leaves an earlier ${name} and no ffmpeg`, async (t) => {
    const { folder, isIntact } = withEarlier(name);
    const child = await startLongRender(t, folder, name);
    const ffmpeg = childrenOf(child);
    child.kill(signal);
    assert.equal((await child.ended)[1], signal);
    assert.match(child.errors, /stopped before the output was complete/);
    if (ffmpeg) assert.throws(() => statSync(`/proc/${ffmpeg}`));
    isIntact();
  });
}

test('a killed ffmpeg is reported', async (t) => {
  const { folder, isIntact } = withEarlier('x.mp4');
  const child = await startLongRender(t, folder, 'x.mp4');
  process.kill(Number(childrenOf(child).match(/^\d+$/)[0]), 'SIGKILL');
  assert.equal((await child.ended)[0], 1);
  assert.match(child.errors, /x.mp4: ffmpeg died: Killed/);
  isIntact();
});

test('an ffmpeg that is missing, fails or quits early is reported', () => {
  const { folder, isIntact } = withEarlier('x.mp4', { 'bin/empty': '' });
  const env = { ...folder.env, PATH: join(folder.path, 'bin') };
  const command = [program, 'render', 's.json', '-o', 'x.mp4'];
  folder.fails(command, 1, /needs the ffmpeg program.*apt install ffmpeg/, { env });
  const fakes = [
    ['echo "Unknown encoder" >&2; exit 1', /ffmpeg failed:\nUnknown encoder/],
    ['exit 0', /ended early/],
    ['/bin/cat >/dev/null; exit 3', /status 3/],
  ];
  for (const [script, message] of fakes) {
    folder.write('bin/ffmpeg', `#!/bin/sh\n${script}\n`, 0o755);
    folder.fails(command, 1, message, { env });
  }
  isIntact();
});

// A limit on the size of files fails writes as a full disk does, and needs no privileges.
for (const ending of ['png', 'webp', 'apng', 'gif', 'mp4', 'webm', 'mov']) {
  test(`running out of room leaves an earlier .${ending}`, () => {
    const { folder, isIntact } = withEarlier(`x.${ending}`);
    const command = `prlimit --fsize=2000 spangle render s.json -o x.${ending}`;
    folder.fails(command, 1, /cannot write x[^]*File too large/);
    isIntact();
  });
}

test('a full standard output is reported', () => {
  const folder = new Folder({ 's.json': chart });
  for (const command of ['render s.json -o -', 'inspect s.json', 'check s.json', 'new starfield']) {
    folder.fails(['sh', '-c', `spangle ${command} >/dev/full`], 1, /No space left/);
  }
});

test('it never writes over an input, under any name', () => {
  const scene = { images: { dot: 'f1.png' }, layers: [{ image: 'dot', x: 1 }] };
  const folder = new Folder({ 'chart.png': chart, 's.json': scene });
  folder.run('spangle render chart.png -o f1.png');
  folder.shell('ln -s f1.png soft.png; ln f1.png hard.png');
  const before = [folder.list(), folder.read('f1.png')];
  for (const out of ['f1.png', './f1.png', 'soft.png', 'hard.png', 'f%d.png --frames 0:3']) {
    folder.fails(`spangle render s.json -o ${out}`, 1, /will not write over/);
  }
  folder.fails('spangle render chart.png -o chart.png', 1, /will not write over/);
  folder.fails(['sh', '-c', 'spangle render - -o chart.png <chart.png'], 1, /will not write over/);
  assert.deepEqual([folder.list(), folder.read('f1.png')], before);
});

test('a replaced file keeps its mode and its links, and what is no file is refused', () => {
  const folder = new Folder({ 's.json': chart });
  folder.write('real/x.png', 'earlier', 0o640);
  folder.shell('ln -s real/x.png link.png; mkdir folder.png; mkfifo pipe.png');
  folder.run('spangle render s.json -o link.png');
  assert.equal(folder.decode('real/x.png').length, chart.width * chart.height * 4);
  assert.equal(statSync(join(folder.path, 'real/x.png')).mode & 0o777, 0o640);
  folder.fails('spangle render s.json -o folder.png', 1, /not a regular file/);
  folder.fails('spangle render s.json -o pipe.png', 1, /not a regular file/);
  folder.fails('spangle render s.json -o absent/x.mp4', 1, /absent\/x.mp4: No such file/);
});

test('any file name works', () => {
  const odd = ['two words', 'a:b', '100%', '%s%n%5d', '-dash', "$(x);'`", '星', 'n'.repeat(250)];
  for (const name of odd) {
    const folder = new Folder({ [`${name}.json`]: chart, [`${name}/keep`]: '' });
    folder.run(['spangle', 'render', `${name}.json`, '-o', `${name}.PNG`]);
    folder.run([
      'spangle',
      'render',
      '-o',
      `${name}/${name}.mp4`,
      '--fps',
      '2',
      '--',
      `${name}.json`,
    ]);
    assert.deepEqual(folder.list(), [name, `${name}.PNG`, `${name}.json`]);
    assert.equal(String(folder.read(`${name}/${name}.mp4`).subarray(4, 8)), 'ftyp');
  }
  const folder = new Folder({ 's.json': chart, '%d/keep': '' });
  folder.run('spangle render s.json -o %d/50%-%02d.png --frames 3:4');
  folder.run('spangle render s.json -o %d/%d.gif --frames 3:4');
  assert.deepEqual(folder.list('%d'), ['%d.gif', '50%-03.png', 'keep']);
});

test('a scene reads only regular files under its folder, the current one and --assets', () => {
  const folder = new Folder({ 'chart.json': chart, 'art/keep': '', 'work/keep': '' });
  folder.run('spangle render chart.json -o art/dot.png');
  folder.shell('ln -s ../art/dot.png work/link.png; mkfifo work/pipe.png');
  const inWork = { cwd: join(folder.path, 'work') };
  for (const dot of ['../art/dot.png', join(folder.path, 'art/dot.png'), 'link.png']) {
    folder.write('work/s.json', { images: { dot }, layers: [{ image: 'dot', x: 1 }] });
    folder.fails('spangle check s.json', 1, /assets/, inWork);
    folder.run('spangle check s.json --assets ../art', inWork);
    folder.run('spangle check work/s.json');
  }
  folder.write('work/s.json', { images: { dot: 'pipe.png' } });
  folder.fails('spangle check s.json', 1, /regular file/, inWork);
});

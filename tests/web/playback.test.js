// Tracks, compositions, promises and listeners on a headless stage.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, it } from 'node:test';
import { createStage } from 'spangle';
import { root } from './harness.js';
import { near, ramp } from './support.js';

async function setUp() {
  const stage = await createStage({ width: 100, height: 100 });
  const layer = stage.addLayer();
  return { stage, layer, item: layer.add() };
}

function record(playback) {
  const heard = [];
  for (const name of ['start', 'loop', 'finish', 'remove'])
    playback.on(name, () => heard.push(name));
  return heard;
}

const stateOf = (promise) =>
  Promise.race([promise, new Promise((resolve) => setImmediate(resolve, 'pending'))]);

describe('seeking a composition', () => {
  it('updates the objects that it and those inside it animate', async () => {
    const { stage } = await setUp();
    const [own, nested] = [{ x: 0 }, { x: 0 }];
    const outer = stage.compose();
    outer.animate(own, { to: { x: 10 }, duration: 100 });
    outer.seek(30);
    near(own.x, 3, 1e-4);
    outer.compose({ start: 0 }).animate(nested, { to: { x: 20 }, start: 0, duration: 100 });
    outer.seek(50);
    near(own.x, 5, 1e-4);
    near(nested.x, 10, 1e-4);
  });
});

describe('a track', () => {
  it('starts at the present time and reports its events in order', async () => {
    const { stage, item } = await setUp();
    stage.advance(300);
    const track = stage.animate(item, { ...ramp, delay: 100, loop: 2 });
    const heard = record(track);
    stage.advance(350);
    near(item.get().x, 25, 1e-3);
    stage.advance(1000);
    assert.equal(await stateOf(track.finished), 'pending');
    stage.advance(1000);
    assert.equal(await track.finished, true);
    track.cancel();
    track.cancel();
    assert.deepEqual(heard, ['start', 'loop', 'finish', 'remove']);
  });

  it('resolves `finished` to false when it is removed first', async () => {
    const ways = {
      cancel: ({ track }) => track.cancel(),
      takeOver: ({ stage, item }) => (stage.animate(item, { to: { x: 5 } }), stage.advance(1)),
      removal: ({ stage, item }) => (item.remove(), stage.advance(1)),
      load: ({ stage }) => stage.load({}),
      destroy: ({ stage }) => stage.destroy(),
    };
    for (const [name, remove] of Object.entries(ways)) {
      for (const early of [true, false]) {
        const { stage, item } = await setUp();
        const track = stage.animate(item, { to: { x: 50 } });
        const finished = early ? track.finished : null;
        await remove({ stage, item, track });
        assert.equal(await stateOf(finished ?? track.finished), false, `${name}, early: ${early}`);
      }
    }
  });

  it('resolves `finished` to true when it is first read after the end', async () => {
    for (const transient of [false, true]) {
      const { stage, layer, item } = await setUp();
      const track = stage.animate(item, { ...ramp, transient });
      stage.advance(2000);
      assert.equal(layer.count, transient ? 0 : 1);
      assert.equal(await stateOf(track.finished), true);
    }
  });

  it('stops after its present cycle', async () => {
    const { stage, item } = await setUp();
    const track = stage.animate(item, { ...ramp, loop: true });
    stage.advance(1500);
    track.stop();
    stage.advance(750);
    near(item.get().x, 100, 1e-3);
    assert.equal(await stateOf(track.finished), true);
  });

  it('samples an ease that is a function, and passes on what it throws', async () => {
    const { stage, item } = await setUp();
    const broken = () => assert.fail('from the ease');
    assert.throws(() => stage.animate(item, { ...ramp, ease: broken }), /from the ease/);
    assert.throws(
      () => stage.animate(item, { ...ramp, ease: () => stage.destroy() }),
      /must not call/,
    );
    stage.animate(item, { ...ramp, ease: (fraction) => fraction ** 3 });
    stage.seek(500);
    near(item.get().x, 12.5, 0.1);
  });
});

describe('a plain object', () => {
  it('is written as the clock moves, and ends on the exact value', async () => {
    const { stage } = await setUp();
    const object = { level: 0.1, other: 1 };
    const track = stage.animate(object, { to: { level: 0.3 }, duration: 100 });
    stage.advance(50);
    near(object.level, 0.2, 1e-6);
    stage.advance(60);
    assert.deepEqual(object, { level: 0.3, other: 1 });
    assert.equal(await track.finished, true);
    object.level = 9;
    stage.advance(10);
    assert.equal(object.level, 9);
  });

  it('is retargeted from what it shows, or from what the user wrote', async () => {
    const { stage } = await setUp();
    const object = { x: 0 };
    const first = stage.animate(object, { to: { x: 100 }, duration: 100 });
    stage.advance(50);
    stage.animate(object, { to: { x: 0 }, duration: 100 });
    stage.advance(50);
    near(object.x, 25, 1e-4);
    assert.equal(await first.finished, false);
    stage.compose().animate(object, { to: { x: 7 }, duration: 10 }); // which stays when it ends
    stage.advance(100);
    object.x = 1000;
    stage.animate(object, { to: { x: 0 }, duration: 100 });
    stage.advance(50);
    near(object.x, 500, 1e-3);
  });

  it('must have a number of that name', async () => {
    const { stage } = await setUp();
    assert.throws(() => stage.animate({ x: 0, y: '1' }, { to: { x: 1, y: 2 } }), /to\.y/);
  });

  it('leaves nothing behind', async () => {
    const { stage, item } = await setUp();
    const churn = () => {
      for (let i = 0; i < 5000; i++) {
        stage.animate({ x: 0 }, { to: { x: 1 }, duration: 5 });
        void stage.animate(item, { to: { x: i } }).finished;
        stage.advance(1);
      }
      return stage.stats.bytesHeld;
    };
    const held = churn();
    assert.ok(churn() <= held * 1.1);
  });
});

describe('a composition', () => {
  it('has a clock of its own', async () => {
    const { stage, item } = await setUp();
    const group = stage.compose({ name: 'group', labels: { middle: 500 } });
    group.animate(item, ramp);
    assert.equal(stage.composition('group'), group);
    group.speed = 2;
    stage.advance(100);
    group.pause();
    stage.advance(100);
    assert.deepEqual(
      [group.time, group.speed, group.paused, group.duration, stage.time],
      [200, 2, true, 1000, 200],
    );
    group.seek('middle');
    near(item.get().x, 50, 1e-3);
    group.setLabel('late', 900);
    assert.equal(group.label('late'), 900);
    assert.throws(() => group.seek('never'), /never/);
  });

  it('finishes again when it has played back to its start', async () => {
    const { stage, item } = await setUp();
    const group = stage.compose();
    group.animate(item, ramp);
    const forwards = group.finished;
    stage.advance(1500);
    assert.deepEqual([await stateOf(forwards), await stateOf(group.finished)], [true, true]);
    group.reverse();
    const backwards = group.finished;
    stage.advance(900);
    assert.equal(await stateOf(backwards), 'pending');
    stage.advance(900);
    assert.deepEqual([await stateOf(backwards), item.get().x], [true, 0]);
  });

  it("is what the stage is, and the stage's listeners outlive a load", async () => {
    const { stage } = await setUp();
    const heard = record(stage);
    await stage.load(
      {
        params: { end: 1 },
        layers: [{ x: 0, tracks: [{ to: { x: 1 }, duration: { param: 'end' } }] }],
      },
      { end: 400 },
    );
    assert.equal(stage.duration, 400);
    heard.length = 0;
    const { finished } = stage;
    stage.advance(500);
    assert.equal(await stateOf(finished), true);
    assert.equal(heard.at(-1), 'finish');
    stage.duration = 50;
    assert.equal(stage.duration, 50);
  });
});

describe('a listener', () => {
  it('may remove items, cancel tracks and destroy the stage', async () => {
    const { stage, layer } = await setUp();
    const tracks = [100, 200, 300, 400].map((duration) =>
      stage.animate(layer.add(), { to: { x: 1 }, duration }),
    );
    const last = tracks[3].finished;
    tracks[0].on('finish', () => layer.at(1).remove());
    tracks[1].on('finish', () => tracks[1].cancel());
    tracks[2].on('finish', () => stage.destroy());
    stage.advance(250);
    assert.equal(layer.count, 4);
    stage.render(350);
    assert.deepEqual([stage.destroyed, await last], [true, false]);
  });

  it('that throws is reported, and stops no other', () => {
    const script = `
      import { createStage } from 'spangle';
      const stage = await createStage({ width: 1, height: 1 });
      const track = stage.animate(stage.camera, { to: { x: 1 } });
      track.on('finish', () => { throw new Error('from the listener'); });
      track.on('finish', () => console.log('second'));
      stage.advance(1000);
      console.log('returned');`;
    const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: root,
      encoding: 'utf8',
    });
    assert.equal(run.stdout, 'second\nreturned\n');
    assert.match(run.stderr, /Error: from the listener/);
  });
});

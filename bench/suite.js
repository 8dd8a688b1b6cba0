// What runs when: contenders take turns at each workload, and the browser is launched several times.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { gzipSync } from 'node:zlib';
import { launch } from './browser.js';
import { cell, contenders, fastestPeer, inBrowser, SPANGLES } from './contenders.js';
import { MOST_ITEMS, sizes, usualCounts } from './input.js';
import { measureCommandLine, measureDatashader, measureNative } from './native.js';
import { findDifference } from './picture.js';
import { wideCases, wideJob } from './wide.js';

const SLOWEST_FRAME = 4000; // a peer is skipped where the size below predicts more
const SLOWEST_REPEAT = 1000; // a longer frame is measured in one round only
const LARGE_ROUNDS = 2;
const FAR_BEHIND = 2; // times the fastest peer; more than SwiftShader's two speeds differ
const GPU_COUNTS = { million: 1e6, 'ten million': 1e7 };
const PROBE = { workload: 'stars', count: 10_000, budget: 150 };

export class Suite {
  rows = [];
  machine = {
    cpu: cpus()[0].model.trim(),
    cores: availableParallelism(),
    gigabytes: Math.round(totalmem() / 2 ** 30),
  };

  #options;
  #browser;
  #references = new Map();
  #bestProbe = Infinity;

  constructor(options) {
    this.#options = options;
  }

  async run() {
    const { launches, sizes: chosen } = this.#options;
    const repeated = chosen.filter((size) => size !== 'large');
    try {
      for (let round = 0; round < launches && repeated.length; round++) {
        await this.#closeBrowser();
        for (const size of repeated) await this.#runWorkloads(size, round);
      }
      if (chosen.includes('large')) {
        await this.#findFastLaunch();
        const rounds = Math.min(launches, LARGE_ROUNDS);
        for (let round = 0; round < rounds; round++) await this.#runWorkloads('large', round);
      }
      await this.#runWide();
      await this.#runBaseline();
    } finally {
      await this.#closeBrowser();
    }
    const gzipped = this.machine.browser && gzipSync(readFileSync('dist/spangle.js'), { level: 9 });
    return { machine: this.machine, gzippedBytes: gzipped?.length, rows: this.rows };
  }

  async #runWorkloads(size, round) {
    for (const workload of this.#options.workloads.filter((name) => name in usualCounts)) {
      const job = { workload, size, count: usualCounts[workload] * sizes[size] };
      if (job.count > MOST_ITEMS) continue;
      const earlier = cell(this.rows, workload, size);
      for (const name of this.#options.contenders) {
        const { workloads, before } = contenders[name];
        if (!workloads.includes(workload) || (before && size !== 'usual')) continue;
        if (round === 0) await this.#measure(name, job, this.#reasonToSkip(name, job));
        else if (this.#deservesRepeat(name, job, earlier)) await this.#measure(name, job);
      }
    }
  }

  // Both sides of a target get the same number of tries, except where a frame takes a second.
  #deservesRepeat(name, { workload, size }, earlier) {
    if (!earlier[name] || earlier[name].median > SLOWEST_REPEAT) return false;
    if (name === 'js' || name === 'cpu' || contenders[name].before) return true;
    if (name.startsWith('cpu')) return size !== 'small' && /^(stars|sprites)$/.test(workload);
    if (size === 'large') return false;
    if (!contenders[name].peer)
      return name === 'js-gl' && (size === 'usual' || workload === 'stars');
    const named = name === 'pixi' || (name === 'gsap' && workload.startsWith('clicks'));
    if (size === 'usual' && (named || (name === 'phaser' && workload === 'stars'))) return true;
    return earlier[name].median < FAR_BEHIND * fastestPeer(earlier, inBrowser(name)).median;
  }

  #reasonToSkip(name, { workload, size, count }) {
    const { peer } = contenders[name];
    if (size === 'large' && workload === 'links' && (peer || name.endsWith('gl'))) {
      return 'millions of lines';
    }
    if (size === 'large' && workload === 'faint' && (peer || name.endsWith('gl'))) {
      return 'too slow on GL in software';
    }
    if (!peer || size === 'small') return undefined;
    const targetsNeedIt = workload === 'stars' || ['pixi', 'gsap', 'datashader'].includes(name);
    if (size === 'usual' && targetsNeedIt) return undefined;
    const belowSize = size === 'large' ? 'usual' : 'small';
    const below = cell(this.rows, workload, belowSize);
    const own = this.rows.find(
      (row) => row.contender === name && row.workload === workload && row.size === belowSize,
    );
    if (!own?.frames) return own && 'not run at the size below';
    const behind = own.median / fastestPeer(below, inBrowser(name)).median;
    const expected = (own.median * count) / own.count;
    // At the small size a frame is mostly fixed cost, so that alone rules out no near rival.
    if (expected > SLOWEST_FRAME && (size === 'large' || behind > FAR_BEHIND)) {
      return `about ${Math.round(expected / 1000)} s a frame expected`;
    }
    return size === 'large' && behind > 1 ? 'not the fastest peer at the usual count' : undefined;
  }

  async #runWide() {
    const { workloads, sizes: chosen, contenders: names, named } = this.#options;
    const able = named ? SPANGLES : ['js', 'cpu'];
    for (const workload of workloads.filter((name) => name in wideCases)) {
      const job = wideJob(workload, chosen.includes('usual') ? 'usual' : chosen[0]);
      for (const name of names.filter((name) => able.includes(name))) {
        if (name.startsWith('cpu') || !wideCases[workload].nativeOnly) {
          await this.#measure(name, job);
        }
      }
    }
  }

  async #runBaseline() {
    const { workloads, contenders: names, sizes: chosen, softwareBaseline } = this.#options;
    if (!names.includes('instanced')) return;
    const real = this.machine.glIsSoftware === false;
    if (!softwareBaseline && !(real && chosen.includes('large'))) return;
    for (const workload of ['stars', 'sprites'].filter((name) => workloads.includes(name))) {
      for (const [size, count] of Object.entries(GPU_COUNTS)) {
        const job = { workload, size, count: real ? count : count / 1000 };
        for (const name of ['gl', 'instanced']) await this.#measure(name, job);
      }
    }
  }

  // GL is too slow to repeat at the large size, so it waits for a launch that matches the best so far.
  async #findFastLaunch() {
    for (let tries = 0; tries < 5 && this.#bestProbe < Infinity; tries++) {
      if ((await this.#openBrowser()).probe < 1.3 * this.#bestProbe) return;
      await this.#closeBrowser();
    }
  }

  async #openBrowser() {
    if (this.#browser) return this.#browser;
    const browser = (this.#browser = await launch(this.#options.against));
    Object.assign(this.machine, { browser: browser.version, browserGl: browser.renderer });
    // The probe also takes the brunt of the browser's start, which the first contender would.
    const prober = contenders[browser.renderer ? 'js-gl' : 'js'];
    browser.probe = (await browser.measure(prober, PROBE)).median;
    this.#bestProbe = Math.min(this.#bestProbe, browser.probe);
    return browser;
  }

  async #closeBrowser() {
    await this.#browser?.close();
    this.#browser = undefined;
  }

  async #attempt(name, given) {
    const contender = contenders[name];
    const job = { ...given, budget: this.#options.budget, against: this.#options.against };
    const browser = inBrowser(name) && (await this.#openBrowser());
    try {
      if (browser) return await browser.measure(contender, job);
      if (contender.via === 'python') return measureDatashader(job);
      return contender.via === 'c' ? measureNative(contender, job) : measureCommandLine(job);
    } catch (error) {
      if (browser) await this.#closeBrowser(); // it may have crashed
      return { error: error.message.split('\n')[0] };
    }
  }

  // Keeps a contender's best frame time with the rest of that run, and its best other times.
  async #measure(name, job, skipped) {
    const { workload, size, count } = job;
    const began = performance.now();
    const { picture, software, ...result } = skipped ? { skipped } : await this.#attempt(name, job);
    const row = { workload, size, count, contender: name, ...result };
    if (picture) row.difference = this.#compare(name, job, picture);
    if (picture && name === 'gl') {
      Object.assign(this.machine, { gl: row.renderer, glIsSoftware: software });
    }
    this.#options.onRow(row, performance.now() - began);

    const earlier = cell(this.rows, workload, size)[name];
    if (!earlier) return void this.rows.push(row);
    if (row.error) return void (earlier.error = row.error);
    const best = (key) => Math.min(earlier[key], row[key]);
    const kept = { setup: best('setup'), first: best('first'), script: best('script') };
    kept.difference = earlier.difference ?? row.difference;
    Object.assign(earlier, row.median < earlier.median ? row : {}, kept);
  }

  // The reference is Spangle's first picture. A peer that runs without Spangle is its own.
  #compare(name, { workload, size }, picture) {
    const { peer, untinted, ownRandom } = contenders[name];
    const key = `${workload} ${size}`;
    if (!peer && !this.#references.has(key)) this.#references.set(key, picture);
    return findDifference(picture, this.#references.get(key) ?? picture, {
      untinted: untinted && workload === 'sprites',
      ownRandom,
    });
  }
}

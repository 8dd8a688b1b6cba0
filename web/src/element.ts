// The `spangle/element` entry point. Importing it on a page defines <spangle-scene>.
import { buildLook } from './element/look.js';
import { Player, type Position } from './element/player.js';
import { fail, messageOf } from './error.js';
import { scenes, type PresetName } from './presets.js';
import { createStage, type Scene, type Stage, type StageOptions } from './spangle.js';

// So that a server can import the module while it renders a page.
const Base = globalThis.HTMLElement ?? Object;

const csv = async (file: Blob, warn: (message: string) => void) =>
  (await import('./csv.js')).parseCsv(file, warn);

interface Session {
  life: AbortController;
  ready: Promise<Stage>;
  stage?: Stage;
  player?: Player;
}

/** `<spangle-scene src="…">` or `preset="…"`. It fires `load` and `error`. */
export class SpangleScene extends Base {
  static readonly observedAttributes = ['src', 'preset', 'params', 'backend', 'controls', 'paused'];

  /** Your own `fetch`, which it uses for the files that it reads from now on. */
  declare fetch?: StageOptions['fetch'];

  #look = buildLook(this);
  #session?: Session;
  #scene: Scene | null = null;
  #loads = 0;
  // Where it was when its renderer changed, until the new one has loaded the scene.
  #resume?: Position;
  #ready = Promise.resolve(false);

  /** Its stage, from when that is made until the element leaves the page. */
  get stage(): Stage | null {
    return this.#session?.stage ?? null;
  }

  /** Resolves when the latest change has loaded: to true, or to false if it failed. */
  get ready(): Promise<boolean> {
    return this.#ready;
  }

  /** A scene as an object, which takes precedence over `src` and `preset`. */
  get scene(): Scene | null {
    return this.#scene;
  }

  set scene(scene: Scene | null) {
    this.#scene = scene;
    this.#resume = undefined;
    this.#reload();
  }

  /** Whether it is paused, has ended, or shows a still for reduced motion. */
  get paused(): boolean {
    return this.#resume?.paused ?? this.#session?.player?.paused ?? this.hasAttribute('paused');
  }

  set paused(paused: boolean) {
    this.toggleAttribute('paused', !!paused);
    this.#setPaused(!!paused);
  }

  /** Plays, also under reduced motion, and from the start if it has ended. */
  play(): void {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  connectedCallback(): void {
    // What was assigned before the element was defined hides the accessors.
    for (const name of ['scene', 'paused'] as const) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
    if (!this.#session) this.#reload();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#close());
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (value === old) return;
    const player = this.#session?.player;
    if (name === 'paused') return this.#setPaused(value !== null);
    if (name === 'controls') {
      this.#look.controls.hidden = value === null;
      return player?.show();
    }
    if (name !== 'backend') this.#resume = undefined;
    else {
      this.#resume ??= player?.position;
      this.#close();
      // A canvas keeps the kind of context that it first had.
      const { canvas } = this.#look;
      canvas.replaceWith((this.#look.canvas = canvas.cloneNode() as HTMLCanvasElement));
      Object.assign(this.#look.canvas, { width: 300, height: 150 }).style.cssText = '';
    }
    this.#reload();
  }

  #setPaused(paused: boolean): void {
    if (this.#resume) this.#resume.paused = paused;
    this.#session?.player?.[paused ? 'pause' : 'play']();
  }

  #open(): Session {
    const life = new AbortController();
    const backend = (this.getAttribute('backend') ?? 'auto') as StageOptions['backend'];
    const get = (url: string): Promise<Response> => (this.fetch ?? fetch)(url);
    const ready = createStage(this.#look.canvas, { backend, csv, fetch: get }).then((stage) => {
      if (life.signal.aborted) stage.destroy();
      life.signal.throwIfAborted();
      session.stage = stage;
      session.player = new Player(stage, this.#look, () => this.hasAttribute('loop'), life.signal);
      stage.on('error', (error) => this.#report(error));
      if (this.hasAttribute('paused')) stage.pause();
      return stage;
    });
    const session: Session = { life, ready };
    return session;
  }

  #close(): void {
    this.#loads++;
    this.#session?.life.abort();
    this.#session?.stage?.destroy();
    this.#session = undefined;
  }

  #reload(): void {
    if (this.isConnected) this.#ready = this.#load(++this.#loads);
  }

  async #load(turn: number): Promise<boolean> {
    await Promise.resolve(); // attributes that are set together make one load
    try {
      if (turn !== this.#loads) return false;
      const session = (this.#session ??= this.#open());
      const stage = await session.ready;
      if (turn !== this.#loads) return false;
      await stage.load(this.#source(), this.#params());
      if (turn !== this.#loads) return false;
      session.player!.reset(this.#resume);
      this.#resume = undefined;
    } catch (error) {
      if (turn === this.#loads) this.#report(error);
      return false;
    }
    this.#look.message.hidden = true;
    this.dispatchEvent(new Event('load'));
    return true;
  }

  #source(): Scene | string {
    const preset = this.getAttribute('preset');
    const source = this.#scene ?? this.getAttribute('src');
    if (source || !preset) return source || {};
    if (Object.hasOwn(scenes, preset)) return scenes[preset as PresetName];
    return fail(`preset: there is no "${preset}"; there are ${Object.keys(scenes).join(', ')}`);
  }

  #params(): Record<string, unknown> {
    try {
      return JSON.parse(this.getAttribute('params') || '{}') as Record<string, unknown>;
    } catch (error) {
      return fail(`params: ${messageOf(error)}`);
    }
  }

  // Shows it in place, unless a listener takes that over with preventDefault().
  #report(error: unknown): void {
    const message = messageOf(error);
    const shown = this.dispatchEvent(new ErrorEvent('error', { error, message, cancelable: true }));
    Object.assign(this.#look.message, { textContent: message, hidden: !shown });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'spangle-scene': SpangleScene;
  }
}

if (globalThis.customElements && !customElements.get('spangle-scene')) {
  customElements.define('spangle-scene', SpangleScene);
}

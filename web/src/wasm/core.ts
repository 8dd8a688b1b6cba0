// One stage in a WebAssembly instance of its own, so that dropping it frees everything.
// The module comes first in the bundle: in the middle, it would cost the script 2 kB gzipped.
import embedded from '../generated/core.js';
import { formatColor } from '../color.js';
import type { Composition } from '../composition.js';
import { compile } from './embedded.js';
import { Encoder } from './encoder.js';
import { fail, messageOf, number, type ErrorCode } from '../error.js';
import type { Exports, Status } from './exports.js';
import { Files } from '../files.js';
import * as C from '../generated/layout.js';
import { GlBindings } from './gl-bindings.js';
import type { Pointer } from './heap.js';
import type { Layer } from '../layer.js';
import type { Loop } from '../page/loop.js';
import { Variables, type Cell } from '../variables.js';

export interface Handle {
  index: number;
  generation: number;
}

/** What listens to a track or a composition. */
export interface Watcher {
  _watcher: number;
  _hear(event: number): void;
  _settle(finished: boolean): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

export class Core extends Encoder {
  stage: Pointer = 0;
  host: Pointer = 0;
  /** Where calls put their results. Read them before the next call. */
  out: Pointer = 0;
  destroyed = false;
  /** Whether time has passed since the last flush, so that any animated object may be behind. */
  advanced = false;
  loop!: Loop;
  warn!: (message: string) => void;
  /** The files of the load whose call is under way. */
  files?: Files;
  readonly gl = new GlBindings(this);
  readonly variables = new Variables(this);
  readonly layers: Layer[] = [];
  readonly compositions: (Composition | undefined)[] = [];
  /** How many compositions have been made since the spent ones were last looked for. */
  composed = 0;
  readonly watchers = new Map<number, Watcher>();

  #listener: Pointer = 0;
  #lastWatcher = 0;
  #polling = false;
  #flushDue = false;
  // Users' listeners wait here until C has returned: nothing they throw or destroy can harm it.
  #tasks: (() => void)[] = [];
  #thrown?: [unknown];

  async start(seed: number): Promise<void> {
    const host = {
      read: (_: Pointer, kind: number, path: Pointer, file: Pointer) =>
        this.#read(kind, path, file),
      warn: (_: Pointer, message: Pointer) => this.#defer(this.warn.bind(0, this.getText(message))),
      variable: (_: Pointer, name: Pointer) =>
        this.#shield(() => this.variables.bind(this.getText(name))) ?? 0,
      event: (event: number, id: number) => {
        const watcher = this.watchers.get(id);
        this.#defer(() => watcher?._hear(event));
      },
      ease: (fraction: number, node: Pointer) => this.#ease(fraction, node),
    };
    await this.instantiate(await (compiled ??= compile(embedded)), { host, gl: this.gl.imports });
    this.reserveScratch();
    this.out = this.allocate(C.sizeof_layer_info); // the largest of all results
    const callbacks = this.c.spg_web_get_callbacks();
    this.host = callbacks + C.web_callbacks_host;
    this.#listener = this.getInt(callbacks + C.web_callbacks_listener);
    this.easeCallback = this.getInt(callbacks + C.web_callbacks_ease);
    this.run((c) => {
      const desc = this.struct();
      this.setInt(desc + C.stage_desc_seed, seed);
      return c.spg_stage_create(desc, this.out);
    });
    this.stage = this.getInt(this.out);
  }

  destroy(): void {
    this.destroyed = true;
    this.exports = undefined;
    this.refusal = 'the stage is destroyed';
    this.view(new ArrayBuffer(0));
    for (const watcher of this.watchers.values()) watcher._settle(false);
    this.watchers.clear();
    this.loop.drivers.clear();
    this.#tasks = [];
  }

  check(status: Status): void {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown[0];
    if (status) {
      const message = this.getText(this.c.spg_stage_error(this.stage));
      fail(message, C.STATUS_NAMES[status] as ErrorCode);
    }
  }

  /** Makes a call with scratch memory, throws if it failed, and returns `out`. */
  run(call: (c: Exports) => Status): Pointer {
    this.check(this.scope(call));
    return this.out;
  }

  /** The same for a call that changes the picture. */
  edit(call: (c: Exports) => Status): Pointer {
    this.run(call);
    this.loop.wake();
    return this.out;
  }

  putHandle(handle: Handle, at = this.take(C.sizeof_handle)): Pointer {
    this.setInt(at + C.handle_index, handle.index);
    this.setInt(at + C.handle_generation, handle.generation);
    return at;
  }

  putPoint(x: number, y: number, at = this.struct()): Pointer {
    this.setDouble(at + C.point_x, number(x, 'x'));
    this.setDouble(at + C.point_y, number(y, 'y'));
    return at;
  }

  getHandle(at: Pointer): Handle {
    return {
      index: this.getInt(at + C.handle_index),
      generation: this.getInt(at + C.handle_generation),
    };
  }

  /** The handle that a call left in `out`, or null for the null handle. */
  find(call: (c: Exports) => void): Handle | null {
    this.scope(call);
    const handle = this.getHandle(this.out);
    return handle.generation ? handle : null;
  }

  /** The one object for a handle. `known` holds those of its type, by their handles' index. */
  objectOf<T extends { _handle: Handle }>(
    known: (T | undefined)[],
    Type: new (core: Core, handle: Handle) => T,
    handle: Handle,
  ): T {
    if (known[handle.index]?._handle.generation !== handle.generation) {
      known[handle.index] = new Type(this, handle);
    }
    return known[handle.index]!;
  }

  describeStage(): Pointer {
    this.c.spg_stage_describe(this.out, this.stage);
    return this.out;
  }

  /** Hands `listen` an spg_listener that leads to the watcher. */
  watch(watcher: Watcher, listen: (listener: Pointer) => Status): Status {
    const listener = this.struct();
    this.setInt(listener + C.listener_function, this.#listener);
    this.setInt(listener + C.listener_user, ++this.#lastWatcher);
    const status = listen(listener);
    if (!status) this.watchers.set((watcher._watcher = this.#lastWatcher), watcher);
    this.poll();
    return status;
  }

  /** Soon, has C report what happened with no time passing: a load, or a finish already past. */
  poll(): void {
    if (this.#polling) return;
    this.#polling = true;
    this.#defer(() => {
      this.#polling = false;
      this.c.spg_stage_advance(this.stage, 0);
    });
  }

  /** Shows the user what a call to C has done: animated objects first, then listeners. */
  flush(cells?: Cell[]): void {
    const behind = this.advanced ? undefined : cells;
    this.advanced = false;
    this.variables.copyOut(behind);
    const tasks = this.#tasks;
    if (!tasks.length) return;
    this.#tasks = [];
    for (const task of tasks) if (!this.destroyed) task();
  }

  #defer(task: () => void): void {
    this.#tasks.push(task);
    if (this.#flushDue) return;
    this.#flushDue = true;
    queueMicrotask(() => {
      this.#flushDue = false;
      this.flush();
    });
  }

  nameFile(value: object): string | undefined {
    return (this.files ?? new Files()).name(value);
  }

  // An exception must not unwind through C, so it waits for check().
  #shield<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      this.#thrown ??= [error];
    }
  }

  #ease(fraction: number, node: Pointer): number {
    const { exports } = this;
    const ease = this.eases[this.getInt(node + C.node_count)];
    this.exports = undefined;
    this.refusal = 'an ease must not call its stage';
    const progress = this.#shield(() => +ease(fraction));
    this.exports = exports;
    return progress ?? NaN;
  }

  #read(kind: number, path: Pointer, file: Pointer): Status {
    try {
      const { files } = this;
      if (!files) fail('only load, addImage and setBackground read files');
      const at = file + C.file_drawing;
      const font = this.getInt(at + C.drawing_font);
      const content = files.get(kind, this.getText(path), {
        resolution: this.getDouble(at + C.drawing_resolution),
        font: font ? this.getText(font) : undefined,
        color: formatColor(this.getInt(at + C.drawing_color)),
        lineHeight: this.getDouble(at + C.drawing_line_height),
      });
      this.setInt(file + C.file_content, this.encode(content));
    } catch (error) {
      this.#shield(() => this.setInt(file + C.file_error, this.text(messageOf(error))));
      return C.SPG_ERROR_IO;
    }
    return C.SPG_OK;
  }
}

import { attempt } from './error.js';

type Listener = (value: never) => void;

/** Something that reports events. `Events` maps each name to what its listeners receive. */
export class Emitter<Events> {
  #listeners?: Map<keyof Events, Set<Listener>>;

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    const all = (this.#listeners ??= new Map<keyof Events, Set<Listener>>());
    all.set(name, (all.get(name) ?? new Set<Listener>()).add(listener));
    return () => this.off(name, listener);
  }

  /** Removes a listener. */
  off<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): void {
    this.#listeners?.get(name)?.delete(listener);
  }

  /** @internal */
  _has(name: keyof Events): boolean {
    return !!this.#listeners?.get(name)?.size;
  }

  /** @internal */
  _emit(name: keyof Events, value?: unknown): void {
    const listeners = this.#listeners?.get(name);
    if (!listeners) return;
    for (const listener of [...listeners]) {
      if (listeners.has(listener)) attempt(() => listener(value as never));
    }
  }

  /** @internal */
  _silence(): void {
    this.#listeners?.forEach((listeners) => listeners.clear());
  }
}

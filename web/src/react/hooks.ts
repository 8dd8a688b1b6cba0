// What the component and the hook share.
import { useEffect, useRef, useState, type DependencyList } from 'react';
import { isPlain } from '../presets/target.js';

/** Compares lists and plain objects by their content, and all else by identity. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) ? !Array.isArray(b) : !isPlain(a) || !isPlain(b)) return false;
  const [left, right] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...left, ...right }).every((key) => isSame(left[key], right[key]));
}

/** The first of a run of equal values, so that a literal written in a render changes nothing. */
export function useStable<T>(value: T): T {
  const kept = useRef(value);
  const stable = isSame(kept.current, value) ? kept.current : value;
  useEffect(() => void (kept.current = stable));
  return stable;
}

/** Holds the value of the last render, for effects that must not run again when it changes. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useEffect(() => void (latest.current = value));
  return latest;
}

/** With no handler, an error is reported as uncaught, and the page goes on without the effect. */
export function report(error: unknown, onError?: (error: Error) => void): void {
  if ((error as { code?: string }).code !== 'aborted') (onError ?? reportError)(error as Error);
}

/**
 * What `create` resolves to, or null until then. It is destroyed only after every effect that was
 * given it has been cleaned up, so that those may still call it.
 */
export function useResource<T extends { destroy(): void }>(
  create: () => Promise<T> | null,
  onError: ((error: Error) => void) | undefined,
  dependencies: DependencyList,
): T | null {
  const [resource, setResource] = useState<T | null>(null);
  const inUse = useRef<T | null>(null);
  const handler = useLatest(onError);
  const release = (made: T | null): void =>
    queueMicrotask(() => made !== inUse.current && made?.destroy());

  useEffect(() => {
    let wanted = true;
    let made: T | null = null;
    // StrictMode's first run has been cleaned up by then, and so makes nothing.
    Promise.resolve()
      .then(() => (wanted ? create() : null))
      .then(
        (result) => (wanted ? setResource((made = result)) : release(result)),
        (error) => wanted && report(error, handler.current),
      );
    return () => {
      wanted = false;
      setResource(null);
      release(made);
    };
  }, dependencies);

  useEffect(() => {
    inUse.current = resource;
    return () => {
      inUse.current = null;
      release(resource);
    };
  }, [resource]);

  return resource;
}

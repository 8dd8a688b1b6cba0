/** Why a call failed. `aborted` is a load that a later one, or `destroy`, overtook. */
export type ErrorCode = 'invalid' | 'stale' | 'limit' | 'memory' | 'gl' | 'io' | 'aborted';

/** What every failed call throws: an `Error` whose message names the place and the cause. */
export interface SpangleError extends Error {
  code: ErrorCode;
}

/** @internal */
export function fail(message: string, code: ErrorCode = 'invalid'): never {
  throw Object.assign(new Error(message), { code });
}

/** @internal WebAssembly would make a number of anything, such as 0 of null and 1 of `[1]`. */
export function number(value: unknown, place: string): number {
  return typeof value === 'number' ? value : fail(`${place}: expected a number`);
}

/** @internal The same for an index, which it would also round and wrap. */
export function whole(value: unknown, place: string): number {
  return value === (number(value, place) | 0)
    ? value
    : fail(`${place}: ${value as number} is not a whole number`);
}

/** @internal */
export function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message ?? String(error);
}

/** @internal Runs the user's code so that what it throws is reported, yet stops nothing. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

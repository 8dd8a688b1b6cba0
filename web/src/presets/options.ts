// Checks on what callers pass, so that an error names their option rather than a place in a scene.
import { fail } from '../error.js';
import type { Color, Stage } from '../spangle.js';

/** Says what was expected, unless the value is right. */
export type Rule = (value: unknown) => string | false;

export const any: Rule = () => false;
export const flag: Rule = (value) => typeof value !== 'boolean' && 'true or false';
export const number: Rule = (value) => !Number.isFinite(value) && 'a number';
export const positive: Rule = (value) =>
  (number(value) || (value as number) <= 0) && 'a number above 0';
export const whole: Rule = (value) =>
  (!Number.isInteger(value) || (value as number) < 0) && 'a whole number from 0';
export const string: Rule = (value) => typeof value !== 'string' && 'a string';
export const list: Rule = (value) =>
  !(Array.isArray(value) && value.length) && 'a list that is not empty';

export function checkOptions(effect: string, options: object, rules: Record<string, Rule>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      fail(`${effect}: unknown option "${name}"; there are ${Object.keys(rules).join(', ')}`);
    }
    const expected = value !== undefined && rules[name](value);
    if (expected) fail(`${effect}: ${name}: expected ${expected}`);
  }
}

export function checkColors(effect: string, stage: Stage, colors: readonly Color[] = []): void {
  colors.forEach((color, i) => {
    if (typeof color === 'string' && stage.parseColor(color) === null) {
      fail(`${effect}: colors[${i}]: "${color}" is no colour`);
    }
  });
}

/** Leaves out what is undefined, so that the scene's own params stand. */
export function defined(params: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(params).filter(([, value]) => value !== undefined));
}

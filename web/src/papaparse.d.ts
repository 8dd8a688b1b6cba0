// The part of Papa Parse that csv.ts uses. Its published types would bring in Node's globals.
declare module 'papaparse' {
  interface Config {
    delimiter: string;
    newline: string;
    step(row: { data: string[]; errors: { code: string }[] }): void;
  }
  const papa: { parse(text: string, config: Config): void };
  export default papa;
}

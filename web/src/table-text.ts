// A table's file as text, and as JSON. src/io/table_file.c takes the same steps natively.
import { fail, messageOf } from './error.js';

/** The text of a file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252. */
export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[bytes[0] * 256 + bytes[1]];
  let text = '\0';
  try {
    text = new TextDecoder(marked, { fatal: true }).decode(bytes);
  } catch {
    // Unless it streams, Node takes this encoding for Latin-1. Five bytes are not part of it.
    if (!marked) text = new TextDecoder('cp1252').decode(bytes, { stream: true });
    if (/[\x80-\x9f]/.test(text)) text = '\0';
  }
  return text.includes('\0') ? fail('is not UTF-8 text; if it is text, save it as UTF-8') : text;
}

/** The table in JSON or NDJSON text, as its file's name or else its first letters say. */
export function readJsonTable(name: string, text: string): unknown {
  // In JSON, one object never follows another on the next line with no comma between them.
  if (/\.(ndjson|jsonl)($|[?#])/i.test(name) || /^\s*{.*}[ \t\r]*\n\s*{/.test(text)) {
    return text.split('\n').flatMap((line, i) => {
      try {
        return line.trim() ? [JSON.parse(line) as unknown] : [];
      } catch (error) {
        fail(`line ${i + 1}: not valid JSON: ${messageOf(error)}`);
      }
    });
  }
  if (/\.json($|[?#])/i.test(name) || /^\s*(\[\s*)?{/.test(text)) return JSON.parse(text);
}

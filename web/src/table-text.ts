// A table's file as text. src/io/table_file.c takes the same steps natively.
import { fail } from './error.js';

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

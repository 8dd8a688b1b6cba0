// A scene and its files as one ZIP archive: to download, and in base 64 as a link.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const LINK = '#shared=';
// Browsers take longer links, but chat programs and mail do not.
export const LONGEST_LINK = 64000;
const MOST_BYTES = 16e6;

export function toBase64(bytes) {
  return btoa(strFromU8(bytes, true));
}

export function zip(name, text, files) {
  const entries = { ...Object.fromEntries(files), [`${name}.json`]: strToU8(text) };
  // A fixed date gives equal scenes equal links.
  return zipSync(entries, { level: 9, mtime: '2020-01-01T12:00' });
}

export function toLink(text, files) {
  const code = toBase64(zip('scene', text, files)).replace(
    /[+/=]/g,
    (c) => ({ '+': '-', '/': '_' })[c] ?? '',
  );
  return new URL(LINK + code, location.href).href;
}

export const isLink = (hash) => hash.startsWith(LINK);

export function fromLink(hash) {
  let total = 0;
  let entries;
  try {
    const bytes = strToU8(
      atob(hash.slice(LINK.length).replace(/-/g, '+').replace(/_/g, '/')),
      true,
    );
    entries = unzipSync(bytes, {
      filter: ({ originalSize }) => (total += originalSize) <= MOST_BYTES,
    });
  } catch {
    // It is reported below.
  }
  if (total > MOST_BYTES) throw new Error(`This link holds more than ${MOST_BYTES / 1e6} MB.`);
  if (!entries?.['scene.json']) throw new Error('This link is damaged. Was it cut short?');
  const { 'scene.json': scene, ...files } = entries;
  return { text: strFromU8(scene), files: new Map(Object.entries(files)) };
}

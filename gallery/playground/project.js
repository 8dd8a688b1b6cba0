// A scene that is open in the playground, with its edits and files, which outlast a reload.
import { get, set } from 'idb-keyval';
import { catalog } from '../catalog.js';
import { fromLink, isLink } from './archive.js';

// Past this many characters, the history of edits is not kept.
const LONGEST_RECORD = 300000;

const opened = new Map();

// Short, and the same for the same link.
const digest = (text) =>
  [...text].reduce((sum, c) => (sum * 131 + c.charCodeAt(0)) % 35184372088777, 0);

class Project {
  // What the editor had when it was last saved, if it was.
  edits;
  // The last text that loaded, and the files that it read.
  good;
  used = new Map();
  // Whether it may run with no trial: it is ours as it came, or it has passed one or been allowed.
  trusted = false;
  // Whether the user has agreed to its being heavy.
  allowed = false;

  constructor(hash, entry, original, files) {
    Object.assign(this, {
      hash,
      key: `spangle ${entry.file ?? digest(hash)}`,
      entry,
      original,
      files,
    });
  }

  async restore() {
    try {
      ({ edits: this.edits, good: this.good } = JSON.parse(localStorage.getItem(this.key)) ?? {});
      if (this.edits) this.files = (await get(this.key)) ?? this.files;
    } catch {
      // A browser that refuses storage starts afresh.
    }
    this.trusted =
      !!this.entry.file &&
      (this.good ?? this.original) === this.original &&
      (this.edits?.doc ?? this.original) === this.original;
    return this;
  }

  // Throws if the browser refuses to store it.
  save(edits = this.edits) {
    this.edits = edits;
    const record = JSON.stringify({ edits, good: this.good });
    const brief = () =>
      JSON.stringify({ edits: { ...edits, history: undefined }, good: this.good });
    if (edits) localStorage.setItem(this.key, record.length > LONGEST_RECORD ? brief() : record);
  }

  addFile(name, bytes) {
    return set(this.key, this.files.set(name, bytes));
  }
}

async function create(hash, entry) {
  if (!entry) {
    const { text, files } = fromLink(hash);
    const shared = {
      name: 'scene',
      title: 'Shared scene',
      about: 'It came in a link. Your edits stay in this browser.',
    };
    return new Project(hash, shared, text, files).restore();
  }
  const response = await fetch(entry.file).catch(() => null);
  if (!response?.ok) {
    throw new Error(
      `${entry.file} could not be loaded${response ? ` (HTTP status ${response.status})` : ''}.`,
    );
  }
  return new Project(`#${entry.name}`, entry, await response.text(), new Map()).restore();
}

// The catalog's entry that a location's hash names, or undefined for a shared link.
export const entryOf = (hash) =>
  isLink(hash) ? undefined : (catalog.find(({ name }) => hash === `#${name}`) ?? catalog[0]);

export async function openProject(hash) {
  const entry = entryOf(hash);
  if (!opened.has(entry ?? hash)) opened.set(entry ?? hash, await create(hash, entry));
  return opened.get(entry ?? hash);
}

// Takes the open project out of the playground: as a snippet, a link, an archive or a page.
import { byId } from '../widgets.js';
import { LONGEST_LINK, toLink, zip } from './archive.js';
import { callSnippet, sceneSnippet, wholePage } from './pages.js';

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60000, href);
}

// Pages that are not secure have no clipboard.
const copy = (text) =>
  navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );

export function showSnippet({ entry, original, good, used }) {
  const isPreset = entry.call && good === original;
  byId('usage').textContent = isPreset
    ? callSnippet(entry.call)
    : good
      ? sceneSnippet(entry.name, good, used)
      : '';
}

// Each resolves to what to tell the user. A text with an error is saved and shared as it is, but a
// page is made of the last one that worked.
export const exports = {
  async save({ entry: { name }, used }, text) {
    if (used.size) download(`${name}.zip`, zip(name, text, used), 'application/zip');
    else download(`${name}.json`, text, 'application/json');
    return used.size ? 'The archive holds the scene and its files.' : 'Saved.';
  },

  async page({ entry: { name }, good, used }, text) {
    if (!good) throw new Error('There is no scene that works yet.');
    const library = await fetch('standalone.js');
    if (!library.ok)
      throw new Error(`standalone.js could not be loaded (HTTP status ${library.status}).`);
    download(`${name}.html`, wholePage(name, good, used, await library.text()), 'text/html');
    return good === text
      ? 'The page needs no other file.'
      : 'The page has the last scene that worked.';
  },

  async share({ files }, text) {
    const named = [...files].filter(([name]) => text.includes(JSON.stringify(name).slice(1, -1)));
    // An atlas names its own pages.
    const link = toLink(text, named.some(([name]) => /\.(json|xml)$/i.test(name)) ? files : named);
    if (link.length > LONGEST_LINK)
      throw new Error('This is too large for a link. Download it instead.');
    history.replaceState(null, '', link);
    return (await copy(link)) ? 'The link is copied.' : 'The link is in the address bar.';
  },

  async copy() {
    getSelection().selectAllChildren(byId('usage'));
    return (await copy(byId('usage').textContent))
      ? 'The snippet is copied.'
      : 'The snippet is selected.';
  },
};

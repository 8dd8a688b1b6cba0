// The files that a scene in the playground may read: those that came with it, and the site's own.

// A relative path that stays in its folder, and so is also safe to write into an archive.
const isPlainPath = (name) =>
  /^(?![/\s])[^:\\?#%\p{Cc}]+$/u.test(name) && !/(^|\/)\.\.(\/|$)/.test(name);

const TYPES = { svg: 'image/svg+xml', csv: 'text/csv', json: 'application/json' };

export function typeOf(name) {
  const extension = name.split('.').pop().toLowerCase();
  return (
    TYPES[extension] ??
    (/^(a?png|jpe?g|gif|webp|avif)$/.test(extension) ? `image/${extension}` : '')
  );
}

export const safeName = (name) => name.replace(/[:\\?#%/\s]|^\./g, '_');

// A `fetch` for a stage. `own` maps names to bytes, and `used` gathers all that it has served.
export function createReader(own, used = new Map()) {
  return async (name) => {
    if (name.startsWith('data:')) return fetch(name);
    if (!isPlainPath(name)) {
      throw new Error('the playground fetches nothing from elsewhere; drop the file on this page');
    }
    let bytes = own.get(name);
    if (!bytes) {
      const response = await fetch(name);
      if (!response.ok) return response;
      bytes = new Uint8Array(await response.arrayBuffer());
    }
    used.set(name, bytes);
    return new Response(bytes, { headers: { 'content-type': typeOf(name) } });
  };
}

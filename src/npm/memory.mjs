// Files in memory, for a call that is to touch no disk.

/** @typedef {string | ArrayBuffer | ArrayBufferView} Content */
/** @typedef {Record<string, Content> | Map<string, Content>} Files */

/** The source's name among the files. No file can name it. */
export const SOURCE = '<source>';

/** @param {Content} content */
function bytesOf(content) {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new TypeError('cutaway: a source or a file is text or bytes');
}

/** One spelling for all paths that lead to one place. @param {string} path */
function plain(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of path.split(/[/\\]/).filter(step => step && step !== '.')) {
    if (step === '..' && (steps.at(-1) ?? '..') !== '..') steps.pop();
    else steps.push(step);
  }
  return steps.join('/');
}

/** @param {Content} source @param {Files} files */
export function inMemory(source, files = {}) {
  const entries = files instanceof Map ? [...files] : Object.entries(files);
  const readable = new Map(entries.map(([path, content]) => [plain(path), bytesOf(content)])).set(SOURCE, bytesOf(source));
  /** @type {Map<string, Uint8Array>} */
  const written = new Map();
  const nothing = () => null;
  /** @type {import('../../skill/cutaway/scripts/instance.mjs').Host} */
  const host = {
    read(path, most) {
      const bytes = readable.get(plain(path));
      if (!bytes) throw new Error('it is not among the `files` that were given');
      return bytes.slice(0, most);
    },
    absolute: path => `/${plain(path)}`,
    canonical: path => path,
    stage(place, bytes) {
      written.set(plain(place), bytes);
      return place;
    },
    entry: nothing,
    rename: nothing,
    remove: nothing,
    isTerminal: () => false,
    fontFiles: () => [],
  };
  return { host, written };
}

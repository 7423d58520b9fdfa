// The files that the playground can read: the examples, their fonts, and any that the author has opened.

/** @param {string} path */
export async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answers ${response.status}`);
  return response;
}

/** The paths of all files under `examples`. */
export const listed = fetched('examples.txt').then(async response => (await response.text()).trim().split('\n'));

/** @type {Map<string, ArrayBuffer>} */
export const opened = new Map();

/** Those that a source may name. The engine cannot wait for a file, so they are fetched first. @param {string} source */
export async function filesFor(source) {
  const named = (await listed).filter(path => !path.endsWith('.yaml') && source.includes(path));
  const entry = async (/** @type {string} */ path) => /** @type {const} */ ([path, await (await fetched(`examples/${path}`)).arrayBuffer()]);
  return new Map([...await Promise.all(named.map(entry)), ...opened]);
}

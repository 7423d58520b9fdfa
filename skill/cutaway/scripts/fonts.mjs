// Where this machine's fonts are installed.

import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** @returns {string[]} */
function folders() {
  const { SYSTEMROOT = 'C:/Windows', XDG_DATA_HOME = join(homedir(), '.local/share') } = process.env;
  switch (process.platform) {
    case 'darwin': return ['/Library/Fonts', '/System/Library/Fonts', join(homedir(), 'Library/Fonts')];
    case 'win32': return [join(SYSTEMROOT, 'Fonts'), join(homedir(), 'AppData/Local/Microsoft/Windows/Fonts')];
    default: return ['/usr/share/fonts', '/usr/local/share/fonts', join(XDG_DATA_HOME, 'fonts'), join(homedir(), '.fonts')];
  }
}

export async function fontFiles() {
  const under = (/** @type {string} */ folder) => readdir(folder, { recursive: true }).then(names => names.map(name => join(folder, name)), () => []);
  return (await Promise.all(folders().map(under))).flat().filter(path => /\.(tt|ot)[fc]$/i.test(path)).sort();
}

// What the engine asks of this machine: its files, its variables and its terminal.

import fs from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { ffmpeg } from './ffmpeg.mjs';
import { fontFiles } from './fonts.mjs';

const SKILL = fileURLToPath(new URL('..', import.meta.url));
const CHUNK = 1 << 20;
/** The system's own words, as the native binary gives them. @type {Record<string, string>} */
const CAUSES = {
  EACCES: 'Permission denied',
  EEXIST: 'File exists',
  EISDIR: 'Is a directory',
  ELOOP: 'Too many levels of symbolic links',
  ENAMETOOLONG: 'File name too long',
  ENOENT: 'No such file or directory',
  ENOSPC: 'No space left on device',
  ENOTDIR: 'Not a directory',
  EPERM: 'Operation not permitted',
  EROFS: 'Read-only file system',
};

/** @param {string} path */
const slashed = path => path.replaceAll(sep, '/');

/** @param {AsyncIterable<Buffer>} stream @param {number} most */
async function readUpTo(stream, most) {
  const chunks = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((length += chunk.length) >= most) break;
  }
  return Buffer.concat(chunks, Math.min(length, most));
}

/** Writes a file beside its place, and gives its path. @param {string} place @param {Uint8Array} bytes */
function stage(place, bytes) {
  // A folder is made only when a file is moved into it, so that a failure leaves none.
  let folder = dirname(place);
  while (!fs.existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  const path = join(folder, `.cutaway${Math.random().toString(36).slice(2)}`);
  const file = fs.openSync(path, 'wx');
  try {
    fs.writeFileSync(file, bytes);
    if (fs.existsSync(place)) fs.fchmodSync(file, fs.statSync(place).mode);
  } catch (error) {
    fs.rmSync(path);
    throw error;
  } finally {
    fs.closeSync(file);
  }
  return path;
}

/** @type {AsyncIterator<string> | undefined} */
let lines;

/** @type {import('./instance.mjs').Host} */
const answers = {
  variable: name => process.env[name],
  home: () => slashed(homedir()),
  // A `..` is left for `canonical`, since it may follow a link.
  absolute: path => slashed(sep !== '/' ? resolve(path) : path.startsWith('/') ? path : `${process.cwd()}/${path}`),
  canonical: path => slashed(fs.realpathSync.native(path)),
  exists: path => Boolean(fs.lstatSync(path)),
  entry(path) {
    const found = fs.statSync(path);
    return { is_file: found.isFile(), is_folder: found.isDirectory(), length: found.size, modified: found.mtimeMs / 1000 };
  },
  read: (path, most) => readUpTo(fs.createReadStream(path, { highWaterMark: CHUNK }), most),
  stage,
  rename(from, to) {
    fs.mkdirSync(dirname(to), { recursive: true });
    fs.renameSync(from, to);
  },
  remove: path => fs.rmSync(path, { force: true }),

  readInput: most => readUpTo(process.stdin, most),
  readLine: async () => (await (lines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]()).next()).value,
  isTerminal: () => Boolean(process.stderr.isTTY),
  print: (/** @type {'stdout' | 'stderr'} */ stream, bytes) => new Promise(done => process[stream].write(bytes, () => done(null))),

  ...ffmpeg,
  fontFiles,
  readFont: path => fs.readFileSync(path),
  skillNames: () => fs.readdirSync(SKILL, { recursive: true, encoding: 'utf8' })
    .filter(name => !basename(name).startsWith('.') && fs.statSync(join(SKILL, name)).isFile()).map(slashed),
  skillFile: name => fs.readFileSync(join(SKILL, name)),
};

/** @param {NodeJS.ErrnoException} error @returns {never} */
function rethrowPlainly(error) {
  const cause = CAUSES[error.code ?? ''];
  throw cause ? new Error(`${cause} (os error ${-(error.errno ?? 0)})`) : error;
}

/** @type {import('./instance.mjs').Host} */
export const machine = Object.fromEntries(Object.entries(answers).map(([name, answer]) => [
  name,
  (/** @type {unknown[]} */ ...given) => Promise.resolve().then(() => answer(...given)).catch(rethrowPlainly),
]));

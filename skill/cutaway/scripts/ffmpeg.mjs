// Runs the `ffmpeg` on the PATH for the engine.

import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const PROGRAM = process.platform === 'win32' ? 'ffmpeg.exe' : 'ffmpeg';

/** @type {Map<number, { input: import('node:stream').Writable, finish(): Promise<Uint8Array> }>} */
const runs = new Map();
let lastRun = 0;

const find = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean).map(folder => join(folder, PROGRAM)).find(existsSync);

/** @type {import('./instance.mjs').Host} */
export const ffmpeg = {
  hasFfmpeg: () => Boolean(find()),

  async startFfmpeg(/** @type {string[]} */ words) {
    // Every other command starts sooner without it.
    const { spawn } = await import('node:child_process');
    const folder = mkdtempSync(join(tmpdir(), 'cutaway'));
    const child = spawn(find() ?? PROGRAM, [...words, join(folder, 'video')], { stdio: ['pipe', 'ignore', 'pipe'] });
    let said = '';
    child.stderr.on('data', text => { said += text; });
    // A frame that it does not take is told to the engine, which then asks why.
    child.stdin.on('error', () => {});
    const ended = once(child, 'close').catch(error => [error.message]);
    const finish = async () => {
      child.stdin.end();
      try {
        const [status] = await ended;
        if (status !== 0) throw new Error(`${said.trim()} (exit status: ${status})`);
        return readFileSync(join(folder, 'video'));
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    };
    runs.set(++lastRun, { input: child.stdin, finish });
    return lastRun;
  },

  feedFfmpeg: (run, bytes) => new Promise((done, fail) => runs.get(run)?.input.write(bytes, error => error ? fail(error) : done(null))),

  finishFfmpeg(run) {
    const finished = runs.get(run)?.finish();
    runs.delete(run);
    return finished;
  },
};

// Keeps built figures for all the test files, which are each a process: a build audits, and that takes seconds.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** @param {(string | Buffer)[]} contents */
const digest = contents => contents.reduce((hash, content) => hash.update(content), createHash('sha1')).digest('hex');

export class Store {
  #folder;

  /**
   * What was kept from any other inputs is thrown away.
   * @param {string} place @param {string[]} inputs the paths of all the files that a build depends on
   */
  constructor(place, inputs) {
    const version = digest(inputs.map(path => readFileSync(path)));
    this.#folder = join(place, version);
    mkdirSync(this.#folder, { recursive: true });
    for (const name of readdirSync(place)) if (name !== version) rmSync(join(place, name), { recursive: true, force: true });
  }

  /**
   * The path of a file, which is written first unless it has been kept.
   * @param {string} name @param {string} source whatever else it depends on @param {(path: string) => void} write
   */
  path(name, source, write) {
    const path = join(this.#folder, `${digest([source])}-${name}`);
    if (existsSync(path)) return path;
    const unfinished = join(this.#folder, `${process.pid}-${name}`);
    write(unfinished);
    renameSync(unfinished, path);
    return path;
  }
}

// Prints what each group of benchmarks yields as rows of one table.

import { cpus } from 'node:os';
import { drawing, motion, outputs, plain } from './commands.js';
import { contacts } from './contacts.js';
import { editing } from './editing.js';
import { frames } from './frames.js';
import { growth } from './growth.js';
import { node } from './node.js';
import { release } from './release.js';

const groups = { drawing, plain, motion, contacts, growth, outputs, release, editing, node, frames };
console.log(`${cpus().length} cores of ${cpus()[0].model}\n\n| what | measured | target |\n|---|---|---|`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups)) {
  for await (const row of groups[/** @type {keyof groups} */ (name)]()) console.log(`| ${row.join(' | ')} |`);
}

// The command line: its time and memory, alone and beside its peers.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLES, binary, example, folder, root, run } from '../tests/page/support.js';

/** @typedef {{ seconds: number, megabytes: number, output: string }} Run */

const python = join(root, '.venv/bin/python');
const ORDINARY = EXAMPLES.filter(name => name !== 'hand');
/** @param {string} name */
const here = name => join(root, 'bench', name);
/** @param {Run} run */
const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
/** @param {number} ratio */
const times = ratio => `${ratio.toFixed(ratio < 20 ? 1 : 0)}×`;

/** @param {string} program @param {string[]} args @returns {Run} */
export const measureOnce = (program, args) => JSON.parse(run(python, [here('measure.py'), program, ...args]));

/** The median of three whole runs. @param {string} program @param {string[]} args */
export const measureOf = (program, args) => [0, 1, 2].map(() => measureOnce(program, args)).sort((a, b) => a.seconds - b.seconds)[1];

/** @param {string[]} args */
export const measure = (...args) => measureOf(binary, args);

/** @param {number[]} ratios */
export const geometricMean = ratios => ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);

/** @param {Run} audit */
const coverage = audit => JSON.parse(audit.output).checks.find((/** @type {{ check: string }} */ { check }) => check === 'clash').coverage;

export function* drawing() {
  const svg = join(folder, 'out.svg');
  yield ['the lock, audited in all its motion and written as SVG', cost(measure('build', example('lock'), '-o', svg)), '0.5 s, 200 MB'];
  const seconds = [];
  for (const [columns, rows, target] of [[5, 5, 20], [25, 10, 100], [50, 50]]) {
    const own = measure('build', here('posts.yaml'), '--set', `columns=${columns}`, '--set', `rows=${rows}`, '-o', svg);
    seconds.push(own.seconds);
    yield [`${2 * columns * rows + 1} parts, audited and written as SVG`, cost(own), target ? '' : '1 GB'];
    if (!target) continue;
    const peer = Number(run(python, [here('hidden_lines.py'), `${columns}`, `${rows}`, svg]));
    yield ['… OpenCascade, with no audit', `${peer.toFixed(1)} s: ${times(peer / own.seconds)}`, `${target}×`];
  }
  yield ['5,001 parts against 501', times(seconds[2] / seconds[1]), 'at most 15×'];
}

export function* plain() {
  const [source, svg] = [join(folder, 'plain.yaml'), join(folder, 'out.svg')];
  writeFileSync(source, readFileSync(here('posts.yaml'), 'utf8').replace(/(, |\n +)(round|chamfer): [\d.]+/g, ''));
  for (const [columns, rows] of [[5, 5], [25, 10]]) {
    const own = measure('build', source, '--set', `columns=${columns}`, '--set', `rows=${rows}`, '-o', svg);
    const peer = Number(run(python, [here('hidden_lines.py'), `${columns}`, `${rows}`, svg, 'plain']));
    yield [`${2 * columns * rows + 1} plain parts, audited and written as SVG`, cost(own), ''];
    yield ['… OpenCascade, with no audit', `${peer.toFixed(1)} s: ${times(peer / own.seconds)}`, ''];
  }
}

export function* motion() {
  const [own, peer] = [measure('audit', here('orrery.yaml'), '--json'), Number(run(python, [here('sampling.py')]))];
  yield ['the audit of 30 parts with turning joints', `${cost(own)}, ${coverage(own)}`, '1 s, swept'];
  yield ['… manifold3d at 360 poses', `${peer.toFixed(1)} s: ${times(peer / own.seconds)}`, '20×'];
  for (const name of EXAMPLES) {
    const audit = measure('audit', example(name), '--json');
    yield [`the audit of ${name}`, `${cost(audit)}, ${coverage(audit)}`, name === 'hand' ? '20 s, 1 GB' : '3 s'];
  }
}

export function* outputs() {
  const audits = ORDINARY.map(name => measure('audit', example(name)).seconds);
  for (const [extension, ...flags] of [['pdf', '--sheet', 'poster'], ['pdf', '--sheet', 'drawing'], ['pdf', '--sheet', 'detail'], ['gif']]) {
    const path = join(folder, `out.${extension}`);
    const results = ORDINARY.map((name, index) => {
      const { seconds } = measureOnce(binary, ['build', example(name), '-o', path, ...flags]);
      return [seconds - audits[index], statSync(path).size / 1e6];
    });
    const [seconds, size] = [0, 1].map(column => Math.max(...results.map(result => result[column])).toFixed(2));
    yield [`${flags[1] ?? 'GIF'} beyond its audit, the worst ordinary example`, `${seconds} s, a file of ${size} MB`, extension === 'pdf' ? '1 s, 1.5 MB' : '20 s, 5 MB'];
  }
}

// The work of scripts/compare-release. Its arguments are the release's binary, a folder, and any examples' names.

import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { PNG } from 'pngjs';
import { binary, launch, open, root, run } from '../tests/page/support.js';

/** The examples as they were released, which both sides can read. */
const FROZEN = join(root, 'tests/format-1');
const EXAMPLES = readdirSync(FROZEN).filter(name => name.endsWith('.yaml')).map(name => name.slice(0, -5));
/** @param {string} name */
const example = name => join(FROZEN, `${name}.yaml`);
/** By how much of 255 a pixel may be outside the colours round its place. Two tones of a face are further apart. */
const TOLERANCE = 6;
/** The share of a picture's pixels that may be further out than that. */
const MOST_DIFFERENT = 0.0002;
const INSPECTIONS = [[], ['--tour'], ['--bare', '--time', '2.5']];
/** Each is one call of `build`, and so one audit. */
const BUILDS = [
  { outputs: ['light.png', 'light.svg', 'page.html', 'tour.gif', 'poster.pdf'], flags: ['--fps', '0.5'] },
  { outputs: ['dark.png', 'dark.svg', 'drawing.pdf'], flags: ['--theme', 'dark', '--sheet', 'drawing', '--tour'] },
  { outputs: ['detail.pdf'], flags: ['--sheet', 'detail'] },
];

const [release, results, ...chosen] = process.argv.slice(2);
const unknown = chosen.filter(name => !EXAMPLES.includes(name));
if (unknown.length > 0) {
  console.error(`there is no example ${unknown.join(' or ')}; there are ${EXAMPLES.join(', ')}`);
  process.exit(2);
}
const browser = await launch();

/**
 * Runs in the browser: all the frames of a GIF, four to a row, as a PNG in base 64.
 * @param {string} gif in base 64
 */
async function contactSheet(gif) {
  const decoder = new ImageDecoder({ type: 'image/gif', data: Uint8Array.from(atob(gif), byte => byte.charCodeAt(0)) });
  await Promise.all([decoder.completed, decoder.tracks.ready]);
  const [canvas, count] = [document.createElement('canvas'), decoder.tracks[0].frameCount];
  for (let frameIndex = 0; frameIndex < count; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const { displayWidth: width, displayHeight: height } = image;
    if (frameIndex === 0) Object.assign(canvas, { width: 4 * width, height: Math.ceil(count / 4) * height });
    canvas.getContext('2d')?.drawImage(image, frameIndex % 4 * width, Math.floor(frameIndex / 4) * height);
    image.close();
  }
  return canvas.toDataURL().split(',')[1];
}

/**
 * Builds an example in every form, and leaves a PNG beside each output that is not one.
 * @param {string} program
 * @param {string} name
 * @param {string} folder
 */
async function draw(program, name, folder) {
  for (const { outputs, flags } of BUILDS) {
    run(program, ['build', example(name), ...outputs.flatMap(output => ['-o', join(folder, output)]), ...flags]);
  }
  for (const file of readdirSync(folder)) {
    const path = join(folder, file);
    if (file.endsWith('.svg')) run('rsvg-convert', [path, '-o', `${path}.png`]);
    if (file.endsWith('.pdf')) run('pdftoppm', ['-r', '120', '-png', path, path]);
  }
  // With reduced motion the page stays at its start. Only its drawing is compared, since the card fits the window.
  const page = await open(browser, join(folder, 'page.html'), { reducedMotion: 'reduce', viewport: { width: 1602, height: 2400 } });
  await page.evaluate(() => document.fonts.ready.then(() => {}));
  await page.locator('.cw-view').screenshot({ path: join(folder, 'page.html.png') });
  const frames = await page.evaluate(contactSheet, readFileSync(join(folder, 'tour.gif'), 'base64'));
  writeFileSync(join(folder, 'tour.gif.png'), frames, 'base64');
  await page.context().close();
}

/**
 * Whether a pixel of `own` has a colour that no blend of those round its place in `other` gives. An edge that is
 * smoothed in another way has none such, and a face of another tone or a lost line has.
 * @param {PNG} own
 * @param {PNG} other
 * @param {number} x
 * @param {number} y
 */
function standsOut(own, other, x, y) {
  const { width, height } = own;
  for (let channel = 0; channel < 4; channel++) {
    let [least, most] = [255, 0];
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++) {
        const near = other.data[(row * width + column) * 4 + channel];
        least = Math.min(least, near);
        most = Math.max(most, near);
      }
    }
    const value = own.data[(y * width + x) * 4 + channel];
    if (value < least - TOLERANCE || value > most + TOLERANCE) return true;
  }
  return false;
}

/**
 * How two PNG files differ, if they do. The pixels that differ are then marked in red in a third.
 * @param {string[]} paths
 * @param {string} markedPath
 * @returns {string | undefined}
 */
function pictureDifference(paths, markedPath) {
  const [then, now] = paths.map(path => PNG.sync.read(readFileSync(path)));
  const { width, height } = now;
  if (then.width !== width || then.height !== height) return `${then.width}×${then.height} is now ${width}×${height}`;
  const differing = [];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (then.data.readUInt32BE(pixel * 4) === now.data.readUInt32BE(pixel * 4)) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    if (standsOut(then, now, x, y) || standsOut(now, then, x, y)) differing.push(pixel);
  }
  const share = differing.length / (width * height);
  if (share <= MOST_DIFFERENT) return undefined;
  for (const pixel of differing) now.data.set([255, 0, 0, 255], pixel * 4);
  writeFileSync(markedPath, PNG.sync.write(now));
  return `${(share * 100).toFixed(3)}% of its pixels, which ${markedPath} marks`;
}

/**
 * Each place where two JSON values differ. A field that has been added is no difference.
 * @param {any} then
 * @param {any} now
 * @param {string} place
 * @returns {string[]}
 */
function jsonDifferences(then, now, place) {
  if (isDeepStrictEqual(then, now)) return [];
  if (!(then instanceof Object && now instanceof Object)) return [`${place}: ${JSON.stringify(then)} is now ${JSON.stringify(now)}`];
  const keys = new Set([...Object.keys(then), ...Array.isArray(now) ? Object.keys(now) : []]);
  return [...keys].flatMap(key => jsonDifferences(then[key], now[key], `${place}.${key}`));
}

/** @param {string} name */
function compareInspections(name) {
  return INSPECTIONS.flatMap(flags => {
    const inspect = ['inspect', example(name), '--json', ...flags];
    const [then, now] = [release, binary].map(program => JSON.parse(spawnSync(program, inspect, { maxBuffer: 1 << 26 }).stdout.toString()));
    const found = jsonDifferences(then, now, '');
    return found.length === 0 ? [] : [`${['inspect', ...flags].join(' ')} in ${found.length} places, first ${found[0]}`];
  });
}

/** @param {string} name */
async function comparePictures(name) {
  const folders = ['release', 'tree'].map(side => join(results, name, side));
  rmSync(join(results, name), { recursive: true, force: true });
  for (const [side, program] of [release, binary].entries()) {
    mkdirSync(folders[side], { recursive: true });
    await draw(program, name, folders[side]);
  }
  const [then, now] = folders.map(folder => readdirSync(folder).filter(file => file.endsWith('.png')).sort());
  if (!isDeepStrictEqual(then, now)) return [`the pictures were ${then}, and are now ${now}`];
  return now.flatMap(file => {
    const found = pictureDifference(folders.map(folder => join(folder, file)), join(results, name, file));
    return found ? [`${file}: ${found}`] : [];
  });
}

try {
  for (const name of chosen.length > 0 ? chosen : EXAMPLES) {
    const differences = [...compareInspections(name), ...await comparePictures(name)];
    console.log([`${name}: ${differences.length > 0 ? 'differs' : 'the same'}`, ...differences].join('\n  '));
    if (differences.length > 0) process.exitCode = 1;
  }
} finally {
  await browser.close();
}

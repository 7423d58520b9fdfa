// A fenced block of a Markdown file, as a live figure.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { outputOf } from './findings.mjs';

/** @typedef {{ source: string, line: number, file?: string, text?: string }} Fence its `line` is the opening fence's, in the `text` that was parsed */

/** @param {Fence} fence @param {import('../index.d.ts').SiteOptions} options @returns {import('./figures.mjs').Order} */
export function orderFor({ source, file }, { cache, theme = 'page', ...options }) {
  return { source, folder: file ? dirname(resolve(file)) : process.cwd(), format: 'html', options: { ...options, theme: theme === 'page' ? 'auto' : theme }, cache };
}

/**
 * Sites take front matter off before they parse, and a list or a quote indents a block. So it is looked for in the file.
 * @param {Fence} fence @returns {(place: import('./findings.mjs').Place) => import('./findings.mjs').Place}
 */
function placesOf({ source, line: parsed, file, text = '' }) {
  const lines = (file && existsSync(file) ? readFileSync(file, 'utf8') : text).split(/\r\n?|\n/);
  const own = source.trimEnd().split(/\r\n?|\n/);
  const opens = (/** @type {number} */ at) => /(```|~~~)\s*cutaway/.test(lines[at]) && own.every((line, index) => lines[at + 1 + index]?.trimEnd().endsWith(line.trim()));
  const found = [...lines.keys()].filter(opens).map(at => at + 1);
  const opening = found.find(line => line >= parsed) ?? found[0] ?? parsed;
  return ({ line, column }) => {
    if (line === 0) return { line: opening, column: 1 };
    const indent = (lines[opening + line - 1]?.trimEnd().length ?? 0) - (own[line - 1]?.trimEnd().length ?? 0);
    return { line: opening + line, column: column + Math.max(indent, 0) };
  };
}

/**
 * The element, under the page's own title. It throws if the figure has failed.
 * @param {import('./figures.mjs').Figure} figure @param {Fence} fence @param {import('../index.d.ts').SiteOptions} options
 */
export function elementOf(figure, fence, { theme = 'page' }) {
  const page = readFileSync(outputOf(figure, fence.file ?? '<markdown>', place => placesOf(fence)(place), console.warn), 'utf8');
  return page.slice(page.indexOf('<cutaway-figure'), page.lastIndexOf('</main>')).trim()
    .replace(/ theme="\w+"/, ` theme="${theme}" style="margin-block:1em"`)
    .replace(/<h1( class="cw-title">[^<]*)<\/h1>/, '<h2$1</h2>');
}

/** For a site that bundles nothing. @param {string} runtime its path */
export const inlineRuntime = runtime => `<script type="module">${readFileSync(runtime, 'utf8')}</script>`;

/** For one that does. @param {string} runtime its path */
export const specifierOf = runtime => runtime.replaceAll('\\', '/');

// For Vite: `x.cutaway.yaml` is imported as its React component, and `x.cutaway.yaml?svg` as its still's URL.

import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { specifierOf } from './site/fence.mjs';
import { RUNTIME, figureFor } from './site/figures.mjs';
import { outputOf } from './site/findings.mjs';

const CONCEPT = /\.cutaway\.ya?ml$/;
/** Vite's own ways to import any file. */
const LEFT_TO_VITE = ['raw', 'url'];

/** @param {import('./index.d.ts').SiteOptions} options */
export default function cutaway({ cache, theme = 'page', ...options } = {}) {
  /** The other files that each concept file was last built from. @type {Map<string, string[]>} */
  const inputs = new Map();

  return {
    name: 'cutaway',
    enforce: 'pre',

    /** @param {{ root: string }} config */
    configResolved({ root }) {
      cache ??= join(root, 'node_modules/.cache/cutaway');
    },

    /** Vite forgets the files of a module that has failed, which may be just those to mend. @param {{ watcher: import('node:events').EventEmitter }} server */
    configureServer({ watcher }) {
      watcher.on('all', (_, /** @type {string} */ changed) => {
        for (const [file, own] of inputs) if (own.includes(resolve(changed))) watcher.emit('change', file);
      });
    },

    /** @this {{ addWatchFile(path: string): void, warn(text: string): void }} @param {string} source @param {string} id */
    async transform(source, id) {
      const [file, query] = id.split('?');
      const asked = new URLSearchParams(query);
      if (!CONCEPT.test(file) || LEFT_TO_VITE.some(word => asked.has(word))) return null;

      const format = asked.has('svg') ? 'svg' : 'jsx';
      const figure = await figureFor({ source, folder: dirname(file), format, options: { ...options, theme: theme === 'page' ? 'auto' : theme }, cache });
      inputs.set(file, Object.keys(figure.inputs));
      for (const input of Object.keys(figure.inputs)) this.addWatchFile(input);
      const output = outputOf(figure, file, ({ line, column }) => ({ line: line || 1, column: column || 1 }), text => this.warn(text));

      const code = format === 'svg'
        ? `export { default } from ${JSON.stringify(`${specifierOf(output)}?url`)};`
        : readFileSync(output, 'utf8')
          .replace("'use client';", '')
          .replace(`import "${RUNTIME}";`, () => `import ${JSON.stringify(specifierOf(figure.runtime))};`)
          .replace(/"theme":"\w+"/, `"theme":"${theme}"`);
      return { code, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}

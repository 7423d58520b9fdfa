// For remark, MDX, Astro and Docusaurus: a fenced block marked `cutaway` becomes the live figure.

import { writeSync } from 'node:fs';
import { elementOf, inlineRuntime, orderFor, specifierOf } from './site/fence.mjs';
import { figureFor } from './site/figures.mjs';
import { astroMarkup, importOf, reactMarkup } from './site/mdx.mjs';

/** @typedef {{ type: string, lang?: string | null, value?: string, children?: Node[], position?: { start: { line: number } } }} Node */
/** @typedef {{ path?: string, value: unknown, data: object }} File */

/** @param {Node} parent @returns {{ siblings: Node[], index: number }[]} */
function fencesUnder({ children: siblings = [] }) {
  return siblings.flatMap((node, index) => node.type === 'code' && node.lang === 'cutaway' ? [{ siblings, index }] : fencesUnder(node));
}

/**
 * Astro only logs an error in a content collection, publishes the page empty, and remembers it as done.
 * @param {() => string} make @returns {string}
 */
function orEndBuild(make) {
  try {
    return make();
  } catch (error) {
    writeSync(process.stderr.fd, `${/** @type {Error} */ (error).message}\n`);
    return process.exit(1);
  }
}

/** @this {{ attachers?: [Function, ...unknown[]][] } | undefined} @param {import('./index.d.ts').SiteOptions} options */
export default function cutaway(options = {}) {
  // Only MDX's compiler has this step, and it has it for `.md` files too.
  const isMdx = this?.attachers?.some(([plugin]) => plugin.name === 'remarkMarkAndUnravel');

  return async (/** @type {Node & { children: Node[] }} */ tree, /** @type {File} */ file) => {
    const isAstro = 'astro' in file.data;
    const isReact = isMdx && !isAstro;
    const markup = (/** @type {string} */ html) => isMdx ? astroMarkup(html) : { type: 'html', value: html };
    let runtime;
    for (const [count, { siblings, index }] of fencesUnder(tree).entries()) {
      const { value = '', position } = siblings[index];
      const fence = { source: `${value}\n`, line: position?.start.line ?? 1, file: file.path, text: String(file.value) };
      const figure = await figureFor(orderFor(fence, options));
      const make = () => elementOf(figure, fence, options);
      const element = isAstro && process.env.NODE_ENV === 'production' ? orEndBuild(make) : make();
      const react = isReact ? reactMarkup(`cutawayFigure${count}`, element) : undefined;
      siblings[index] = react?.node ?? markup(element);
      if (react) tree.children.push(react.constant);
      runtime = figure.runtime;
    }
    if (runtime) tree.children.push(isReact ? importOf(specifierOf(runtime)) : markup(inlineRuntime(runtime)));
  };
}

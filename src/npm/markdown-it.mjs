// For markdown-it and VitePress: a fenced block marked `cutaway` becomes the live figure.

import { elementOf, inlineRuntime, orderFor, specifierOf } from './site/fence.mjs';
import { figureNow } from './site/waiting.mjs';

/** @typedef {{ type: string, info: string, content: string, map: [number, number] | null }} Token */
/** @typedef {{ path?: string, realPath?: string, page?: { inputPath?: string }, sfcBlocks?: { scripts: { content: string }[] } }} Env */

/** VitePress makes a Vue component of each page, and bundles what its script imports. @param {{ content: string }[]} scripts @param {string} runtime */
function importInto(scripts, runtime) {
  if (scripts.length === 0) scripts.push({ content: '<script>\n</script>' });
  scripts[0].content = scripts[0].content.replace(/<\/script>\s*$/, end => `\nimport ${JSON.stringify(specifierOf(runtime))};\n${end}`);
}

/** @param {any} markdown @param {import('./index.d.ts').SiteOptions} options */
export default function cutaway(markdown, options = {}) {
  /** The player's path, for each list of tokens that has a figure. @type {WeakMap<Token[], string>} */
  const runtimes = new WeakMap();

  // A type of its own keeps the block from other plugins' rules for code.
  markdown.core.ruler.after('block', 'cutaway', (/** @type {{ tokens: Token[], src: string, env?: Env }} */ { tokens, src, env }) => {
    for (const token of tokens.filter(({ type, info }) => type === 'fence' && /^\s*cutaway(\s|$)/.test(info))) {
      const fence = { source: token.content, line: (token.map?.[0] ?? 0) + 1, file: env?.realPath ?? env?.path ?? env?.page?.inputPath, text: src };
      const figure = figureNow(orderFor(fence, options));
      Object.assign(token, { type: 'cutaway', content: elementOf(figure, fence, options) });
      runtimes.set(tokens, figure.runtime);
    }
  });
  markdown.renderer.rules.cutaway = (/** @type {Token[]} */ tokens, /** @type {number} */ index) => `${tokens[index].content}\n`;

  const render = markdown.renderer.render.bind(markdown.renderer);
  markdown.renderer.render = (/** @type {Token[]} */ tokens, /** @type {unknown} */ settings, /** @type {Env | undefined} */ env) => {
    const [html, runtime] = [render(tokens, settings, env), runtimes.get(tokens)];
    if (!runtime) return html;
    if (!env?.sfcBlocks) return `${html}${inlineRuntime(runtime)}\n`;
    importInto(env.sfcBlocks.scripts, runtime);
    return html;
  };
}

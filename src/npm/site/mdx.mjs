// The nodes that put markup into MDX, which takes no raw HTML.

/** @param {string} name */
const identifier = name => ({ type: 'Identifier', name });
/** @param {string} value */
const literal = value => ({ type: 'Literal', value, raw: JSON.stringify(value) });
/** @param {object} statement */
const program = statement => ({ estree: { type: 'Program', sourceType: 'module', body: [statement] } });
/** @param {string} name @param {unknown} value */
const attribute = (name, value) => ({ type: 'mdxJsxAttribute', name, value });
/** @param {string} name @param {object[]} attributes */
const element = (name, ...attributes) => ({ type: 'mdxJsxFlowElement', name, attributes, children: [] });

/** @param {string} specifier */
export const importOf = specifier => ({ type: 'mdxjsEsm', value: '', data: program({ type: 'ImportDeclaration', specifiers: [], attributes: [], source: literal(specifier) }) });

/** @param {string} html */
export const astroMarkup = html => element('Fragment', attribute('set:html', html));

/** React sets the markup again, which restarts the figure, unless it gets the same object each time. @param {string} name @param {string} html */
export function reactMarkup(name, html) {
  const init = { type: 'ObjectExpression', properties: [{ type: 'Property', kind: 'init', key: identifier('__html'), value: literal(html) }] };
  const declaration = { type: 'VariableDeclaration', kind: 'const', declarations: [{ type: 'VariableDeclarator', id: identifier(name), init }] };
  const value = { type: 'mdxJsxAttributeValueExpression', value: name, data: program({ type: 'ExpressionStatement', expression: identifier(name) }) };
  return {
    constant: { type: 'mdxjsEsm', value: '', data: program({ type: 'ExportNamedDeclaration', specifiers: [], attributes: [], declaration }) },
    node: element('div', attribute('dangerouslySetInnerHTML', value), attribute('suppressHydrationWarning', null)),
  };
}

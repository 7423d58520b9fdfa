// Offers the keys that the schema allows where the cursor is.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {Record<string, Schema>} [$defs]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {string} [description]
 */

/** Quoted text, a comment, a key, a list's dash, a bracket or a comma, or anything else. */
const TOKEN = /"(?:[^"\\]|\\.)*"?|'[^']*'?|#.*|([\p{L}\p{N}_]+):(?=[\s{[]|$)|-(?=\s)|[{}[\],]|[^\s{}[\],]+/gu;

/**
 * The keys that lead to the end of some YAML, if a key may be written there. A half-written file has no tree to ask.
 * @param {string} text @returns {string[] | undefined}
 */
export function keysAbove(text) {
  /** @type {{ indent: number, key: string }[]} */
  let blocks = [];
  /** @type {{ bracket: string, key?: string }[]} */
  const flows = [];
  let wantsKey = true;

  // A mark stands for the word that is being typed.
  for (const line of `${text}\0`.split('\n')) {
    if (flows.length === 0) wantsKey = true;
    for (const { 0: token, 1: key, index } of line.matchAll(TOKEN)) {
      const flow = flows.at(-1);
      if (token[0] === '#') break;
      if (!flow && wantsKey) blocks = blocks.filter(({ indent }) => indent < index + Number(token === '-'));
      if (token === '\0') return wantsKey ? [...blocks, ...flows].flatMap(({ key }) => key ?? []) : undefined;

      if (key && wantsKey) {
        if (flow) flow.key = key;
        else blocks.push({ indent: index, key });
      } else if (token === '{' || token === '[') {
        flows.push({ bracket: token });
      } else if (token === '}' || token === ']') {
        flows.pop();
      } else if (token === ',' && flow) {
        flow.key = undefined;
      }
      wantsKey = token === '{' || (token === ',' && flow?.bracket === '{') || (token === '-' && wantsKey);
    }
  }
  return undefined;
}

/** Each key that may stand under `keys`, with what it means. @param {Schema} root @param {string[]} keys */
export function keysUnder(root, keys) {
  /** @param {Schema | boolean | undefined} schema @returns {Schema[]} */
  const choices = schema => typeof schema !== 'object' ? [] : [
    schema,
    ...[root.$defs?.[schema.$ref?.split('/').at(-1) ?? ''], schema.items, ...schema.anyOf ?? []].flatMap(choices),
  ];
  const maps = keys.reduce((maps, key) => maps.flatMap(({ properties = {}, additionalProperties }) =>
    choices(Object.hasOwn(properties, key) ? properties[key] : additionalProperties)), [root]);
  const found = new Map(maps.flatMap(map => Object.entries(map.properties ?? {})).map(([key, { description }]) => [key, description]));
  // It is there only for tools that misread `on`.
  found.delete('true');
  return found;
}

/** @param {Promise<Schema>} schema @returns {import('@codemirror/autocomplete').CompletionSource} */
export const completionFrom = schema => async context => {
  const word = context.matchBefore(/\w*/);
  const keys = word && (word.text || context.explicit) && keysAbove(context.state.sliceDoc(0, word.from));
  if (!keys) return null;
  const options = [...keysUnder(await schema, keys)].map(([label, info]) => ({ label, info, apply: `${label}: ` }));
  return { from: word.from, options, validFor: /^\w*$/ };
};

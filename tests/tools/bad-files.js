// Files that are wrong, or at or past a limit.

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const figure = (more, part = '') => `title: T\nparts:\n  base: { box: [90, 90, 4] }\n${part}\n${more}\n`;
const part = text => figure('', `  a: { ${text} }`);
const chain = (length, step) => figure(
  `inputs: { v0: { slider: [0, 1] } }\nlet:\n${range(length, index => `  v${index + 1}: ${step(`v${index}`)}`).reverse().join('\n')}`,
  `  a: { box: [9, 9, 9], on: base.top, slide: { axis: x, by: v${length} } }`,
);

export const BAD_FILES = {
  empty: '',
  'not YAML': 'title: [',
  'not UTF-8': Buffer.from([0x74, 0x3a, 0x20, 0xe9, 0xff]),
  'UTF-16': Buffer.from('\ufefftitle: T', 'utf16le'),
  'a misspelt key': part('box: [9, 9, 9], matrial: dark'),
  'an escape in a name': part('box: [9, 9, 9], on: "\\e[2Jx.top"'),
  'a missing font': figure('fonts: [nowhere.ttf]'),
  'a clash in motion': figure('inputs: { x: { slider: [0, 40] } }', '  a: { box: [9, 9, 9], on: base.top, slide: { axis: x, by: x } }\n  b: { box: [1, 9, 9], on: base.top, at: [30, 0] }'),
  'a model that fails': figure('state: { n: 0 }\nrules: [{ every: 1, do: n += 1 }]\nalways: n < 3'),
  'a file of 3 MB': figure(`# ${'x'.repeat(3 << 20)}`),
  'aliases that multiply': figure(`let:\n  a0: &a0 [1, 1]\n${range(40, index => `  a${index + 1}: &a${index + 1} [*a${index}, *a${index}]`).join('\n')}`),
  'deep lists': figure(`about: ${'['.repeat(5000)}${']'.repeat(5000)}`),
  'deep brackets': figure(`let: { a: "${'('.repeat(3000)}1${')'.repeat(3000)}" }`),
  'a long sum': figure(`let: { a: ${range(3000, () => 't').join('+')} }`),
  'values chained to the limit': chain(250, name => `${name} + 0.01`),
  'names chained to the limit': chain(500, name => name),
  'values chained past the limit': chain(5000, name => `${name} + 1`),
  'parts stacked in reverse': figure('', `${range(400, index => `  p${index}: { box: [4, 4, 1], on: p${index + 1}.top }`).join('\n')}\n  p400: { box: [4, 4, 1], on: bsae.top }`),
  'a component within itself': figure('components: { c: { parts: { d: { use: c } } } }', '  a: { use: c }'),
  // Counts that 32 bits would wrap to a small number.
  ...Object.fromEntries([2 ** 32, 2 ** 32 + 1, 2 ** 31, 1e300].flatMap(count => Object.entries({
    repeat: part(`box: [1, 1, 1], repeat: ${count}`),
    pile: figure('', `  t: { tank: { d: 40, h: 40 }, on: base.top }\n  a: { sphere: { d: 4 }, in: t, pile: ${count} }`),
    teeth: part(`gear: { teeth: ${count} }`),
    turns: part(`spring: { d: 9, turns: ${count} }, from: base.top, to: [0, 0, 50]`),
    index: figure(`let: { list: [1, 2], a: "list[${count}]" }\nreadouts: [{ label: A, text: "{a}" }]`),
    number: figure(`number: ${count}`),
  }).map(([name, text]) => [`${name} of ${count}`, text]))),
  'a grid of 65,536 squared': part('box: [1, 1, 1], repeat: [65536, 65536]'),
  'too many triangles': figure('', '  a: { sphere: { d: "900 + i" }, repeat: 9000 }'),
};

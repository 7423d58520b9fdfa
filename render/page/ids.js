// Ids that differ between all the figures on a page, even between copies of one.

let count = 0;

export const freshId = () => `cutaway-${count++}`;

/** Renames what the still defines. A copy would otherwise use the first one's, which may be hidden or go. @param {Element} figure */
export function takeOwnIds(figure) {
  const names = new Map([...figure.querySelectorAll('svg [id]')].map(({ id }) => [id, freshId()]));
  for (const element of figure.querySelectorAll('svg :is([id], [href], [filter], [clip-path])')) {
    for (const attribute of ['id', 'href', 'filter', 'clip-path']) {
      const renamed = element.getAttribute(attribute)?.replace(/cw[\w-]+/, name => names.get(name) ?? name);
      if (renamed) element.setAttribute(attribute, renamed);
    }
  }
}

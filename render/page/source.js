// Fills an element from the HTML output that its `src` names.

/** @param {Element} figure @param {string} address @param {AbortSignal} signal */
export async function load(figure, address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`cutaway: ${address} answers ${response.status}`);
  const found = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('cutaway-figure');
  if (!found) throw new Error(`cutaway: ${address} holds no figure; \`src\` names an .html output`);
  signal.throwIfAborted();
  // What it was built with counts unless the page says otherwise.
  if (!figure.hasAttribute('theme')) figure.setAttribute('theme', found.getAttribute('theme') ?? 'auto');
  if (found.hasAttribute('bare')) figure.toggleAttribute('bare', true);
  figure.replaceChildren(...found.childNodes);
}

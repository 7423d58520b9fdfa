// Whether a figure is dark, which with `theme="page"` is as the page behind it is.

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let probe;

/** @param {Element} figure */
export const isDark = figure => figure.hasAttribute('data-dark');

/** All that it is drawn within, from the nearest. @param {Element} element @returns {Element[]} */
function ancestorsOf(element) {
  const parent = element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The lightness and the opacity, from 0 to 1, of colours in any notation, each laid over the last. @param {string[]} colors */
function blend(colors) {
  probe ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
  probe.clearRect(0, 0, 1, 1);
  for (const color of colors) {
    probe.fillStyle = color;
    probe.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
  return { lightness: (0.3 * red + 0.59 * green + 0.11 * blue) / 255, opacity: alpha / 255 };
}

/** Where no colour lies behind it, or a picture does, the page's text tells. @param {Element} figure */
function isPageDark(figure) {
  const styles = ancestorsOf(figure).map(ancestor => getComputedStyle(ancestor));
  const pictured = styles.findIndex(style => style.backgroundImage !== 'none' && blend([style.backgroundColor]).opacity < 0.5);
  const ground = blend(styles.slice(0, pictured < 0 ? undefined : pictured).map(style => style.backgroundColor).reverse());
  return ground.opacity > 0.5 ? ground.lightness < 0.5 : blend([styles[0].color]).lightness > 0.5;
}

/** Keeps the figure's `data-dark` true until `signal`. @param {Element} figure @param {() => void} onChange @param {AbortSignal} signal */
export function followTheme(figure, onChange, signal) {
  const [theme, system] = [figure.getAttribute('theme'), matchMedia('(prefers-color-scheme: dark)')];
  const look = () => {
    const dark = theme === 'page' ? isPageDark(figure) : theme === 'dark' || (theme === 'auto' && system.matches);
    if (dark === isDark(figure)) return;
    figure.toggleAttribute('data-dark', dark);
    onChange();
  };
  look();
  system.addEventListener('change', look, { signal });
  if (theme !== 'page') return;

  // A site switches by an attribute, by another style sheet or by a checkbox, and may fade.
  const observer = new MutationObserver(look);
  for (const ancestor of ancestorsOf(figure)) observer.observe(ancestor, { attributes: true });
  observer.observe(document.head, { attributes: true, childList: true, characterData: true, subtree: true });
  signal.addEventListener('abort', () => observer.disconnect());
  const lookAfter = (/** @type {Event} */ event) => event.target !== figure && look();
  for (const name of ['load', 'change', 'transitionend']) document.addEventListener(name, lookAfter, { capture: true, signal });
}

// The preview's page: it asks what has changed, and shows the findings over the last good figure.

/** @typedef {{ check: string, severity: string, line: number, column: number, message: string, hint: string, replay?: string }} Finding */

const POLL_MS = 50;
const frame = /** @type {HTMLIFrameElement} */ (document.querySelector('iframe'));
const verdict = /** @type {Element} */ (document.querySelector('#verdict'));
let [shown, page] = ['', ''];
/** Where the reader had scrolled the last figure to. */
let scrolled = { left: 0, top: 0 };

/** Takes the last figure's place, in the history too. @param {string} next the server's name for it; empty for none */
function show(next) {
  const view = /** @type {Window} */ (frame.contentWindow);
  if (view.document.readyState === 'complete' && page) scrolled = { left: view.scrollX, top: view.scrollY };
  view.location.replace(`/figure?${next}`);
}

/** @param {string} name @param {string} text */
const textIn = (name, text) => Object.assign(document.createElement(name), { textContent: text });

/** @param {Finding} finding */
function item({ check, severity, line, column, message, hint, replay }) {
  const entry = Object.assign(document.createElement('li'), { className: severity });
  entry.append(textIn('b', `${line}:${column} ${severity} [${check}] ${message}`), textIn('span', hint), textIn('code', replay ?? ''));
  return entry;
}

async function poll() {
  const text = await fetch('/state').then(response => response.text()).catch(() => '');
  if (text !== shown) {
    /** @type {{ name: string, page: string, verdict: string, findings: Finding[] }} */
    const state = text ? JSON.parse(text) : { name: 'The preview', page, verdict: 'stopped', findings: [] };
    verdict.textContent = `${state.name}: ${state.verdict}`;
    document.querySelector('ul')?.replaceChildren(...state.findings.map(item));
    if (state.page !== page) show(state.page);
    [shown, page] = [text, state.page];
  }
  setTimeout(poll, text ? POLL_MS : 10 * POLL_MS);
}

frame.addEventListener('load', () => frame.contentWindow?.scrollTo(scrolled));
poll();

// The preview's page: it asks what has changed, and shows the findings over the last good figure.

/** @typedef {{ check: string, severity: string, line: number, column: number, message: string, hint: string, replay?: string }} Finding */

const POLL_MS = 300;
const frame = /** @type {HTMLIFrameElement} */ (document.querySelector('iframe'));
const verdict = /** @type {Element} */ (document.querySelector('#verdict'));
let [shown, page] = ['', 0];

/** @param {string} name @param {string} text */
const textIn = (name, text) => Object.assign(document.createElement(name), { textContent: text });

/** @param {Finding} finding */
function item({ check, severity, line, column, message, hint, replay }) {
  const entry = Object.assign(document.createElement('li'), { className: severity });
  entry.append(textIn('b', `${line}:${column} ${severity} [${check}] ${message}`), textIn('span', hint), textIn('code', replay ?? ''));
  return entry;
}

async function poll() {
  const text = await fetch('/state').then(response => response.text(), () => '');
  if (text !== shown) {
    /** @type {{ name: string, page: number, verdict: string, findings: Finding[] }} */
    const state = text ? JSON.parse(text) : { name: 'The preview', page, verdict: 'stopped', findings: [] };
    verdict.textContent = `${state.name}: ${state.verdict}`;
    document.querySelector('ul')?.replaceChildren(...state.findings.map(item));
    if (state.page !== page) frame.src = `/figure?${state.page}`;
    [shown, page] = [text, state.page];
  }
  setTimeout(poll, text ? POLL_MS : 10 * POLL_MS);
}

poll();

// The verdict and the findings, under the editor.

/** @typedef {import('../npm/index.d.ts').Report} Report */
/** @typedef {import('../npm/index.d.ts').Finding} Finding */

const MOST_FINDINGS = 50;
const verdict = /** @type {HTMLElement} */ (document.querySelector('#verdict'));
const list = /** @type {Element} */ (document.querySelector('#findings'));

/** @param {string} name @param {string} text */
const textIn = (name, text) => Object.assign(document.createElement(name), { textContent: text });

/** @param {string} state @param {string} text */
export function tell(state, text) {
  verdict.dataset.verdict = state;
  verdict.textContent = text;
  list.replaceChildren();
}

/** @param {Report} report @param {boolean} isDrawn */
function summaryOf({ verdict, checks }, isDrawn) {
  if (verdict === 'invalid') return 'The file cannot be read';
  if (verdict === 'fail') return isDrawn ? 'The audit fails. This is a draft' : 'The audit fails';
  const coverage = checks.filter(({ check }) => check === 'clash' || check === 'mount').map(({ check, coverage }) => `${check} ${coverage}`);
  return `The audit passes: ${coverage.join(', ')}`;
}

/** @param {Report} report @param {boolean} isDrawn @param {(finding: Finding) => void} onChoice */
export function showReport(report, isDrawn, onChoice) {
  tell(report.verdict, summaryOf(report, isDrawn));
  for (const finding of report.findings.slice(0, MOST_FINDINGS)) {
    const button = Object.assign(document.createElement('button'), { type: 'button', className: finding.severity, onclick: () => onChoice(finding) });
    button.append(textIn('b', finding.line ? `${finding.line}:${finding.column}` : ''), textIn('span', finding.message), textIn('small', finding.hint));
    list.appendChild(document.createElement('li')).append(button);
  }
  if (report.findings.length > MOST_FINDINGS) list.append(textIn('li', `… and ${report.findings.length - MOST_FINDINGS} more`));
}

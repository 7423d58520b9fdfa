// A figure's findings, told at their places in the file that the author edits.

/** @typedef {{ line: number, column: number }} Place */
/** @typedef {Error & Place & { file: string, loc: Place & { file: string } }} PlacedError */

/**
 * Warns of each warning, and throws if the figure has failed.
 * @param {import('./figures.mjs').Figure} figure @param {string} file @param {(place: Place) => Place} placeInFile @param {(text: string) => void} warn
 * @returns {string} the path of its output
 */
export function outputOf({ report, output }, file, placeInFile, warn) {
  const placed = report.findings.map(finding => finding.file ? finding : { ...finding, ...placeInFile(finding), file });
  const told = (/** @type {typeof placed[0]} */ { file, line, column, severity, check, message, hint, replay }) =>
    [`${file}:${line}:${column}: ${severity}[${check}]: ${message}`, `  hint: ${hint}`, ...replay ? [`  replay: ${replay}`] : []]
      // An author's text must not drive the terminal.
      .map(text => text.replace(/\p{Cc}/gu, ' ')).join('\n');
  if (output) {
    for (const finding of placed) warn(told(finding));
    return output;
  }
  const first = placed.find(finding => finding.severity === 'error') ?? placed[0];
  const { line, column } = first.file === file ? first : placeInFile({ line: 0, column: 0 });
  throw Object.assign(new Error(placed.map(told).join('\n')), { name: 'CutawayError', id: file, file, line, column, loc: { file, line, column } });
}

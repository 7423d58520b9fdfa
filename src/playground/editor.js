// The editor, with findings at their lines.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.comment, tags.punctuation], color: 'var(--quiet)' },
]);

const LOOK = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'ui-monospace, Menlo, Consolas, monospace', lineHeight: '1.55' },
  '& .cm-content': { caretColor: 'var(--ink)' },
  // A long line goes on further in than it starts.
  '.cm-line': { paddingLeft: 'calc(6ch + 4px)', textIndent: '-6ch' },
  '& .cm-gutters': { color: 'var(--quiet)', background: 'var(--paper)', border: 'none' },
  '& .cm-activeLine, & .cm-activeLineGutter': { background: 'var(--chosen)' },
  '& .cm-tooltip': { maxWidth: 'min(420px, 90vw)', background: 'var(--paper)', border: '1px solid var(--rule)', borderRadius: '6px' },
});

export class Editor {
  #view;

  /** @param {Element} parent @param {string} text @param {import('@codemirror/autocomplete').CompletionSource} completion @param {() => void} onEdit */
  constructor(parent, text, completion, onEdit) {
    const extensions = [
      lintGutter(), lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), EditorView.lineWrapping,
      yaml(), syntaxHighlighting(COLORS), bracketMatching(), closeBrackets(), LOOK,
      history(), autocompletion({ override: [completion], icons: false }),
      keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'The concept file. Escape, then Tab, leaves it', tabindex: '0' }),
      EditorView.updateListener.of(update => update.docChanged && onEdit()),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** It can be undone, so nothing is lost. */
  set text(insert) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true, annotations: isolateHistory.of('full') });
    this.mark([]);
  }

  /** @param {import('../npm/index.d.ts').Finding[]} findings */
  mark(findings) {
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, findings.map(({ line, column, severity, message, hint }) => {
      const from = this.#offset(line, column);
      return { from, to: state.wordAt(from)?.to ?? from, severity, message: `${message}\n${hint}` };
    })));
  }

  /** @param {number} line @param {number} column */
  goTo(line, column = 1) {
    const anchor = this.#offset(line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  }

  focus() {
    this.#view.focus();
  }

  /** The engine counts from 1, in characters, and gives 0 for no place. @param {number} number @param {number} column */
  #offset(number, column) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    return line.from + [...line.text].slice(0, Math.max(column - 1, 0)).join('').length;
  }
}

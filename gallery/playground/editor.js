// CodeMirror, set up for scenes.
import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
} from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { complete, help } from './schema.js';

const SAVED_FIELDS = { history: historyField };

export class Editor {
  #view;
  #extensions;

  // `onEdit` is told whether the edit was typed, and so may be only half of one.
  constructor(parent, onEdit) {
    this.#extensions = [
      ...[json(), syntaxHighlighting(classHighlighter), lineNumbers(), highlightActiveLineGutter()],
      ...[history(), bracketMatching(), closeBrackets(), indentOnInput()],
      ...[autocompletion({ override: [complete], icons: false }), help],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ 'aria-labelledby': 'file', 'aria-describedby': 'problem' }),
      // A file that is dropped is for the scene to use, not text to insert.
      EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged) onEdit(!transactions.every((each) => each.isUserEvent('input.control')));
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  // The text, the selection and the history of edits, for `open`.
  save() {
    return this.#view.state.toJSON(SAVED_FIELDS);
  }

  open(text, saved) {
    const config = { doc: text, extensions: this.#extensions };
    this.#view.setState(
      saved ? EditorState.fromJSON(saved, config, SAVED_FIELDS) : EditorState.create(config),
    );
    this.#view.scrollDOM.scrollTop = 0;
  }

  // An edit that a control makes. With `alone`, it is a step of its own to undo.
  replace(changes, alone) {
    const annotations = alone ? isolateHistory.of('full') : [];
    this.#view.dispatch({ changes, annotations, userEvent: 'input.control' });
  }

  // Marks a range and scrolls the editor to it, though not the page. Returns the number of its line.
  mark({ from, to, message } = {}) {
    const view = this.#view;
    const marks = from === undefined ? [] : [{ from, to, message, severity: 'error' }];
    view.dispatch(setDiagnostics(view.state, marks));
    if (!marks.length) return undefined;
    // Lines out of sight have only estimated heights, so it looks again once they are drawn.
    const reveal = () => {
      const { scrollDOM } = view;
      const at = Math.min(from, view.state.doc.length);
      const top = view.coordsAtPos(at)?.top ?? view.documentTop + view.lineBlockAt(at).top;
      const offset = top - scrollDOM.getBoundingClientRect().top;
      if (offset < 0 || offset > scrollDOM.clientHeight - view.defaultLineHeight) {
        scrollDOM.scrollTop += offset - scrollDOM.clientHeight / 2;
      }
    };
    reveal();
    setTimeout(reveal, 100);
    return view.state.doc.lineAt(from).number;
  }
}

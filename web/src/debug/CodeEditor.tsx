// The editor for a solution's source code: CodeMirror, wrapped in a Preact component.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { t } from "../language";

interface CodeEditorProps {
  /** The language to highlight: `py` or `js`. */
  language: string;
  source: string;
  /** The text to show while the editor is empty. */
  emptyText: string;
  onChange(source: string): void;
}

/**
 * An editor that shows `source`. The other props are read only on the first render, so give the
 * component a new `key` to change them.
 */
export function CodeEditor(props: CodeEditorProps): JSX.Element {
  const { source } = props;
  const container = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    view.current = new EditorView({
      doc: source,
      extensions: editorExtensions(props),
      parent: container.current!,
    });
    return () => view.current?.destroy();
  }, []);

  // The source also changes from outside the editor: when a file is opened, or in another tab.
  useLayoutEffect(() => showSource(view.current!, source), [source]);

  return <div class="source" ref={container} />;
}

function editorExtensions({ language, emptyText, onChange }: CodeEditorProps): Extension[] {
  const label = t(
    "Your code. To leave it, press Escape and then Tab.",
    "내 코드. 나가려면 Esc를 누른 뒤 Tab을 누르세요.",
  );
  return [
    language === "py" ? pythonLanguage : javascriptLanguage,
    syntaxHighlighting(classHighlighter),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    history(),
    lineNumbers(),
    indentOnInput(),
    indentUnit.of("    "),
    placeholder(emptyText),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onChange(update.state.doc.toString());
    }),
  ];
}

/** Replaces the editor's text with `source`. If they are equal, the cursor stays where it is. */
function showSource(view: EditorView, source: string): void {
  const { state } = view;
  if (state.toText(source).eq(state.doc)) return;
  view.dispatch({ changes: { from: 0, to: state.doc.length, insert: source } });
}

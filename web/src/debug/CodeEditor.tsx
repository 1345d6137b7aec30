import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { t } from "../language";

interface Props {
  ending: string;
  source: string;
  /** Is shown while there is no code. */
  prompt: string;
  onChange(source: string): void;
}

export function CodeEditor({ ending, source, prompt, onChange }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const extensions = [
      ending === "py" ? pythonLanguage : javascriptLanguage,
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      [history(), lineNumbers(), indentOnInput(), indentUnit.of("    "), placeholder(prompt)],
      EditorView.contentAttributes.of({
        "aria-label": t(
          "Your code. To leave it, press Escape and then Tab.",
          "내 코드. 나가려면 Esc를 누른 뒤 Tab을 누르세요.",
        ),
        tabindex: "0",
      }),
      EditorView.updateListener.of(
        (update) => update.docChanged && onChange(update.state.doc.toString()),
      ),
    ];
    view.current = new EditorView({ doc: source, extensions, parent: parent.current! });
    return () => view.current?.destroy();
  }, []);
  // A file was opened, or another tab has changed it.
  useLayoutEffect(() => {
    const { state } = view.current!;
    if (!state.toText(source).eq(state.doc))
      view.current!.dispatch({ changes: { from: 0, to: state.doc.length, insert: source } });
  }, [source]);
  return <div class="source" ref={parent} />;
}

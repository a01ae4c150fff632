// The editor of an exercise or an example.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  codeFolding,
  foldEffect,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

type Props = { name: string; text: string; onChange: (text: string) => void };
const AN_HOUR = 3_600_000;

/** An exercise opens with instructions and its chapter's prose, which are beside the editor. */
function foldProse(view: EditorView): void {
  const prose = /^# An exercise of pyclf.*\n(#.*\n)*\s*"""[\s\S]*?"""/.exec(
    view.state.doc.toString(),
  );
  if (prose) view.dispatch({ effects: foldEffect.of({ from: 0, to: prose[0].length }) });
}

/** Tab indents, but not until the reader has clicked or typed: before that it passes by. */
const tabPassesBy = EditorView.domEventHandlers({
  focus: (_, view) => view.setTabFocusMode(AN_HOUR),
  mouseup: (_, view) => view.setTabFocusMode(false),
});

export function Editor({ name, text, onChange }: Props) {
  const place = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const report = useRef(onChange);
  report.current = onChange;

  useLayoutEffect(() => {
    view.current ??= new EditorView({
      parent: place.current ?? undefined,
      extensions: [
        [lineNumbers(), history(), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
        [python(), syntaxHighlighting(classHighlighter), EditorView.lineWrapping, tabPassesBy],
        codeFolding({ placeholderText: "the chapter's prose" }),
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": name }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = !transactions.some((change) => change.isUserEvent("follow"));
          if (docChanged && isTyped) report.current(state.doc.toString());
        }),
      ],
    });
    const { state } = view.current;
    if (state.toText(text).eq(state.doc)) return;
    view.current.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      userEvent: "follow",
      annotations: Transaction.addToHistory.of(state.doc.length > 0),
    });
    foldProse(view.current);
  }, [name, text]);

  return <div class="editor" ref={place} />;
}

// Colours for the book's code, by the same parser as the editor's.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/python";

function span(text: string, classes: string): HTMLElement {
  return Object.assign(document.createElement("span"), { textContent: text, className: classes });
}

function python(code: string): (Node | string)[] {
  const parts: (Node | string)[] = [];
  const put = (text: string, classes: string) => parts.push(classes ? span(text, classes) : text);
  highlightCode(code, parser.parse(code), classHighlighter, put, () => parts.push("\n"));
  return parts;
}

/** In a session, only what follows a prompt is code. */
function sessionLine(line: string): (Node | string)[] {
  if (!/^(>>>|\.\.\.) /.test(line)) return [line];
  return [span(line.slice(0, 4), "tok-comment"), ...python(line.slice(4))];
}

export function highlight(block: HTMLElement): void {
  const text = block.textContent ?? "";
  const isSession = block.matches(".pycon");
  block.replaceChildren(...(isSession ? text.split(/^/m).flatMap(sessionLine) : python(text)));
}

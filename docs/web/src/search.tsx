// Search: the headings, paragraphs, code and lines of tables that hold all the words.
import { render } from "preact";
import { find } from "./dom";
import { route, search, searchWords } from "./frame";

const MOST_SHOWN = 60;
const BEST_FIRST = ["H1", "definition", "H2", "TR", "P", "LI", "DIV", "PRE"];

type Passage = { place: HTMLElement; page: HTMLElement; text: string };
let passages: Passage[] | undefined;

/** A formula is found by its source. */
function textOf(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  return node.getAttribute("alttext")?.concat(" ") ?? [...node.childNodes].map(textOf).join("");
}

function allPassages(): Passage[] {
  const places = "section :is(h1, h2, p, li, tr, .equation, pre.python)";
  return [...document.querySelectorAll<HTMLElement>(places)]
    .filter((place) => !place.closest("#start, [data-island], .parts, .steps, .beside"))
    .map((place) => ({
      place,
      page: place.closest("section") as HTMLElement,
      text: textOf(place).replace(/\s+/g, " ").trim(),
    }));
}

/** A word in its British or its American spelling, and with or without hyphens. */
function patternOf(word: string): string {
  const letters = word.replace(/(?<=\w)-(?=\w)/g, "").match(/ou?r|ll?(?=ing|ed)|./g) ?? [];
  const variants: Record<string, string> = { s: "[sz]", z: "[sz]", or: "ou?r", our: "ou?r" };
  const either = (part: string) =>
    /^ll?$/.test(part) ? "ll?" : (variants[part] ?? part.replace(/\W/, "\\$&"));
  return letters.map(either).join("-?");
}

function Hit({ passage: { place, page, text }, pattern }: { passage: Passage; pattern: RegExp }) {
  const match = pattern.exec(text);
  const start = match?.index ?? 0;
  const end = start + (match?.[0].length ?? 0);
  const choose = (event: Event) => {
    event.preventDefault();
    history.pushState(null, "", `#${page.id}`);
    route(place.tagName === "H1" ? undefined : place);
  };
  return (
    <a href={`#${page.id}`} onClick={choose}>
      <b>{page.querySelector("h1")?.textContent}</b>
      {start > 70 && "…"}
      {text.slice(Math.max(0, start - 70), start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end, end + 110)}
    </a>
  );
}

/** Whether a passage is the glossary's line for a term, under any of its names. */
function defines({ place, page }: Passage, term: RegExp): boolean {
  const names = [...place.querySelectorAll("th, .also")];
  return page.id === "glossary" && names.some((name) => term.test(textOf(name)));
}

function Results({ query }: { query: string }) {
  passages ??= allPassages();
  const sources = query.toLowerCase().split(/\s+/).map(patternOf);
  const words = sources.map((source) => new RegExp(source, "i"));
  const phrase = new RegExp(sources.join("[ -]"), "i");
  const rank = (passage: Passage) =>
    BEST_FIRST.indexOf(defines(passage, phrase) ? "definition" : passage.place.tagName) +
    (phrase.test(passage.text) ? 0 : BEST_FIRST.length);
  const found = passages.filter(({ text }) => words.every((word) => word.test(text)));
  const best = found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHOWN);
  return (
    <>
      <h1 role="status">
        {found.length} found{found.length > MOST_SHOWN && `, and the first ${MOST_SHOWN} shown`}
      </h1>
      {best.map((passage) => (
        <Hit
          passage={passage}
          pattern={phrase.test(passage.text) ? phrase : (words[0] ?? phrase)}
        />
      ))}
    </>
  );
}

export function setUpSearch(): void {
  const box = find<HTMLInputElement>("#search");
  searchWords.watch(() => {
    const query = searchWords.value;
    render(query && <Results query={query} />, find("#found"));
    if (!query && document.activeElement !== box) box.value = "";
  });
  addEventListener("hashchange", () => {
    box.value = "";
  });
  box.oninput = () => search(box.value.trim().length > 1 ? box.value.trim() : "");
  box.onkeydown = (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    document.querySelector<HTMLElement>("#found a")?.focus();
  };
}

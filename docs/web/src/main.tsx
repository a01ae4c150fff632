// The page's script. The text is there already; the parts that move are drawn when first shown.
import "./styles/frame.css";
import "./styles/book.css";
import "./styles/controls.css";
import "./styles/play.css";
import "./styles/print.css";
import { type FunctionComponent, render } from "preact";
import { Example } from "./book/example";
import { Exercise } from "./book/exercise";
import { highlight } from "./book/highlight";
import { AllWork, showTicks } from "./book/work";
import { keepClicks } from "./controls";
import { OwnData } from "./data/page";
import { find } from "./dom";
import { setUpFrame, shown } from "./frame";
import { Play } from "./play/page";
import { start } from "./python/queue";
import { PythonStatus } from "./results";
import { setUpSearch } from "./search";

const ISLANDS: Record<string, FunctionComponent<{ name: string }>> = {
  example: Example,
  exercise: Exercise,
  play: Play,
  data: OwnData,
};
const prepared = new Set<HTMLElement>();

shown.watch(() => {
  const { page } = shown.value;
  if (prepared.has(page)) return;
  prepared.add(page);
  page.querySelectorAll<HTMLElement>("pre.python, pre.pycon").forEach(highlight);
  for (const place of page.querySelectorAll<HTMLElement>("[data-island]")) {
    const Island = ISLANDS[place.dataset.island ?? ""];
    if (Island) render(<Island name={place.dataset.name ?? ""} />, place);
  }
});

render(<PythonStatus />, find("#python"));
render(<AllWork />, find("#all-work"));
keepClicks();
showTicks();
setUpSearch();
setUpFrame();
addEventListener("DOMContentLoaded", start); // Python's files come after this script

// pyclf's messages name options of the command line. Here each becomes a link to its control.
import type { ComponentChildren } from "preact";
import { reveal } from "../dom";

/** For each option, the words that stand for it and the id of its control. */
const CONTROLS: Record<string, [words: string, id: string]> = {
  "--target": ["Class column", "data-target"],
  "--positive": ["Class of interest", "data-positive"],
  "--recall": ["Recall", "data-recall"],
  "--group none": ["Folds: shuffled", "data-folds"],
  "--time order": ["Folds: in the file's order", "data-folds"],
  "--group": ["Use: group", "data-columns"],
  "--time": ["Use: time", "data-columns"],
  "--drop": ["Use: leave out", "data-columns"],
  "--keep": ["Use: keep", "data-columns"],
  "--number": ["Kind: number", "data-columns"],
  "--category": ["Kind: category", "data-columns"],
  "--text": ["Kind: text", "data-columns"],
  "--models": ["Models", "data-models"],
  "--all-rows": ["Never sample", "data-all-rows"],
  "--model": ["Model", "data-model"],
  "--set": ["Settings", "data-settings"],
  "--proba": ["Calibrate", "data-proba"],
  "`pyclf train`": ["Train", "data-train"],
  "`train`": ["Train", "data-train"],
};
/** These come once for each of the two files, whose name begins the id. */
const READING_CONTROLS: Record<string, [words: string, id: string]> = {
  "--encoding": ["Encoding", "encoding"],
  "--separator": ["Separator", "separator"],
  "--quote": ["Quotes", "quote"],
  "--decimal": ["Decimal mark", "decimal"],
  "--dates": ["Dates", "dates"],
  "--header": ["Header: yes", "header"],
  "--no-header": ["Header: no", "header"],
  "--skip": ["Lines above the table", "skip"],
  "--footer": ["Rows below the table", "footer"],
  "--missing": ["Marks of a missing value", "missing"],
  "--unit": ["Units after numbers", "unit"],
};
const OPTION = new RegExp(
  `(${Object.keys({ ...CONTROLS, ...READING_CONTROLS }).join("|")})(?![a-z-])`,
);

export function withControls(text: string, file: "data" | "new"): ComponentChildren {
  const parts = text.replace(/ \(\w+= in Python\)|train (?=--)/g, "").split(OPTION);
  return parts.map((part, i) => {
    if (i % 2 === 0) return part;
    const [words, id] = CONTROLS[part] ?? READING_CONTROLS[part] ?? [];
    const go = () => {
      const control = document.getElementById(part in CONTROLS ? `${id}` : `${file}-${id}`);
      if (control) reveal(control, "center");
    };
    return (
      <button type="button" class="link" onClick={go}>
        {words}
      </button>
    );
  });
}

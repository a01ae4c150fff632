// All that the user has given to "Your own CSV", and the commands that it stands for.
import type { Loaded, Request } from "../python/messages";

export const NO_READING = {
  encoding: "",
  separator: "",
  quote: "",
  decimal: "",
  dates: "",
  header: "",
  skip: "",
  footer: "",
  missing: "",
  unit: "",
};
/** How a file is to be read. What is empty is guessed. */
export type Reading = typeof NO_READING;

/** A file of the user's, or a bundled set, which has only a name. */
export type Source = { name: string; file?: Loaded; reading: Reading };

export type State = {
  source?: Source;
  target: string;
  kinds: Map<string, string>; // by column: "number", "category" or "text"
  uses: Map<string, string>; // by column: "keep", "drop", "group" or "time"
  folds: "" | "shuffled" | "order";
  positive: string;
  recall: string;
  models?: string[]; // unless pyclf is to choose them
  allRows: boolean;
  family: string;
  settings: Record<string, string>;
  calibrates: boolean;
  openedModel?: Loaded;
  newRows?: Source;
  addsProbabilities: boolean;
};

export const FRESH: State = {
  target: "",
  kinds: new Map(),
  uses: new Map(),
  folds: "",
  positive: "",
  recall: "",
  allRows: false,
  family: "logistic",
  settings: {},
  calibrates: false,
  addsProbabilities: false,
};

let choices = 0;

export function loaded(name: string, bytes: Uint8Array<ArrayBuffer>): Loaded {
  return { id: ++choices, name, bytes };
}

/** With an "=", a value may begin with a dash. */
const option = (name: string, value: string) => (value ? [`--${name}=${value}`] : []);
const flag = (name: string, isOn: boolean) => (isOn ? [`--${name}`] : []);
const path = (name: string) => name.replace(/^-/, "./-");

function readingWords({ name, reading: { header, missing, unit, ...others } }: Source): string[] {
  return [
    path(name),
    ...Object.entries(others).flatMap(([key, value]) => option(key, value.trim())),
    ...flag(header, header !== ""),
    ...missing.split("\n").flatMap((line) => option("missing", line)),
    ...unit.split("\n").flatMap((line) => option("unit", line)),
  ];
}

function columnWords({ target, kinds, uses, folds }: State): string[] {
  return [
    ...option("target", target),
    ...[...kinds, ...uses].flatMap(([column, role]) => option(role, column)),
    ...{ "": [], shuffled: ["--group=none"], order: ["--time=order"] }[folds],
  ];
}

function comparingWords({ models, allRows, positive }: State): string[] {
  return [
    ...option("models", models ? ["baseline", ...models].join() : ""),
    ...flag("all-rows", allRows),
    ...option("positive", positive),
  ];
}

function trainingWords({ family, settings, recall, positive, calibrates }: State): string[] {
  const given = Object.entries(settings).filter(([, value]) => value.trim());
  const isSearch = given.some(([, value]) => value.includes(","));
  return [
    ...option("model", family),
    ...given.flatMap(([name, value]) => option("set", `${name}=${value}`)),
    ...option("recall", recall.trim()),
    ...option("positive", recall.trim() || isSearch ? positive : ""), // else it has no effect
    ...flag("proba", calibrates),
  ];
}

/** The request behind each result of the first three steps, once there is a file. */
export function requests(state: State): Record<string, Request> {
  const { source } = state;
  if (!source) return {};
  const files = source.file ? [source.file] : [];
  const command = (name: string, words: string[]): Request => ({
    call: [
      "commands.run_command",
      [name, ...readingWords(source), ...columnWords(state), ...words],
    ],
    files,
  });
  return {
    columns: { call: ["commands.column_names", ["describe", ...readingWords(source)]], files },
    describe: command("describe", ["--json"]),
    compare: command("compare", comparingWords(state)),
    report: command("report", [...comparingWords(state), ...option("recall", state.recall.trim())]),
    train: command("train", trainingWords(state)),
  };
}

export function labellingRequest(state: State, model: Loaded | undefined): Request | undefined {
  const { newRows, addsProbabilities } = state;
  if (!model || !newRows?.file) return undefined;
  const name = model.name === newRows.name ? `model ${model.name}` : model.name;
  const words = [path(name), ...readingWords(newRows), ...flag("proba", addsProbabilities)];
  return {
    call: ["commands.run_command", ["predict", ...words]],
    files: [{ ...model, name }, newRows.file],
  };
}

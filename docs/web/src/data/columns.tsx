// The class, and for each column its kind and its use, beside what pyclf made of it.
import { useState } from "preact/hooks";
import { asChoices, type Choice, Field, Select } from "../controls";
import type { News } from "../python/messages";
import { withControls } from "./options";
import type { State } from "./state";

export type Description = News & { kind: "description" };
type Props = {
  state: State;
  change: (changes: Partial<State>) => void;
  names: string[];
  description?: Description;
};

const MOST_SHOWN = 100; // columns
const KINDS = asChoices(["number", "category", "text"]);
const USES: Choice[] = [
  ["drop", "leave out"],
  ["keep", "keep"],
  ["group", "group"],
  ["time", "time"],
];
const splitsRows = (use: string) => use === "group" || use === "time";

/** A choice that the file no longer offers stays in its list, and is never changed unasked. */
function choicesWith(chosen: string, offered: string[], otherwise: string): Choice[] {
  const values = chosen && !offered.includes(chosen) ? [chosen, ...offered] : offered;
  return [["", otherwise], ...asChoices(values)];
}

function withEntry(map: Map<string, string>, column: string, value: string): Map<string, string> {
  const others = [...map].filter(([name]) => name !== column);
  return new Map(value ? [...others, [column, value]] : others);
}

export function ClassControls({ state, change, names, description }: Props) {
  const { target, positive, uses } = state;
  const classes = description?.classes ?? [];
  const guess = !target && description ? `guess: ${description.target}` : "guess";
  const withoutSplits = new Map([...uses].filter(([, use]) => !splitsRows(use)));
  return (
    <>
      <div class="controls">
        <Select
          id="data-target"
          label="Class column"
          value={target}
          choices={choicesWith(target, names, guess)}
          onChange={(target) => change({ target, positive: "" })}
        />
        <Select
          id="data-positive"
          label="Class of interest"
          value={positive}
          choices={choicesWith(
            positive,
            classes.map(([label]) => label),
            "guess",
          )}
          onChange={(positive) => change({ positive })}
        />
        <Field
          id="data-recall"
          label="Recall to reach for it"
          hint="such as 0.9"
          value={state.recall}
          onChange={(recall) => change({ recall })}
        />
        <Select
          id="data-folds"
          label="Folds"
          value={state.folds}
          choices={[
            ["", withoutSplits.size < uses.size ? "by the group or time below" : "guess"],
            ["shuffled", "shuffled"],
            ["order", "in the file's order"],
          ]}
          onChange={(folds) => change({ folds: folds as State["folds"], uses: withoutSplits })}
        />
      </div>
      <p class="note" id="data-classes">
        {classes
          .slice(0, 20)
          .map(([label, count]) => `${label}: ${count.toLocaleString("en")} rows`)
          .join(" · ")}
        {classes.length > 20 && ` · ${classes.length - 20} more classes`}
      </p>
    </>
  );
}

export function ColumnTable({ state, change, names, description }: Props) {
  const [filter, setFilter] = useState("");
  const { kinds, uses } = state;
  const all = [...new Set([...names, ...kinds.keys(), ...uses.keys()])];
  const isLong = all.length > MOST_SHOWN;
  const wanted = all.filter((name) => !isLong || name.toLowerCase().includes(filter.toLowerCase()));
  const described = new Map(description?.columns.map((column) => [column.name, column]));

  /** Only one column can be the group, and only one the time. */
  function setUse(column: string, use: string): void {
    const others = new Map([...uses].filter(([, other]) => !splitsRows(use) || other !== use));
    change({ uses: withEntry(others, column, use), folds: splitsRows(use) ? "" : state.folds });
  }

  function row(name: string) {
    const facts = described.get(name);
    const [kind, use] = [kinds.get(name) ?? "", uses.get(name) ?? ""];
    const isClass = name === description?.target;
    const guessedUse = isClass ? "the class" : facts?.leftOut ? "left out" : "feature";
    return (
      <tr key={name}>
        <th>{name}</th>
        <td>
          <Select
            unlabelled
            label={`Kind of ${name}`}
            value={kind}
            choices={[
              ["", facts && !kind && use !== "drop" ? `guess: ${facts.kind}` : "guess"],
              ...KINDS,
            ]}
            onChange={(kind) => change({ kinds: withEntry(kinds, name, kind) })}
          />
        </td>
        <td>
          <Select
            unlabelled
            label={`Use of ${name}`}
            value={use}
            choices={[["", facts && !use ? guessedUse : "guess"], ...USES]}
            onChange={(use) => setUse(name, use)}
          />
        </td>
        <td class="facts">
          {facts?.values}
          {!!facts?.missing && `; ${facts.missing.toLocaleString("en")} missing`}
          {facts?.leftOut && use !== "drop" && (
            <div>Left out: {withControls(facts.leftOut, "data")}.</div>
          )}
        </td>
      </tr>
    );
  }

  return (
    <div id="data-columns" class={all.length > 15 ? "long" : undefined}>
      {isLong && (
        <div class="controls">
          <Field
            label={`Find a column: at most ${MOST_SHOWN} of ${all.length} are shown`}
            value={filter}
            onChange={setFilter}
          />
        </div>
      )}
      <table hidden={!all.length}>
        <thead>
          <tr>
            <th>Column</th>
            <th>Kind</th>
            <th>Use</th>
            <th>Values</th>
          </tr>
        </thead>
        <tbody>{wanted.slice(0, MOST_SHOWN).map(row)}</tbody>
      </table>
    </div>
  );
}

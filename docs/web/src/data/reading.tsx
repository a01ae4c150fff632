// The controls that say how a file is written.
import { asChoices, type Choice, Field, Lines, Select } from "../controls";
import type { Reading } from "./state";

type Props = { file: "data" | "new"; reading: Reading; onChange: (reading: Reading) => void };

const guessedOr = (...values: string[]): Choice[] => [["", "guess"], ...asChoices(values)];

export function ReadingControls({ file, reading, onChange }: Props) {
  const control = (name: keyof Reading, label: string) => ({
    id: `${file}-${name}`,
    label,
    value: reading[name],
    onChange: (value: string) => onChange({ ...reading, [name]: value }),
  });
  const given = Object.values(reading).filter(Boolean).length;
  return (
    <details>
      <summary>Reading{given > 0 && ` (${given} set)`}</summary>
      <div class="controls">
        <Field
          {...control("encoding", "Encoding")}
          hint="UTF-8"
          suggestions={["cp1252", "utf-16", "cp1250", "cp1251", "mac-roman", "gb18030", "cp932"]}
        />
        <Field
          {...control("separator", "Separator")}
          hint="guess"
          suggestions={["comma", "semicolon", "tab", "bar", "space", "none"]}
        />
        <Select {...control("quote", "Quotes")} choices={guessedOr("double", "single", "none")} />
        <Select
          {...control("decimal", "Decimal mark")}
          choices={[...guessedOr(), [".", "point (.)"], [",", "comma (,)"]]}
        />
        <Select
          {...control("dates", "Dates")}
          choices={guessedOr("day-first", "month-first", "year-first")}
        />
        <Select
          {...control("header", "Header")}
          choices={[...guessedOr(), ["header", "yes"], ["no-header", "no"]]}
        />
        <Field {...control("skip", "Lines above the table")} hint="guess" />
        <Field {...control("footer", "Rows below the table")} hint="guess" />
        <Lines {...control("missing", "Marks of a missing value")} />
        <Lines {...control("unit", "Units after numbers")} />
      </div>
    </details>
  );
}

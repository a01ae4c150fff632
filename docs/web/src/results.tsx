// What Python has said, and what it is doing. Text goes in only as text, and a picture as an image.
import type { ComponentChildren } from "preact";
import { Button } from "./controls";
import type { News, Table } from "./python/messages";
import { type Job, status, stop } from "./python/queue";
import type { Result } from "./python/task";
import { useStore } from "./store";

type Words = (text: string) => ComponentChildren;
const asItIs: Words = (text) => text;
const isNumber = (cell: string) => /^(-?[\d.,]+(e[-+]\d+)?%?)?$/.test(cell);

export function ResultTable({ table, words = asItIs }: { table: Table; words?: Words }) {
  const alignments = table.header.map((_, j) =>
    table.numeric[j] || table.rows.every((row) => isNumber(row[j] ?? "")) ? "number" : undefined,
  );
  return (
    <div class="result-table">
      <p class="caption">{words(table.title)}</p>
      {table.rows.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <div class="table" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {table.header.map((name, j) => (
                  <th class={alignments[j]}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.rows.map((row) => (
                <tr>
                  {row.map((cell, j) => (
                    <td class={alignments[j]}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {table.footer && <p class="note">{words(table.footer)}</p>}
    </div>
  );
}

/** Why a job has not begun, if something else holds Python up. */
export function Waiting({ isMine }: { isMine: (job: Job) => boolean }) {
  const { state, busyWith } = useStore(status);
  if (state === "starting") return <span class="waiting">Python is starting.</span>;
  if (!busyWith || isMine(busyWith)) return null;
  return (
    <span class="waiting">
      Waiting: Python is busy with {busyWith.title}.{" "}
      <Button onClick={() => stop(busyWith)}>Stop that</Button>
    </span>
  );
}

export function Running({ result }: { result: Result<unknown> }) {
  if (result.state !== "running") return null;
  return (
    <div class="controls running">
      <progress value={result.progress?.share || undefined} aria-label="Progress" />
      <Button onClick={() => stop(result.job)}>Stop</Button>
      <span>{result.progress?.text}</span>
      <Waiting isMine={(job) => job === result.job} />
    </div>
  );
}

function Item({ news, words }: { news: News; words: Words }) {
  if (news.kind === "note") return <p class="note">{words(news.text)}</p>;
  if (news.kind === "table") return <ResultTable table={news.table} words={words} />;
  if (news.kind === "picture") {
    return <img src={`data:image/svg+xml,${encodeURIComponent(news.svg)}`} alt="What it drew" />;
  }
  if (news.kind !== "output") return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <pre class="output" tabIndex={0}>
      {news.text}
    </pre>
  );
}

type OutcomeProps = { result?: Result<unknown>; words?: Words; notesFirst?: boolean };

/** A result: its progress while it runs, any error, and its tables, pictures and notes. */
export function Outcome({ result, words = asItIs, notesFirst = false }: OutcomeProps) {
  const goesLast = (news: News) => Number((news.kind === "note") !== notesFirst);
  const items = [...(result?.news ?? [])].sort((a, b) => goesLast(a) - goesLast(b));
  return (
    <div class="outcome" data-state={result?.state ?? "none"}>
      {result && <Running result={result} />}
      {result?.error && (
        <p class={result.state === "failed" ? "error" : "note"} role="alert">
          {words(result.error)}
        </p>
      )}
      {items.map((item) => (
        <Item news={item} words={words} />
      ))}
    </div>
  );
}

/** The words in the header. */
export function PythonStatus() {
  const { state, busyWith } = useStore(status);
  if (busyWith) return <>Python is busy with {busyWith.title}</>;
  return <>{state === "failed" ? "Python cannot run here" : `Python is ${state}`}</>;
}

// A chapter's exercise: the editor beside the prose, and its marks or its output.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, FileButton, Tick } from "../controls";
import { download, find, reveal } from "../dom";
import { entry, facts } from "../facts";
import type { News } from "../python/messages";
import { enqueue } from "../python/queue";
import { type Task, useTask } from "../python/task";
import { Outcome, Waiting } from "../results";
import { keep, kept } from "../storage";
import { useStore } from "../store";
import { Editor } from "./editor";
import { Printed, StaleNotice } from "./example";
import { codeOf, hasPassed, isChanged, putBack, recordPass, Unsaved } from "./work";

type Mark = News & { kind: "mark" };

function Marks({ task, chapter }: { task: Task<boolean>; chapter: string }) {
  const result = task.latest;
  if (!result) return null;
  const { functions } = entry(facts.chapters, chapter);
  const all = result.news.filter((news): news is Mark => news.kind === "mark");
  // A function that is right alone gets a second mark if it fails with the student's others.
  const byFunction = new Map(all.map((mark) => [mark.name, mark]));
  const marks = all.filter((it) => !functions.includes(it.name) || byFunction.get(it.name) === it);
  const count = (holds: (mark?: Mark) => unknown) =>
    functions.filter((name) => holds(byFunction.get(name))).length;
  const [right, unmarked] = [count((mark) => mark?.verdict === "right"), count((mark) => !mark)];
  return (
    <div class="marked">
      <StaleNotice task={task} button="Check" />
      {unmarked < functions.length && (
        <p class="total" role="status">
          {right} of {functions.length} right{unmarked > 0 && `, and ${unmarked} not marked`}.
        </p>
      )}
      <ul class="marks">
        {marks.map(({ name, verdict, reasons }) => (
          <li data-verdict={verdict} class={reasons.length ? "explained" : undefined}>
            <b>{verdict}</b> {name}
            {reasons.length > 0 && <pre>{reasons.join("\n")}</pre>}
          </li>
        ))}
      </ul>
      <Outcome result={result} />
    </div>
  );
}

export function Exercise({ name: chapter }: { name: string }) {
  useStore(kept);
  const [name, code] = [`my_${chapter}.py`, codeOf(chapter)];
  const title = `your exercise on ${chapter}`;
  const check = useTask<boolean>(title, { call: ["exercises.check", name, code, chapter] });
  const run = useTask(title, { call: ["scripts.run_script", name, code] });
  const [notice, setNotice] = useState<{ text: string; kind: string }>();
  const [showsAnswers, setShowsAnswers] = useState(false);
  const results = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    find(`#${chapter}`).classList.toggle("shows-answers", showsAnswers);
    if (showsAnswers) reveal(find(`[id="${chapter}/code"]`));
  }, [chapter, showsAnswers]);

  /** Whatever is said next stands alone. */
  function say(text?: string, kind = "note"): void {
    check.clear();
    run.clear();
    setNotice(text ? { text, kind } : undefined);
  }

  /** On a phone they are below the editor. Beside the prose they are always in view. */
  function showResults(): void {
    const place = results.current;
    if (place && place.getBoundingClientRect().top > innerHeight - 40) {
      place.scrollIntoView({ block: "nearest" });
    }
  }

  async function mark(): Promise<void> {
    run.clear();
    setNotice(undefined);
    showResults();
    if (await check.start()) recordPass(chapter, code);
  }

  function execute(): void {
    check.clear();
    setNotice(undefined);
    showResults();
    run.start();
  }

  function reset(): void {
    if (isChanged(chapter) && !confirm("Throw away your work on this exercise?")) return;
    putBack(chapter);
    say();
  }

  async function open(file: File): Promise<void> {
    say(`Opening ${file.name}.`, "opening");
    try {
      const text = (await file.text()).replace(/\r\n?/g, "\n");
      await enqueue(title, { call: ["exercises.check_chapter", file.name, text, chapter] }).answer;
      const isAtRisk = isChanged(chapter) && codeOf(chapter) !== text;
      if (isAtRisk && !confirm(`Replace your work on this exercise by ${file.name}?`)) return say();
      keep(chapter, text);
      say(`Opened ${file.name}.`);
    } catch (error) {
      say((error as Error).message, "error");
    }
  }

  const edit = (text: string) => {
    keep(chapter, text);
    setNotice(undefined);
  };

  return (
    <>
      <div class="controls">
        <Button main onClick={mark}>
          Check
        </Button>
        <Button onClick={execute}>Run</Button>
        <Button onClick={() => download(name, code)}>Download</Button>
        <FileButton accept=".py" onFile={open}>
          Open
        </FileButton>
        <Button onClick={reset}>Start again</Button>
        <Tick label="Show the answers" value={showsAnswers} onChange={setShowsAnswers} />
      </div>
      <Editor name={name} text={code} onChange={edit} />
      <div class="results" ref={results}>
        <Unsaved name={chapter} />
        {notice && (
          <p class={notice.kind} role="status">
            {notice.text} {notice.kind === "opening" && <Waiting isMine={() => false} />}
          </p>
        )}
        {hasPassed(chapter) && (
          <p class="success">
            ✓ Passed.{" "}
            {chapter in facts.lessons && (
              <a href={`#play?model=my_${chapter}`}>Watch your own code in Play.</a>
            )}
          </p>
        )}
        <Marks task={check} chapter={chapter} />
        <Printed task={run} />
        {!notice && !check.latest && !run.latest && (
          <p class="note">
            Write each function in place of its <code>raise</code> line. Check marks them, and Run
            shows what your file prints. Your work is kept in this browser; to hand it in, download
            it. To leave the editor by keyboard, press Escape and then Tab.
          </p>
        )}
      </div>
    </>
  );
}

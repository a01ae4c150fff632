// A chapter's example, to edit, run and put back.
import { Button } from "../controls";
import { type Task, useTask } from "../python/task";
import { Outcome } from "../results";
import { keep, kept } from "../storage";
import { useStore } from "../store";
import { Editor } from "./editor";
import { codeOf, isChanged, putBack, Unsaved } from "./work";

/** A result stays while the student mends what it shows, but says that it is out of date. */
export function StaleNotice({ task, button }: { task: Task<unknown>; button: string }) {
  if (!task.latest || task.current) return null;
  return <p class="stale-notice">Out of date: the code has changed. Press {button} again.</p>;
}

export function Printed({ task }: { task: Task<unknown> }) {
  const isSilent = task.latest?.state === "done" && !task.latest.news.length;
  return (
    <div class="printed">
      <StaleNotice task={task} button="Run" />
      <Outcome result={task.latest} />
      {isSilent && <p class="note">It ran, and printed nothing. Add a line that calls print.</p>}
    </div>
  );
}

export function Example({ name }: { name: string }) {
  useStore(kept);
  const run = useTask(`the example ${name}`, { call: ["scripts.run_script", name, codeOf(name)] });
  const reset = () => {
    if (!confirm("Throw away your changes to this example?")) return;
    putBack(name);
    run.clear();
  };
  return (
    <>
      <Editor name={name} text={codeOf(name)} onChange={(text) => keep(name, text)} />
      <div class="controls">
        <Button main onClick={run.start}>
          Run
        </Button>
        <Button disabled={!isChanged(name)} onClick={reset}>
          Put it back
        </Button>
      </div>
      <Unsaved name={name} />
      <Printed task={run} />
    </>
  );
}

// The student's work: the code of each exercise and example, what has passed, and a copy of it all.
import { useState } from "preact/hooks";
import { Button, FileButton } from "../controls";
import { download } from "../dom";
import { facts } from "../facts";
import { keep, kept, unsaved } from "../storage";
import { useStore } from "../store";

/** The code as it starts, by a chapter's name or an example's file name. */
const ORIGINALS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(facts.chapters).map(([name, it]) => [name, it.blank])),
  ...facts.examples,
};
const FORMAT = "pyclf's web page: all the work";

export const codeOf = (name: string): string => kept.value[name] ?? ORIGINALS[name] ?? "";
export const isChanged = (name: string): boolean => codeOf(name) !== ORIGINALS[name];
export const putBack = (name: string): void => keep(name, ORIGINALS[name] ?? "");

/** What is kept is the very code that passed, so a tick cannot outlive it. */
export const hasPassed = (name: string): boolean => kept.value[`passed:${name}`] === codeOf(name);
export const recordPass = (name: string, code: string): void => keep(`passed:${name}`, code);

export function showTicks(): void {
  const links = document.querySelectorAll<HTMLAnchorElement>("nav a, .listing a");
  const update = () => {
    for (const link of links) link.classList.toggle("passed", hasPassed(link.hash.slice(1)));
  };
  kept.watch(update);
  update();
}

export function Unsaved({ name }: { name: string }) {
  if (!useStore(unsaved).includes(name)) return null;
  return (
    <p class="error" role="alert">
      This browser will not keep your work. Save it before you leave.
    </p>
  );
}

function saveAll(): string {
  const names = Object.keys(ORIGINALS).filter(isChanged);
  if (!names.length) return "There is no work to save yet.";
  const work = names.map((name) => ({ name, code: codeOf(name), passed: hasPassed(name) }));
  download("pyclf-work.json", JSON.stringify({ format: FORMAT, work }, null, 1));
  return `Saved ${names.length} file(s) in pyclf-work.json.`;
}

type Saved = { name: string; code: string; passed: boolean };

async function savedIn(file: File): Promise<Saved[] | undefined> {
  try {
    const { format, work } = JSON.parse(await file.text());
    const isSound = (it: Saved) => Object.hasOwn(ORIGINALS, it.name) && typeof it.code === "string";
    return format === FORMAT && work.every(isSound) ? work : undefined;
  } catch {
    return undefined;
  }
}

async function restoreAll(file: File): Promise<string> {
  const work = await savedIn(file);
  if (!work) return `${file.name} was not made by “Save all my work”. Nothing has changed.`;
  const lost = work.filter(({ name, code }) => isChanged(name) && codeOf(name) !== code);
  const question = `Replace your work on ${lost.map(({ name }) => name).join(", ")}?`;
  if (lost.length && !confirm(question)) return "Nothing has changed.";
  for (const { name, code, passed } of work) {
    keep(name, code);
    if (passed) recordPass(name, code);
  }
  return `Restored ${work.length} file(s).`;
}

export function AllWork() {
  const [message, setMessage] = useState("");
  return (
    <>
      <div class="controls">
        <Button onClick={() => setMessage(saveAll())}>Save all my work</Button>
        <FileButton
          id="restore"
          accept=".json"
          onFile={(file) => restoreAll(file).then(setMessage)}
        >
          Restore
        </FileButton>
      </div>
      <p role="status">{message}</p>
    </>
  );
}

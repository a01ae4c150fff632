// "Your own CSV". It is drawn from one state, and each result is that of a command for that state.
import { useMemo, useState } from "preact/hooks";
import { asChoices, Button, Field, FileButton, Select, Tick } from "../controls";
import { download } from "../dom";
import { entry, facts } from "../facts";
import type { Loaded } from "../python/messages";
import { useAutomaticTask, useLastEnded, useStrictTask } from "../python/task";
import { Outcome, Running } from "../results";
import { ClassControls, ColumnTable, type Description } from "./columns";
import { withControls } from "./options";
import { ReadingControls } from "./reading";
import { FRESH, labellingRequest, loaded, NO_READING, requests, type State } from "./state";

type Step = { state: State; change: (changes: Partial<State>) => void };

const FAMILIES = Object.keys(facts.families);
const aboutData = (text: string) => withControls(text, "data");
const aboutNewRows = (text: string) => withControls(text, "new");

/** A button that reads a file whole, so that a later change on disk cannot slip in unseen. */
function Opener(props: { id: string; words: string; onOpen: (file?: Loaded) => void }) {
  const [error, setError] = useState("");
  async function open(file: File): Promise<void> {
    try {
      const limit = `${facts.mostBytes / 1e6} MB`;
      if (file.size > facts.mostBytes) throw new Error(`The limit is ${limit}. Take a sample.`);
      props.onOpen(loaded(file.name, new Uint8Array(await file.arrayBuffer())));
      setError("");
    } catch (error) {
      props.onOpen(undefined);
      setError(`${file.name} cannot be opened. ${(error as Error).message}`);
    }
  }
  return (
    <>
      <FileButton id={props.id} onFile={open}>
        {props.words}
      </FileButton>
      {error && <span class="error">{error}</span>}
    </>
  );
}

const sourceOf = (file?: Loaded) => file && { name: file.name, file, reading: NO_READING };

/** While the file is read again, what was said of it stays, greyed, so that nothing jumps about. */
function Describe({ state, change }: Step) {
  const columns = useAutomaticTask<string[]>("reading your file", requests(state).columns);
  const describe = useAutomaticTask("reading your file", requests(state).describe);
  const names = useLastEnded(columns)?.value ?? [];
  const said = useLastEnded(describe);
  const description = said?.news.find((it): it is Description => it.kind === "description");
  const isOutOfDate = !said || said !== describe.current;
  const { source } = state;
  if (!source) return null;
  return (
    <div id="data-described" aria-busy={isOutOfDate}>
      <div class="reading-status" role="status">
        {isOutOfDate && <b>Reading the file{said && " again"}.</b>}
        {describe.current && <Running result={describe.current} />}
        {describe.current?.state === "stopped" && (
          <Button onClick={describe.start}>Read it again</Button>
        )}
      </div>
      <Outcome result={said?.error ? said : undefined} words={aboutData} />
      <ReadingControls
        file="data"
        reading={source.reading}
        onChange={(reading) => change({ source: { ...source, reading } })}
      />
      <ClassControls {...{ state, change, names, description }} />
      <ColumnTable {...{ state, change, names, description }} />
      <Outcome result={said?.error ? undefined : said} words={aboutData} />
    </div>
  );
}

function Compare({ state, change }: Step) {
  const compare = useStrictTask("comparing models", requests(state).compare);
  const report = useStrictTask<string>("your report", requests(state).report);
  const { models } = state;
  async function saveReport(): Promise<void> {
    const html = report.current?.value ?? (await report.start());
    if (html) download("report.html", html);
  }
  const toggle = (name: string) => (isOn: boolean) =>
    change({ models: FAMILIES.filter((it) => (it === name ? isOn : models?.includes(it))) });
  return (
    <>
      <div class="controls">
        <Select
          id="data-models"
          label="Models"
          value={models ? "ticked" : ""}
          choices={[
            ["", "all that suit the data"],
            ["ticked", "those that I tick"],
          ]}
          onChange={(how) => change({ models: how ? ["logistic"] : undefined })}
        />
        <Tick
          id="data-all-rows"
          label="Never sample the rows for a slow model"
          value={state.allRows}
          onChange={(allRows) => change({ allRows })}
        />
      </div>
      <div class="controls">
        {models &&
          FAMILIES.filter((name) => name !== "baseline").map((name) => (
            <Tick label={name} value={models.includes(name)} onChange={toggle(name)} />
          ))}
      </div>
      <div class="controls">
        <Button id="data-compare" main disabled={!state.source} onClick={compare.start}>
          Compare
        </Button>
        <Button id="data-report" disabled={!state.source} onClick={saveReport}>
          Save a report
        </Button>
      </div>
      <div id="data-reported">
        <Outcome result={report.current && { ...report.current, news: [] }} words={aboutData} />
      </div>
      <div id="data-compared">
        <Outcome result={compare.current} words={aboutData} />
      </div>
    </>
  );
}

function ModelControls({ state, change }: Step) {
  const defaults = Object.entries(entry(facts.families, state.family));
  const given = Object.values(state.settings).filter(Boolean).length;
  return (
    <>
      <div class="controls">
        <Select
          id="data-model"
          label="Model"
          value={state.family}
          choices={asChoices(FAMILIES)}
          onChange={(family) => change({ family, settings: {}, openedModel: undefined })}
        />
        <Tick
          id="data-proba"
          label="Calibrate it, if it has no probabilities"
          value={state.calibrates}
          onChange={(calibrates) => change({ calibrates })}
        />
      </div>
      <details>
        <summary>Settings{given > 0 && ` (${given} set)`}</summary>
        <p class="note">Give several values, as in 2,4,8, to have the best of them chosen.</p>
        <div class="controls" id="data-settings">
          {defaults.map(([name, hint]) => (
            <Field
              label={name}
              hint={hint}
              value={state.settings[name] ?? ""}
              onChange={(value) => change({ settings: { ...state.settings, [name]: value } })}
            />
          ))}
        </div>
      </details>
    </>
  );
}

function Label({ state, change, trained }: Step & { trained?: Loaded }) {
  const { openedModel, newRows } = state;
  const opening = useAutomaticTask<string>(
    "opening your model",
    openedModel && { call: ["commands.model_classes", openedModel.name], files: [openedModel] },
  );
  const classes = opening.current?.value;
  const model = openedModel ? (classes ? openedModel : undefined) : trained;
  const label = useAutomaticTask<string>("labelling your rows", labellingRequest(state, model));
  const labels = label.current?.value;
  return (
    <>
      <div class="controls">
        <Opener
          id="data-saved-model"
          words="Open a saved model"
          onOpen={(openedModel) => change({ openedModel })}
        />
        <span id="data-model-in-use">
          {classes && `The model is ${openedModel?.name}, whose classes are ${classes}.`}
          {!openedModel && trained && `The model is the ${state.family} of step 3.`}
          {!openedModel && !trained && "Or train one in step 3."}
        </span>
      </div>
      <div id="data-opened">
        <Outcome result={opening.current} words={aboutData} />
      </div>
      <div class="controls">
        <Opener
          id="data-new"
          words="Open the new rows"
          onOpen={(file) => change({ newRows: sourceOf(file) })}
        />
        <b>{newRows?.name}</b>
        <Tick
          id="data-probabilities"
          label="Add each class's probability"
          value={state.addsProbabilities}
          onChange={(addsProbabilities) => change({ addsProbabilities })}
        />
      </div>
      {newRows && (
        <ReadingControls
          file="new"
          reading={newRows.reading}
          onChange={(reading) => change({ newRows: { ...newRows, reading } })}
        />
      )}
      <div id="data-labelled">
        <Outcome result={label.current} words={aboutNewRows} />
        {label.current?.state === "stopped" && <Button onClick={label.start}>Label them</Button>}
      </div>
      <div class="controls">
        <Button
          id="data-labels"
          main
          disabled={!labels}
          onClick={() => download("labels.csv", labels ?? "")}
        >
          Download the labels
        </Button>
      </div>
    </>
  );
}

export function OwnData() {
  const [state, setState] = useState(FRESH);
  const change = (changes: Partial<State>) => setState((old) => ({ ...old, ...changes }));
  const train = useStrictTask<string>("training your model", requests(state).train);
  const text = train.current?.value;
  const trained = useMemo(
    () => (text ? loaded("model.json", new TextEncoder().encode(text)) : undefined),
    [text],
  );
  function startTraining(): void {
    change({ openedModel: undefined });
    train.start();
  }
  const { source } = state;
  return (
    <>
      <p>Your file stays on this machine: the page may not send anything anywhere.</p>
      <h2>1. Open a file</h2>
      <div class="controls">
        <Opener
          id="data-file"
          words="Open a CSV file"
          onOpen={(file) => setState({ ...FRESH, source: sourceOf(file) })}
        />
        <b>{source?.file?.name}</b>
        <Select
          id="data-bundled"
          label="Or a bundled set"
          unlabelled
          value={source && !source.file ? source.name : ""}
          choices={[["", "or try a bundled set"], ...asChoices(facts.bundled)]}
          onChange={(name) =>
            setState({ ...FRESH, source: name ? { name, reading: NO_READING } : undefined })
          }
        />
      </div>
      <Describe key={source?.file?.id ?? source?.name} {...{ state, change }} />
      <h2>2. Compare models</h2>
      <Compare {...{ state, change }} />
      <h2>3. Train one</h2>
      <ModelControls {...{ state, change }} />
      <div class="controls">
        <Button id="data-train" main disabled={!source} onClick={startTraining}>
          Train
        </Button>
        <Button id="data-save" disabled={!text} onClick={() => download("model.json", text ?? "")}>
          Save the model
        </Button>
      </div>
      <div id="data-trained">
        <Outcome result={train.current} words={aboutData} notesFirst />
      </div>
      <h2>4. Label another file</h2>
      <Label {...{ state, change, trained }} />
    </>
  );
}

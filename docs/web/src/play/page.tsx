// Play: watch a chapter's model learn, and ask it why.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type Choice, Select, Tick } from "../controls";
import { entry, facts } from "../facts";
import { shown } from "../frame";
import { ResultTable, Waiting } from "../results";
import { kept } from "../storage";
import { useStore } from "../store";
import { type Explanation, type Frame, TITLE, useAnswers } from "./answers";
import { Board, Marker } from "./board";
import { Chart } from "./chart";
import { ModelControls, Slider } from "./controls";
import { type Cell, ROUGH, snapped } from "./grid";
import * as play from "./state";

const FRAME_TIME = 150; // milliseconds that each whole frame is shown for, while playing
const ADDRESS_DELAY = 350; // a browser limits how often the address may change

/** The state, kept in step with the address in both directions. */
function useAddress(): [play.State, (state: play.State) => void, boolean] {
  const address = useStore(shown);
  const isVisible = address.page.id === "play";
  const [state, setState] = useState(() => play.stateOf(address.query));
  useLayoutEffect(() => {
    if (address.page.id === "play" && address.query) setState(play.stateOf(address.query));
  }, [address]);
  useEffect(() => {
    const write = () => history.replaceState(history.state, "", `#play?${play.queryOf(state)}`);
    const timer = setTimeout(() => location.hash.startsWith("#play") && write(), ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [state, address]);
  return [state, setState, isVisible];
}

/** The cells to draw. Until a frame has any, the last picture of the same model and data stays. */
function usePicture(subject: string, frame: Frame, onTheWay?: Frame): Cell[] {
  const last = useRef<{ subject: string; cells: Cell[] }>({ subject, cells: [] });
  const newest = [frame, onTheWay].find((it) => it && it.cells.length >= ROUGH);
  if (frame.error || last.current.subject !== subject) last.current = { subject, cells: [] };
  if (newest && !frame.error) last.current = { subject, cells: newest.cells };
  return last.current.cells;
}

function Advice({ state }: { state: play.State }) {
  const { data, advice } = play.lessonOf(state);
  const chapter = <a href={`#${state.chapter}`}>Read the chapter.</a>;
  return (
    <p id="play-advice">
      {state.isMine && !play.usesMine(state) && (
        <b>This is the book's code. Pass the exercise to see your own here. </b>
      )}
      {data === state.data ? (
        advice
      ) : (
        <a href={`#play?data=${data}&model=${state.isMine ? "my_" : ""}${state.chapter}`}>
          See this model's lesson, on “{entry(facts.data, data).title}”.
        </a>
      )}{" "}
      {chapter}
    </p>
  );
}

function Why({ state, explanation }: { state: play.State; explanation?: Explanation }) {
  const { classes, features } = play.dataOf(state);
  if (!state.spot) return null;
  const [across, up] = snapped(state.spot);
  return (
    <div id="play-why">
      <p role="status">
        At {features[0]} = {across} and {features[1]} = {up}, the prediction is{" "}
        <b id="play-label">{explanation ? classes[explanation.label] : "…"}</b>.{" "}
        {explanation?.drawn}
      </p>
      {explanation?.tables.map((table) => (
        <ResultTable table={table} />
      ))}
    </div>
  );
}

export function Play() {
  useStore(kept);
  const [state, setState, isVisible] = useAddress();
  const [isPlaying, setPlaying] = useState(false);
  const [showsTest, setShowsTest] = useState(false);
  const [tool, setTool] = useState({ data: "", label: "" }); // the class that a click places
  const [lesson, data, stop] = [play.lessonOf(state), play.dataOf(state), play.stopOf(state)];
  const [slider] = lesson.settings;
  const stops = slider?.values.length ?? 1;
  const spot = state.spot && snapped(state.spot);
  const setup = play.setupOf(state);
  const answers = useAnswers({ setup, stops, stop, spot, isPlaying }, isVisible);
  const frame = answers.at(stop);
  const onTheWay = frame.isTrained ? undefined : answers.reached;
  const cells = usePicture(`${state.data} ${state.chapter}`, frame, answers.frames[onTheWay ?? -1]);
  const explanation = frame.explanations.get(String(spot));
  const placing = tool.data === state.data ? tool.label : data.training.length ? "" : "0";

  const isShown = frame.figures !== undefined && cells === frame.cells;
  const mustPause = !isVisible || stop === stops - 1 || frame.error !== undefined;
  useEffect(() => {
    if (mustPause && isPlaying) setPlaying(false);
    if (mustPause || !isPlaying || !isShown) return;
    const timer = setTimeout(() => setState(play.atStop(state, stop + 1)), FRAME_TIME);
    return () => clearTimeout(timer);
  }, [isPlaying, isShown, mustPause, state, stop, setState]);

  function pick(picked: play.Spot): void {
    if (!placing) setState({ ...state, spot: picked });
    else if (state.placed.length < play.MOST_PLACED) {
      setState({ ...state, placed: [...state.placed, [...picked, Number(placing)]] });
    }
  }

  const charted = { slider, frames: answers.frames, stop, height: lesson.loss ? 145 : 280 };
  const tools = data.classes.map((name, c): Choice => [String(c), `places a point of ${name}`]);
  return (
    <>
      <div class="controls">
        <ModelControls {...{ state, setState }} />
        <Slider {...{ state, setState, isPlaying, setPlaying }} />
      </div>
      <Advice state={state} />
      <div class="playground">
        <div>
          <Board
            {...{ data, cells, showsTest, spot, explanation }}
            placed={state.placed}
            isOutOfDate={cells !== frame.cells && !frame.error}
            onPick={pick}
          />
          <p class="legend">
            {data.classes.map((name, c) => (
              <span>
                <Marker label={c} /> {name}
              </span>
            ))}
            {typeof cells[0]?.[1] === "number" && <span>Stronger colour: higher probability</span>}
          </p>
        </div>
        <div class="curves">
          <p id="play-remark" class={frame.error ? "error" : "note"} role="status">
            {frame.error}
            {!frame.error && onTheWay !== undefined && `Training: at ${slider?.values[onTheWay]}.`}
            {!frame.error && !frame.figures && <Waiting isMine={({ title }) => title === TITLE} />}
          </p>
          {lesson.loss && <Chart title={lesson.loss} figure="loss" {...charted} />}
          <Chart title="Accuracy" figure="accuracy" {...charted} />
          <p class="note" id="play-rows">
            {data.training.length + state.placed.length} training rows, {data.test.length} test rows
          </p>
          {data.test.length > 0 && (
            <Tick label="Show the test rows" value={showsTest} onChange={setShowsTest} />
          )}
        </div>
        <div class="clicks">
          <div class="controls">
            <Select
              id="play-click"
              label="A click on the picture"
              value={placing}
              choices={[["", "explains that spot"], ...tools]}
              onChange={(label) => setTool({ data: state.data, label })}
            />
            {state.placed.length > 0 && (
              <>
                <button
                  id="play-undo"
                  type="button"
                  onClick={() => setState({ ...state, placed: state.placed.slice(0, -1) })}
                >
                  Undo
                </button>
                <Button id="play-clear" onClick={() => setState({ ...state, placed: [] })}>
                  Clear my points
                </Button>
              </>
            )}
          </div>
          {state.placed.length >= play.MOST_PLACED && (
            <p class="error">That is the limit of {play.MOST_PLACED} points.</p>
          )}
          {!spot && (
            <p class="note">
              Click the picture to see why the model gives a spot its class, or to place training
              points of your own. By keyboard, use the arrows and Enter on the picture.
            </p>
          )}
          {!frame.error && <Why state={state} explanation={explanation} />}
        </div>
      </div>
    </>
  );
}

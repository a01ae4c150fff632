// The controls of Play: the data, the model, its settings, and the slider.
import { hasPassed } from "../book/work";
import { asChoices, Button, type Choice, Select } from "../controls";
import { entry, facts } from "../facts";
import { atStop, lessonOf, type State, stateOf, stopOf, usesMine } from "./state";

type Props = { state: State; setState: (state: State) => void };

function modelChoices(): Choice[] {
  return Object.keys(facts.lessons).flatMap((chapter): Choice[] => {
    const { title } = entry(facts.chapters, chapter);
    const mine: Choice[] = hasPassed(chapter) ? [[`my_${chapter}`, `${title}: your code`]] : [];
    return [[chapter, title], ...mine];
  });
}

export function ModelControls({ state, setState }: Props) {
  function chooseModel(model: string): void {
    const { chapter, isMine, values } = stateOf(`model=${model}`);
    // To compare the student's code with the book's, the settings must stay.
    setState({
      ...state,
      chapter,
      isMine,
      values: chapter === state.chapter ? state.values : values,
    });
  }
  return (
    <>
      <Select
        id="play-data"
        label="Data"
        value={state.data}
        choices={Object.entries(facts.data).map(([name, { title }]) => [name, title])}
        onChange={(data) => setState({ ...state, data, placed: [], spot: undefined })}
      />
      <Select
        id="play-model"
        label="Model"
        value={usesMine(state) ? `my_${state.chapter}` : state.chapter}
        choices={modelChoices()}
        onChange={chooseModel}
      />
      {lessonOf(state)
        .settings.slice(1)
        .map(({ name, words, values }) => (
          <Select
            key={name}
            id={`play-${name}`}
            label={words}
            value={String(state.values[name])}
            choices={asChoices(values.map(String))}
            onChange={(text) => {
              const value = values.find((it) => String(it) === text) ?? text;
              setState({ ...state, values: { ...state.values, [name]: value } });
            }}
          />
        ))}
    </>
  );
}

type SliderProps = Props & { isPlaying: boolean; setPlaying: (isPlaying: boolean) => void };

export function Slider({ state, setState, isPlaying, setPlaying }: SliderProps) {
  const [slider] = lessonOf(state).settings;
  if (!slider) return null;
  const [stop, last] = [stopOf(state), slider.values.length - 1];
  function moveTo(stop: number): void {
    setPlaying(false);
    setState(atStop(state, stop));
  }
  function playOrPause(): void {
    if (!isPlaying && stop === last) moveTo(0);
    setPlaying(!isPlaying);
  }
  return (
    <div class="slider">
      <label>
        <span>
          {slider.words}: <b id="play-value">{slider.values[stop]}</b>
        </span>
        <input
          id="play-slider"
          type="range"
          max={last}
          value={stop}
          aria-label={slider.words}
          aria-valuetext={String(slider.values[stop])}
          onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
        />
      </label>
      <Button id="play-play" main onClick={playOrPause}>
        {isPlaying ? "Pause" : "Play"}
      </Button>
      <button id="play-step" type="button" onClick={() => moveTo(stop === last ? 0 : stop + 1)}>
        {stop === last ? "Restart" : "Step"}
      </button>
    </div>
  );
}

// All that Play is drawn from. The address holds it, so that it can be shared.
import { codeOf, hasPassed } from "../book/work";
import { entry, facts, type Point, type Value } from "../facts";

export const MOST_PLACED = 150; // points
export type Spot = [across: number, up: number];

export type State = {
  data: string;
  chapter: string;
  isMine: boolean; // whether the student's own code is asked for
  values: Record<string, Value>; // of the lesson's settings, by name
  placed: Point[];
  spot?: Spot; // the place whose class is explained
};

export const lessonOf = (state: State) => entry(facts.lessons, state.chapter);
export const dataOf = (state: State) => entry(facts.data, state.data);
export const usesMine = (state: State) => state.isMine && hasPassed(state.chapter);

/** Where the slider stands. A lesson with no slider has the one stop 0. */
export function stopOf(state: State): number {
  const [slider] = lessonOf(state).settings;
  return slider ? slider.values.indexOf(state.values[slider.name] ?? "") : 0;
}

export function atStop(state: State, stop: number): State {
  const [slider] = lessonOf(state).settings;
  const value = slider?.values[stop];
  if (!slider || value === undefined) return state;
  return { ...state, values: { ...state.values, [slider.name]: value } };
}

/** The arguments of `Board` in playground.py, as JSON. */
export function setupOf(state: State): string {
  const { data, placed, chapter, values } = state;
  const fixed = lessonOf(state).settings.slice(1);
  const settings = Object.fromEntries(fixed.map(({ name }) => [name, values[name]]));
  const source = usesMine(state) ? codeOf(chapter) : null;
  return JSON.stringify({ data, placed, chapter, settings, source });
}

export function queryOf({ data, chapter, isMine, values, placed, spot }: State): string {
  const parts = { data, model: isMine ? `my_${chapter}` : chapter, ...values };
  const points = placed.length ? [`points=${placed.join(";")}`] : [];
  const settings = Object.entries(parts).map((part) => part.join("="));
  return [...settings, ...points, ...(spot ? [`spot=${spot}`] : [])].join("&");
}

function numbersIn(text: string, count: number): number[] | undefined {
  const numbers = text.split(",").map(Number.parseFloat);
  const isInPicture = numbers.slice(0, 2).every((value) => Math.abs(value) <= facts.edge);
  return numbers.length === count && isInPicture ? numbers : undefined;
}

/** The state that an address holds. What is missing from it, or makes no sense, is the default. */
export function stateOf(query: string): State {
  const parts = new URLSearchParams(query);
  const given = (name: string) => parts.get(name) ?? "";
  const model = given("model").replace(/^my_/, "");
  const chapter = Object.hasOwn(facts.lessons, model) ? model : "neighbours";
  const lesson = entry(facts.lessons, chapter);
  const data = Object.hasOwn(facts.data, given("data")) ? given("data") : lesson.data;
  const values = lesson.settings.map((setting) => [
    setting.name,
    setting.values.find((value) => String(value) === given(setting.name)) ?? setting.default,
  ]);
  const isPoint = (numbers?: number[]): numbers is Point =>
    entry(facts.data, data).classes[numbers?.[2] ?? -1] !== undefined;
  const points = given("points").split(";").slice(0, MOST_PLACED);
  return {
    data,
    chapter,
    isMine: given("model").startsWith("my_"),
    values: Object.fromEntries(values),
    placed: points.map((text) => numbersIn(text, 3)).filter(isPoint),
    spot: numbersIn(given("spot"), 2) as Spot | undefined,
  };
}

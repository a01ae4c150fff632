// What the build tells the script. facts.py writes it.
import { find } from "./dom";

export type Value = number | string;
export type Point = [across: number, up: number, label: number];
export type Setting = { name: string; words: string; values: Value[]; default: Value };
export type Lesson = { data: string; advice: string; loss: string | null; settings: Setting[] };
export type DataSet = {
  title: string;
  classes: string[];
  features: [string, string];
  training: Point[];
  test: Point[];
};

export const facts: {
  chapters: Record<string, { title: string; blank: string; functions: string[] }>;
  examples: Record<string, string>;
  lessons: Record<string, Lesson>;
  data: Record<string, DataSet>;
  edge: number;
  colours: string[];
  families: Record<string, Record<string, string>>;
  bundled: string[];
  mostBytes: number;
} = JSON.parse(find("#facts").textContent ?? "");

/** An entry of one of those tables, which must be there. */
export function entry<T>(table: Record<string, T>, name: string): T {
  if (!Object.hasOwn(table, name)) throw new Error(`The page lacks ${name}.`);
  return table[name] as T;
}

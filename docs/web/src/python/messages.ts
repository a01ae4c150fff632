// What passes between the page and the worker.

/** The contents that a file had when it was chosen. No two choices have the same `id`. */
export type Loaded = { id: number; name: string; bytes: Uint8Array<ArrayBuffer> };

/** A function of the bridge with its arguments, and the files that it is to find. */
export type Request = { call: [name: string, ...unknown[]]; files?: Loaded[] };

export type Table = {
  title: string;
  header: string[];
  rows: string[][];
  numeric: boolean[];
  footer: string;
};

export type Column = {
  name: string;
  kind: string;
  missing: number;
  values: string;
  leftOut: string;
};

export type News =
  | { kind: "progress"; text: string; share: number }
  | { kind: "output" | "note"; text: string }
  | { kind: "table"; table: Table }
  | { kind: "picture"; svg: string }
  | { kind: "mark"; name: string; verdict: string; reasons: string[] }
  | { kind: "description"; target: string; columns: Column[]; classes: [string, number][] };

export type Reply =
  | News
  | { kind: "ready" }
  | { kind: "answer"; value?: unknown; error?: string }
  | { kind: "broken"; error: string };

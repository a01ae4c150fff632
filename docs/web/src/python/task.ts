// A job as a page sees it. Its result remembers the request that it answers, so a page can never
// show it as the answer to another.
import { useEffect, useRef, useState } from "preact/hooks";
import type { News, Request } from "./messages";
import { enqueue, type Job, Stopped, stop } from "./queue";

const TYPING_PAUSE = 250; // milliseconds

export type Result<T> = {
  key: string;
  job: Job;
  state: "running" | "done" | "failed" | "stopped";
  news: News[];
  progress?: { text: string; share: number };
  value?: T;
  error?: string;
};

export type Task<T> = {
  /** The result for the request as it now is, if there is one. */
  current?: Result<T>;
  /** The newest result, which may be out of date. */
  latest?: Result<T>;
  /** Gives the value, or nothing if the job fails, is stopped, or is running already. */
  start: () => Promise<T | undefined>;
  clear: () => void;
};

function keyOf(request: Request | undefined): string {
  return request ? JSON.stringify([request.call, request.files?.map(({ id }) => id)]) : "";
}

function withNews<T>(result: Result<T>, news: News): Result<T> {
  if (news.kind === "progress") return { ...result, progress: news };
  const last = result.news.at(-1);
  return news.kind === "output" && last?.kind === "output"
    ? { ...result, news: [...result.news.slice(0, -1), { ...news, text: last.text + news.text }] }
    : { ...result, news: [...result.news, news] };
}

export function useTask<T>(title: string, request: Request | undefined): Task<T> {
  const latest = useRef<Result<T> | undefined>(undefined);
  const [, redraw] = useState({});
  const key = keyOf(request);

  function show(result: Result<T> | undefined): void {
    latest.current = result;
    redraw({});
  }

  function clear(): void {
    if (latest.current?.state === "running") stop(latest.current.job);
    show(undefined);
  }

  async function start(): Promise<T | undefined> {
    if (!request || (latest.current?.key === key && latest.current.state === "running")) return;
    clear();
    const update = (change: (result: Result<T>) => Result<T>) => {
      if (latest.current?.job === job) show(change(latest.current));
    };
    const { job, answer } = enqueue<T>(title, request, (news) => update((r) => withNews(r, news)));
    show({ key, job, state: "running", news: [] });
    try {
      const value = await answer;
      update((result) => ({ ...result, state: "done", value }));
      return value;
    } catch (error) {
      const state = error instanceof Stopped ? "stopped" : "failed";
      update((result) => ({ ...result, state, error: (error as Error).message }));
    }
  }

  const current = latest.current?.key === key ? latest.current : undefined;
  return { current, latest: latest.current, start, clear };
}

/** A task that is given up as soon as its request changes. */
export function useStrictTask<T>(title: string, request: Request | undefined): Task<T> {
  const task = useTask<T>(title, request);
  const isUnwanted = task.latest?.state === "running" && !task.current;
  useEffect(() => {
    if (isUnwanted) task.clear();
  });
  return task;
}

/** A task that starts by itself, once its request has stayed the same for a moment. */
export function useAutomaticTask<T>(title: string, request: Request | undefined): Task<T> {
  const task = useStrictTask<T>(title, request);
  const missing = task.current ? "" : keyOf(request);
  useEffect(() => task.clear, []);
  useEffect(() => {
    const timer = missing ? setTimeout(task.start, TYPING_PAUSE) : undefined;
    return () => clearTimeout(timer);
  }, [missing]);
  return task;
}

/** The newest result of a task that has come to an end. It may be out of date. */
export function useLastEnded<T>(task: Task<T>): Result<T> | undefined {
  const ended = useRef<Result<T> | undefined>(undefined);
  if (task.latest && task.latest.state !== "running") ended.current = task.latest;
  return ended.current;
}

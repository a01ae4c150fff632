// The page's side of the worker. Python does one job at a time, and the others wait.
import { find } from "../dom";
import { Store } from "../store";
import type { News, Reply, Request } from "./messages";

const GRACE = 1000; // milliseconds that a stopped job has to end, before Python is started afresh
const NOTICEABLE = 500; // after so many, the page says that Python is busy

export class Stopped extends Error {}

export type Job = {
  title: string;
  request: Request;
  listen: (news: News) => void;
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
};

/** `busyWith` is the job that others would have to wait for. */
export const status = new Store<{ state: "starting" | "ready" | "failed"; busyWith?: Job }>({
  state: "starting",
});

const waiting: Job[] = [];
let running: Job | undefined;
let worker: Worker | undefined;

function sendNext(): void {
  if (running || status.value.state !== "ready") return;
  if (status.value.busyWith) status.set({ state: "ready" });
  const job = waiting.shift();
  if (!job) return;
  running = job;
  worker?.postMessage(job.request);
  setTimeout(() => running === job && status.set({ state: "ready", busyWith: job }), NOTICEABLE);
}

function fail(error: string): void {
  if (status.value.state === "ready") {
    const cause = /call stack|recursion/i.test(error)
      ? "Some function calls itself without end, or too deeply for a browser."
      : error;
    running?.reject(new Error(`Python failed, and starts afresh. ${cause}`));
    start();
    return;
  }
  status.set({ state: "failed" });
  const advice = "It needs Chrome 112, Firefox 114, Safari 16.4, or later.";
  for (const job of waiting.splice(0)) {
    job.reject(new Error(`Python cannot start in this browser. ${advice} ${error}`));
  }
}

function receive(reply: Reply): void {
  if (reply.kind === "broken") {
    fail(reply.error);
  } else if (reply.kind === "ready") {
    status.set({ state: "ready" });
  } else if (reply.kind === "answer") {
    if (reply.error === undefined) running?.resolve(reply.value);
    else running?.reject(new Error(reply.error));
    running = undefined;
  } else {
    running?.listen(reply);
  }
  sendNext();
}

export function start(): void {
  worker?.terminate();
  const source: string = JSON.parse(find("#worker").textContent ?? "");
  const next = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  next.onmessage = ({ data }) => next === worker && receive(data);
  next.onerror = ({ message }) => next === worker && fail(message ?? "");
  next.postMessage(find("#files").textContent);
  worker = next;
  running = undefined;
  status.set({ state: "starting" });
}

/** The only way to end a job that Python has begun is to start Python afresh. */
export function stop(job: Job): void {
  job.listen = () => {};
  job.reject(new Stopped("Stopped."));
  if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  if (running === job) setTimeout(() => running === job && start(), GRACE);
}

/** Put a job at the end of the queue. Its title is for those who wait: "busy with <title>". */
export function enqueue<T>(title: string, request: Request, listen: Job["listen"] = () => {}) {
  const job: Job = { title, request, listen, resolve: () => {}, reject: () => {} };
  const answer = new Promise<T>((resolve, reject) => Object.assign(job, { resolve, reject }));
  waiting.push(job);
  if (status.value.state === "failed") start();
  sendNext();
  return { job, answer };
}

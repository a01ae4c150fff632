// What Python has said so far of one setup, and the loop that asks for what is most needed next.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Table } from "../python/messages";
import { enqueue } from "../python/queue";
import { ALL, CENTRES, type Cell, FAIR, FINE, ROUGH } from "./grid";
import type { Spot } from "./state";

export const TITLE = "Play";
const MOST_CELLS_A_JOB = 4000;

export type Figure = { accuracy: number; loss: number | null };
export type Figures = { training: Figure; test: Figure | null };
export type Shape = [kind: "ring" | "line" | "box", ...number[]];
export type Explanation = { label: number; drawn: string; shapes: Shape[]; tables: Table[] };

/** What is known of the model at one stop of the slider. */
export class Frame {
  isTrained = false;
  cells: Cell[] = [];
  figures?: Figures;
  explanations = new Map<string, Explanation>(); // by spot
  error?: string;
}

export class Answers {
  frames: Frame[];
  /** While a slow model trains towards the slider's stop, the stop that it has reached. */
  reached?: number;

  constructor(
    private setup: string,
    stops: number,
  ) {
    this.frames = Array.from({ length: stops }, () => new Frame());
  }

  at(stop: number): Frame {
    return this.frames[stop] as Frame;
  }

  private ask<T>(job: string, stop: number, ...others: unknown[]): Promise<T> {
    return enqueue<T>(TITLE, { call: [`playground.${job}`, this.setup, stop, ...others] }).answer;
  }

  private async paint(stop: number): Promise<void> {
    const { cells } = this.at(stop);
    const centres = CENTRES.slice(cells.length, cells.length + MOST_CELLS_A_JOB);
    cells.push(...(await this.ask<Cell[]>("paint", stop, centres)));
  }

  /** Get one more piece for this stop, the most urgent that it lacks. */
  private async advance(stop: number, spot: Spot | undefined, cells: number): Promise<boolean> {
    const frame = this.at(stop);
    if (frame.error) return false;
    try {
      if (!frame.isTrained) {
        const reached = await this.ask<number>("train", stop);
        frame.isTrained = reached === stop;
        if (reached < stop && cells && this.at(reached).cells.length < ROUGH)
          await this.paint(reached);
        if (cells) this.reached = reached < stop ? reached : undefined;
      } else if (frame.cells.length < Math.min(cells, ROUGH)) {
        await this.paint(stop);
      } else if (spot && !frame.explanations.has(String(spot))) {
        frame.explanations.set(String(spot), await this.ask("explain", stop, spot));
      } else if (!frame.figures) {
        frame.figures = await this.ask("measure", stop);
      } else if (frame.cells.length < cells) {
        await this.paint(stop);
      } else {
        return false;
      }
    } catch (error) {
      frame.error = (error as Error).message;
    }
    return true;
  }

  /** Do the next job, if there is one: for this stop's picture, the curves, and then fine detail.
   * While the slider plays, the curves grow with it.
   */
  async next(stop: number, spot: Spot | undefined, isPlaying: boolean): Promise<boolean> {
    if (await this.advance(stop, spot, isPlaying ? ALL : FAIR)) return true;
    if (isPlaying) return false;
    if (await this.advance(stop, spot, FINE)) return true;
    const unmeasured = this.frames.findIndex(({ figures, error }) => !figures && !error);
    return unmeasured >= 0 ? this.advance(unmeasured, undefined, 0) : this.advance(stop, spot, ALL);
  }
}

type Wanted = { setup: string; stops: number; stop: number; spot?: Spot; isPlaying: boolean };

/** The answers for a setup. While Play is visible they grow, and each step draws it again. */
export function useAnswers(wanted: Wanted, isVisible: boolean): Answers {
  const answers = useMemo(
    () => new Answers(wanted.setup, wanted.stops),
    [wanted.setup, wanted.stops],
  );
  const isBusy = useRef(false);
  const latest = useRef({ answers, wanted, isVisible });
  latest.current = { answers, wanted, isVisible };
  const [, redraw] = useState({});

  async function work(): Promise<void> {
    isBusy.current = true;
    while (latest.current.isVisible) {
      const { answers, wanted } = latest.current;
      if (!(await answers.next(wanted.stop, wanted.spot, wanted.isPlaying))) break;
      redraw({});
    }
    isBusy.current = false;
  }

  useEffect(() => {
    if (!isBusy.current) work();
  });
  return answers;
}

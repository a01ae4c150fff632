// The picture is a grid of cells, each coloured by the model's answer at its centre. They are asked
// for from coarse to fine, so that the first few hundred already make a whole picture.
import { facts } from "../facts";
import type { Spot } from "./state";

export const SIDE = 121; // cells
export const CELL = (2 * facts.edge) / (SIDE - 1);
const STRIDES = [8, 4, 2, 1];

export type Cell = [label: number, probability: number | null];

const coordinate = (index: number) => Number((index * CELL - facts.edge).toFixed(2));
const nearestIndex = (value: number) =>
  Math.max(0, Math.min(SIDE - 1, Math.round((value + facts.edge) / CELL)));

/** The centre of the cell that holds a place. So a click is explained by its own cell's answer. */
export function snapped([across, up]: Spot): Spot {
  return [coordinate(nearestIndex(across)), coordinate(nearestIndex(up))];
}

/** The centres in the order in which they are asked for, and each cell's turn in that order. */
export const CENTRES: Spot[] = [];
const turns = new Int32Array(SIDE * SIDE).fill(-1);
/** How many cells make a whole picture at each stride. */
export const [ROUGH, FAIR, FINE, ALL] = STRIDES.map((stride) => {
  for (let row = 0; row < SIDE; row += stride) {
    for (let column = 0; column < SIDE; column += stride) {
      if (turns[row * SIDE + column] !== -1) continue;
      turns[row * SIDE + column] = CENTRES.length;
      CENTRES.push([coordinate(column), -coordinate(row)]);
    }
  }
  return CENTRES.length;
}) as [number, number, number, number];

/** A cell's own answer, or else that of the nearest cell of a coarser grid. */
function answerAt(cells: Cell[], row: number, column: number): Cell | undefined {
  for (let stride = 1; stride <= 8; stride *= 2) {
    const [r, c] = [Math.round(row / stride) * stride, Math.round(column / stride) * stride];
    const cell = cells[turns[r * SIDE + c] ?? -1];
    if (cell) return cell;
  }
}

const RGB = facts.colours.map((hex) =>
  [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16)),
);

/** The surer the model is of a cell's class, the stronger is that class's colour. */
export function imageOf(cells: Cell[], classes: number): ImageData {
  const image = new ImageData(SIDE, SIDE);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const cell = answerAt(cells, Math.floor(i / SIDE), i % SIDE);
    if (!cell) continue;
    const [label, probability] = cell;
    const sureness = probability === null ? 0.6 : (probability * classes - 1) / (classes - 1);
    image.data.set([...(RGB[label] ?? []), 255 * (0.08 + 0.36 * sureness)], 4 * i);
  }
  return image;
}

// The picture: the regions, the points, and the reason for the spot that was clicked.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type DataSet, facts, type Point } from "../facts";
import type { Explanation, Shape } from "./answers";
import { CELL, type Cell, imageOf, SIDE, snapped } from "./grid";
import type { Spot } from "./state";

const SIZE = 484; // of the drawing, in its own units
const HALF = facts.edge + CELL / 2;
const px = (across: number) => ((across + HALF) / (2 * HALF)) * SIZE;
const py = (up: number) => px(-up);
// As SVG paths from a marker's centre: a circle, a square and a triangle.
const MARKERS = ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-4.5l4.5 8h-9z"];
const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function Marker({ label }: { label: number }) {
  return (
    <svg class="marker" viewBox="-6 -6 12 12" aria-hidden="true">
      <path d={`M0 0${MARKERS[label]}`} fill={facts.colours[label]} />
    </svg>
  );
}

function Points({ points, kind }: { points: Point[]; kind: string }) {
  const path = (label: number) =>
    points
      .filter((point) => point[2] === label)
      .map(([across, up]) => `M${px(across).toFixed(1)} ${py(up).toFixed(1)}${MARKERS[label]}`);
  return (
    <g class={kind}>
      {MARKERS.map((_, label) => (
        <path d={path(label).join("")} style={{ color: facts.colours[label] }} />
      ))}
    </g>
  );
}

function Drawn({ shape: [kind, a = 0, b = 0, c = 0, d = 0] }: { shape: Shape }) {
  if (kind === "ring") return <circle cx={px(a)} cy={py(b)} r={7.5} />;
  if (kind === "line") return <line x1={px(a)} y1={py(b)} x2={px(c)} y2={py(d)} />;
  return <rect x={px(a)} y={py(d)} width={px(c) - px(a)} height={py(b) - py(d)} />;
}

/** The spot, in the colour of its class and with that class's name, towards the middle. */
function SpotMark({
  spot: [across, up],
  label,
  name,
}: {
  spot: Spot;
  label?: number;
  name?: string;
}) {
  const [x, y] = [px(across), py(up)];
  return (
    <g class="spot">
      <path
        d={`M${x} ${y - 9}l9 9l-9 9l-9-9z`}
        fill={label === undefined ? "none" : facts.colours[label]}
      />
      <text
        x={across > 0 ? x - 13 : x + 13}
        y={up > 0 ? y + 22 : y - 12}
        text-anchor={across > 0 ? "end" : "start"}
      >
        {name}
      </text>
    </g>
  );
}

type Props = {
  data: DataSet;
  placed: Point[];
  cells: Cell[];
  isOutOfDate: boolean;
  showsTest: boolean;
  spot?: Spot;
  explanation?: Explanation;
  onPick: (spot: Spot) => void;
};

export function Board(props: Props) {
  const { data, placed, cells, spot, explanation } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [cursor, setCursor] = useState<Spot>([0, 0]); // for the keyboard
  const classes = new Set([...data.training, ...placed].map((point) => point[2])).size;

  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(imageOf(cells, classes), 0, 0);
  }, [cells, cells.length, classes]);

  function click({ clientX, clientY }: MouseEvent): void {
    const box = canvas.current?.getBoundingClientRect();
    if (!box) return;
    const [x, y] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    const picked = snapped([(2 * x - 1) * HALF, (1 - 2 * y) * HALF]);
    setCursor(picked);
    props.onPick(picked);
  }

  function press(event: KeyboardEvent): void {
    const [right, up] = ARROWS[event.key] ?? [0, 0];
    const stride = event.shiftKey ? CELL : 5 * CELL;
    if (right || up) setCursor(snapped([cursor[0] + right * stride, cursor[1] + up * stride]));
    else if (event.key === "Enter" || event.key === " ") props.onPick(cursor);
    else return;
    event.preventDefault();
  }

  return (
    <div
      id="play-board"
      role="application"
      aria-label={`The points, over the model's regions. Arrow keys move, and Enter clicks. At ${cursor}`}
      aria-busy={props.isOutOfDate}
      data-cells={props.isOutOfDate ? 0 : cells.length}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      onClick={click}
      onKeyDown={press}
    >
      <canvas ref={canvas} width={SIDE} height={SIDE} />
      <svg viewBox={`0 0 ${SIZE} ${SIZE}`} aria-hidden="true">
        <g class="ticks">
          {[-2, -1, 0, 1, 2].map((value) => (
            <>
              <text x={px(value)} y={SIZE - 5} text-anchor="middle">
                {value}
              </text>
              <text x={4} y={py(value) + 4}>
                {value}
              </text>
            </>
          ))}
          <text x={SIZE - 5} y={SIZE - 22} text-anchor="end">
            {data.features[0]} →
          </text>
          <text x={4} y={16}>
            ↑ {data.features[1]}
          </text>
        </g>
        {props.showsTest && <Points points={data.test} kind="test" />}
        <g class="reason">
          {explanation?.shapes.map((shape) => (
            <Drawn shape={shape} />
          ))}
        </g>
        <Points points={data.training} kind="training" />
        <Points points={placed} kind="placed" />
        {spot && (
          <SpotMark
            spot={spot}
            label={explanation?.label}
            name={data.classes[explanation?.label ?? -1]}
          />
        )}
        <path class="cursor" d={`M${px(cursor[0])} ${py(cursor[1])}m-12 0h24m-12-12v24`} />
      </svg>
    </div>
  );
}

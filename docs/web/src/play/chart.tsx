// One figure for the training and the test set, across the whole slider.
import type { Setting } from "../facts";
import type { Figure, Frame } from "./answers";

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [320, 40, 14, 8, 34];
const SETS = ["training", "test"] as const;

type Props = {
  title: string;
  figure: keyof Figure;
  slider?: Setting;
  frames: Frame[];
  stop: number;
  height: number;
};

const rounded = (value: number) => (value < 1000 ? value.toFixed(3) : value.toExponential(1));

/** The ends of the vertical axis: tenths for an accuracy, and from 0 for a loss. */
function rangeOf(figure: keyof Figure, values: number[]): [number, number] {
  if (figure === "accuracy") return [Math.floor(10 * Math.min(0.8, ...values)) / 10, 1];
  const highest = Math.max(0.01, ...values);
  const unit = 10 ** Math.floor(Math.log10(highest)) / 5;
  return [0, Math.ceil(highest / unit) * unit];
}

export function Chart({ title, figure, slider, frames, stop, height }: Props) {
  const series = SETS.map((set) => frames.map(({ figures }) => figures?.[set]?.[figure] ?? null));
  const [low, high] = rangeOf(
    figure,
    series.flat().filter((value) => value !== null),
  );
  const x = (i: number) => LEFT + ((WIDTH - LEFT - RIGHT) * i) / (frames.length - 1);
  const y = (value: number) => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);
  // A stop that is not measured yet leaves a gap, and not a line that was never seen.
  const path = (values: (number | null)[]) =>
    values.map((value, i) => {
      const pen = (values[i - 1] ?? null) === null ? "M" : "L";
      return value === null ? "" : `${pen}${x(i).toFixed(1)} ${y(value).toFixed(1)}`;
    });
  const ticks = new Set([0, 1, 2, 3, 4].map((i) => Math.round((i * (frames.length - 1)) / 4)));
  return (
    <figure class="chart" id={`play-${figure}`}>
      <figcaption>
        <b>{title}</b>
        {SETS.map((set, i) => {
          const value = series[i]?.[stop] ?? null;
          return (
            <span class={set}>
              {set} <output>{value === null ? "–" : rounded(value)}</output>
            </span>
          );
        })}
      </figcaption>
      {slider && (
        <svg
          viewBox={`0 0 ${WIDTH} ${height}`}
          role="img"
          aria-label={`${title} by ${slider.words}`}
        >
          {[low, (low + high) / 2, high].map((value) => (
            <>
              <line class="grid" x1={LEFT} x2={WIDTH - RIGHT} y1={y(value)} y2={y(value)} />
              <text x={LEFT - 5} y={y(value) + 4} text-anchor="end">
                {value < 1e4 ? Number(value.toPrecision(3)) : value.toExponential(0)}
              </text>
            </>
          ))}
          {[...ticks].map((i) => (
            <text x={x(i)} y={height - BOTTOM + 15} text-anchor="middle">
              {slider.values[i]}
            </text>
          ))}
          <text x={(LEFT + WIDTH - RIGHT) / 2} y={height - 4} text-anchor="middle">
            {slider.words}
          </text>
          <line class="now" x1={x(stop)} x2={x(stop)} y1={TOP} y2={height - BOTTOM} />
          {series.map((values, i) => {
            const value = values[stop] ?? null;
            return (
              <g class={SETS[i]}>
                <path d={path(values).join("")} />
                {value !== null && <circle cx={x(stop)} cy={y(value)} r={3.5} />}
              </g>
            );
          })}
        </svg>
      )}
    </figure>
  );
}

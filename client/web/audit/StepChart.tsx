/** How a few values moved, one step an event. */
import type { Point } from "@/generated/protocol.ts";
import { dateOf, strings } from "@/i18n.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 150, 46, 8, 10, 24];
const MARKED_UP_TO = 40;
const TOLD_STEPS = 12;

const t = strings({
  went: (name: string, steps: string) => [`${name}: ${steps}.`, `${name} : ${steps}.`],
  then: [", then ", ", puis "],
});

export interface Scale {
  /** The values that get a line and a name, lowest first. */
  levels: number[];
  /** From 0 at the bottom to 1 at the top. */
  height(value: number): number;
  name(value: number): string;
}

export function countScale(points: Point[]): Scale {
  const most = Math.max(2, ...points.flatMap(({ values }) => Object.values(values)));
  const stride = Math.ceil(most / 4);
  const levels = Array.from({ length: Math.ceil(most / stride) + 1 }, (_, step) => step * stride);
  return { levels, height: (value) => value / levels.at(-1)!, name: String };
}

interface Props {
  points: Point[];
  /** The name of each key of the points' values. */
  series: Record<string, string>;
  scale: Scale;
}

export function StepChart({ points, series, scale }: Props) {
  const x = (step: number) => LEFT + (WIDTH - LEFT - RIGHT) * step / points.length;
  const y = (value: number) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - scale.height(value));
  const lines = Object.entries(series).map(([key, name], place) => {
    const known = points.flatMap(({ values }, step) =>
      key in values ? { step, value: values[key] } : []
    );
    const moves = known.filter(({ value }, at) => value !== known[at - 1]?.value);
    return { name, place, known, moves };
  }).filter(({ known }) => known.length > 0);
  const told = lines.map(({ name, moves }) =>
    t.went(name, moves.slice(-TOLD_STEPS).map(({ value }) => scale.name(value)).join(t.then))
  );
  const [first, last] = [dateOf(points[0].at), dateOf(points.at(-1)!.at)];
  return (
    <figure>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={told.join(" ")}>
        {scale.levels.map((level) => (
          <g key={level}>
            <path class="rule" d={`M${LEFT} ${y(level)}H${WIDTH - RIGHT}`} />
            <text x={LEFT - 6} y={y(level)} dy=".3em" text-anchor="end">{scale.name(level)}</text>
          </g>
        ))}
        {lines.map(({ place, known, moves: [start, ...moves] }) => (
          <g key={place} class={`series series-${place}`}>
            <path
              d={`M${x(start.step)} ${y(start.value)}` +
                moves.map(({ step, value }) =>
                  `H${x(step)}V${y(value)}`
                ).join("") +
                `H${WIDTH - RIGHT}`}
            />
            {(known.length > MARKED_UP_TO ? moves : known).map(({ step, value }) => (
              <circle key={step} cx={x(step)} cy={y(value)} r="3" />
            ))}
          </g>
        ))}
        <text x={LEFT} y={HEIGHT - 5}>{first}</text>
        {last !== first && <text x={WIDTH - RIGHT} y={HEIGHT - 5} text-anchor="end">{last}</text>}
      </svg>
      {lines.length > 1 && (
        <figcaption class="legend" aria-hidden="true">
          {lines.map(({ name, place }) => (
            <span key={place}>
              <svg class={`series series-${place}`} viewBox="0 0 28 8">
                <path d="M0 4H28" />
              </svg>
              {name}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

import type { DieStats } from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { Die } from "@/rolls/Die.tsx";
import { classes } from "@/ui/classes.ts";
import { Icon } from "@/ui/Icon.tsx";
import { figure } from "./words.ts";

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [400, 170, 36, 20];
const NAMED_FACES = 20;
/** With none, the band would fill the chart and pass for its background. */
const HEADROOM = 1.25;

const t = strings({
  throws: (count: number, mean: string, fair: string) => [
    `${figure(count)} ${count > 1 ? "throws" : "throw"}, averaging ${mean} (a fair die: ${fair})`,
    `${figure(count)} ${
      count > 1 ? "lancers" : "lancer"
    }, moyenne ${mean} (dé équilibré : ${fair})`,
  ],
  band: (low: string, high: string) => [
    `Luck explains any face coming from ${low} to ${high} times.`,
    `Le hasard explique qu’une face sorte de ${low} à ${high} fois.`,
  ],
  outside: (
    faces: string,
  ) => [`Faces outside the band: ${faces}.`, `Faces hors de la bande : ${faces}.`],
  inside: ["Every face is within the band.", "Toutes les faces sont dans la bande."],
  high: ["It runs higher than luck explains.", "Il fait plus haut que le hasard ne l’explique."],
  low: ["It runs lower than luck explains.", "Il fait plus bas que le hasard ne l’explique."],
  counts: ["The counts", "Le décompte"],
  times: (face: number, count: string) => [`Face ${face}: ${count}`, `Face ${face} : ${count}`],
});

export function Histogram({ sides, stats }: { sides: number; stats: DieStats }) {
  const { faces, count, mean, low, high, expected, reason, unusual } = stats;
  const top = HEADROOM * Math.max(1, high, ...faces);
  const y = (times: number) => (HEIGHT - BOTTOM) * (1 - times / top);
  const slot = (WIDTH - LEFT) / sides;
  const bar = Math.min(slot * 0.7, 36);
  const strays = (times: number) => times < low || times > high;
  const outside = faces.flatMap((times, index) => strays(times) ? index + 1 : []);
  const named = (face: number) => sides <= NAMED_FACES || face % Math.ceil(sides / 10) === 0;
  const band = t.band(figure(low), figure(high));
  const finding = reason === "high" || reason === "low"
    ? t[reason]
    : outside.length
    ? t.outside(outside.join(", "))
    : t.inside;
  return (
    <figure class="histogram panel">
      <figcaption>
        <Die sides={sides} tone={unusual ? "blood" : "bone"} />
        <span>
          <b>D{sides}</b> <small>{t.throws(count, figure(mean), figure((sides + 1) / 2))}</small>
        </span>
      </figcaption>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`D${sides}. ${band} ${finding}`}
      >
        <rect class="band" x={LEFT} y={y(high)} width={WIDTH - LEFT} height={y(low) - y(high)} />
        {[...new Set([low, high])].map((times) => (
          <text key={times} x={LEFT - 5} y={y(times)} dy=".3em" text-anchor="end">{times}</text>
        ))}
        {faces.map((times, index) => {
          const middle = LEFT + slot * (index + 0.5);
          return (
            <g key={index} class={classes("bar", strays(times) && "stray")}>
              <title>{t.times(index + 1, figure(times))}</title>
              <rect x={middle - bar / 2} y={y(times)} width={bar} height={y(0) - y(times)} />
              {strays(times) && <text x={middle} y={y(times) - 3} text-anchor="middle">!</text>}
              {named(index + 1) && (
                <text x={middle} y={HEIGHT - 4} text-anchor="middle">{index + 1}</text>
              )}
            </g>
          );
        })}
        <path class="expected" d={`M${LEFT} ${y(expected)}H${WIDTH}`} />
      </svg>
      <p class={unusual ? "caution" : "hint"}>
        {unusual && <Icon name="warning" />}
        {band} {finding}
      </p>
      <details>
        <summary>{t.counts}</summary>
        <ul class="counts">
          {faces.map((times, index) => <li key={index}>{t.times(index + 1, figure(times))}</li>)}
        </ul>
      </details>
    </figure>
  );
}

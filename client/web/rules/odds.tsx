/** Exact chances, under the campaign's settings. */
import { useState } from "preact/hooks";
import { EdgePicker } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { DEFAULT_THRESHOLD, DICE } from "@/generated/rules.ts";
import { language, signed, strings } from "@/i18n.ts";
import { Die } from "@/rolls/Die.tsx";
import { successOdds } from "@/rules/odds.ts";
import { SEVERITIES } from "@/table/Harm.tsx";
import { Stepper } from "@/ui/controls.tsx";
import { gameWords, severityName } from "@/words.ts";

const t = strings({
  formula: [
    "D20 + skill + talents + circumstances ≥ DC",
    "D20 + compétence + talents + circonstances ≥ DC",
  ],
  chances: ["The exact chance of success", "Les chances exactes de réussite"],
  bonus: ["Bonus, all told", "Bonus total"],
  harm: ["The chance of each harm", "Les chances de chaque issue"],
  die: ["Die", "Dé"],
  fatigue: ["4 or more", "4 ou plus"],
  severe: ["2 or 3", "2 ou 3"],
  critical: ["1", "1"],
  lasts: (threshold: number) => [
    `How long a track lasts, with a threshold of ${threshold}`,
    `La durée d’une jauge, pour un seuil de ${threshold}`,
  ],
  steps: ["Steps down", "Se dégrade"],
  mean: ["Tests until spent, on average", "Tests avant épuisement, en moyenne"],
});

const figure = (value: number, options?: Intl.NumberFormatOptions) =>
  value.toLocaleString(language.value, { maximumFractionDigits: 2, ...options });

/** A test's chance is a number of 400ths, which two decimals give exactly. */
const exactly = (chance: number) => figure(chance, { style: "percent" });

const share = (faces: number, sides: number) => (
  <>
    {faces}/{sides}{" "}
    <small class="faint">
      {figure(faces / sides, { style: "percent", maximumFractionDigits: 0 })}
    </small>
  </>
);

function DieHeading({ sides }: { sides: number }) {
  return (
    <th scope="row" class="unbroken">
      <Die sides={sides} /> D{sides}
    </th>
  );
}

export const TestFormula = () => <p class="formula">{t.formula}</p>;

export function TestOdds({ settings }: { settings: P.SettingsView }) {
  const [bonus, setBonus] = useState(0);
  const [edge, setEdge] = useState<P.Edge>("plain");
  const dcs = [...new Set([...settings.dc_presets, settings.default_dc])].sort((a, b) => a - b);
  return (
    <div class="panel stack">
      <div class="odds-controls">
        <div class="labelled">
          <span>{t.bonus}</span>
          <Stepper label={t.bonus} onStep={(by) => setBonus(bonus + by)}>{signed(bonus)}</Stepper>
        </div>
        <EdgePicker value={edge} onChange={setEdge} />
      </div>
      <table class="test-odds">
        <caption>{t.chances}</caption>
        <tbody>
          {dcs.map((dc) => {
            const chance = successOdds(bonus, dc, edge, settings.naturals_decide);
            return (
              <tr key={dc}>
                <th scope="row">{gameWords.dc(dc)}</th>
                <td>
                  <div class="odds">
                    <span class="gauge">
                      <i style={{ width: `${chance * 100}%` }} />
                    </span>
                    <b>{exactly(chance)}</b>
                  </div>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

export function DamageOdds() {
  const worstFirst = SEVERITIES.toReversed();
  return (
    <table>
      <caption>{t.harm}</caption>
      <thead>
        <tr>
          <th scope="col">{t.die}</th>
          {worstFirst.map((severity) => (
            <th key={severity} scope="col">
              {severityName[severity]} <b class="faces">{t[severity]}</b>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {DICE.map((sides) => (
          <tr key={sides}>
            <DieHeading sides={sides} />
            {[1, 2, sides - 3].map((faces, index) => <td key={index}>{share(faces, sides)}</td>)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function WearOdds({ settings: { wear_ends } }: { settings: P.SettingsView }) {
  const dice = DICE.filter((sides) => sides > 4 || wear_ends !== "at_d4");
  const wearing = (sides: number) => sides === 4 && wear_ends === "d4_on_1" ? 1 : DEFAULT_THRESHOLD;
  const mean = (from: number) =>
    dice.filter((sides) => sides <= from).reduce((sum, sides) => sum + sides / wearing(sides), 0);
  return (
    <table>
      <caption>{t.lasts(DEFAULT_THRESHOLD)}</caption>
      <thead>
        <tr>
          {[t.die, t.steps, t.mean].map((name) => <th key={name} scope="col">{name}</th>)}
        </tr>
      </thead>
      <tbody>
        {dice.toReversed().map((sides) => (
          <tr key={sides}>
            <DieHeading sides={sides} />
            <td>{share(wearing(sides), sides)}</td>
            <td>{figure(mean(sides))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

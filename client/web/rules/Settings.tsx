import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { DEFAULT_SETTINGS, LIMITS } from "@/generated/rules.ts";
import { listOf, numeral, strings } from "@/i18n.ts";
import type { Table } from "@/live/table.ts";
import { trackLabel, tracksOf } from "@/table/select.ts";
import { settingText } from "@/rolls/changes.ts";
import { blanked } from "@/ui/blank.ts";
import { NumberInput, useValidity } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { attempt, toast } from "@/ui/notices.tsx";
import { wholeNumber } from "@/ui/numbers.ts";
import { common, settingName, wearEndName } from "@/words.ts";

const t = strings({
  usually: (value: string) => [`By default: ${value}`, `Par défaut : ${value}`],
  notADc: (text: string) => [
    `“${text}” is not a DC. Give whole numbers from 1 to ${LIMITS.NUMBER}, with commas between.`,
    `« ${text} » n’est pas une DC. Donnez des nombres entiers de 1 à ${LIMITS.NUMBER}, séparés par des virgules.`,
  ],
  repeated: (dc: number) => [
    `${dc} is there twice. Each DC is one button.`,
    `${dc} figure deux fois. Chaque DC est un bouton.`,
  ],
  tooMany: [
    `At most ${LIMITS.DC_PRESETS} DCs can be offered.`,
    `On peut proposer au plus ${LIMITS.DC_PRESETS} DC.`,
  ],
  range: (least: string, most: string) => [
    `This must be a whole number from ${least} to ${most}.`,
    `Il faut un nombre entier de ${least} à ${most}.`,
  ],
  spends: [
    "Saving spends at once every track now on a D4. Changing the rule back will not restore them.",
    "Enregistrer épuise aussitôt toute jauge qui en est au D4. Revenir à l’ancienne règle n’y changera rien.",
  ],
  onD4: (names: string) => [`Now on a D4: ${names}.`, `Au D4 en ce moment : ${names}.`],
  saved: ["The settings are saved.", "Les réglages sont enregistrés."],
  byTheGm: ["Only the GM can change them.", "Seul le MJ peut les changer."],
  defaults: [
    "These are the defaults. Open the rules from your seat to see your campaign’s.",
    "Ce sont les valeurs par défaut. Ouvrez les règles depuis votre place pour voir celles de votre campagne.",
  ],
});

type Key = keyof P.SettingsView;
const KEYS = Object.keys(settingName) as Key[];

function Name({ name, settings }: { name: Key; settings: P.SettingsView }) {
  const usual = settingText(DEFAULT_SETTINGS[name]);
  return (
    <span>
      {settingName[name]}{" "}
      {usual !== settingText(settings[name]) && <small class="caution">{t.usually(usual)}</small>}
    </span>
  );
}

const piecesOf = (list: string): string[] => list.split(/[\s,;]+/).filter(Boolean);

const within = (value: number | null | undefined, [least, most]: readonly number[]): boolean =>
  typeof value === "number" && least <= value && value <= most;

const RANGES = {
  default_dc: [1, LIMITS.NUMBER],
  physical_resistance_base: [-LIMITS.MODIFIER_VALUE, LIMITS.MODIFIER_VALUE],
} as const;

/** Why this list of DCs cannot be saved, or "". */
function presetsFault(list: string): string {
  const pieces = piecesOf(list);
  const wrong = pieces.find((piece) => !within(wholeNumber(piece), RANGES.default_dc));
  if (wrong) return t.notADc(wrong);
  const repeated = pieces.map(wholeNumber).find((dc, place, all) => all.indexOf(dc) < place);
  if (repeated) return t.repeated(repeated);
  return pieces.length > LIMITS.DC_PRESETS ? t.tooMany : "";
}

function spendingNotice(state: P.StateView): string {
  const names = tracksOf(state).filter(({ die }) => die === 4)
    .map(({ id }) => trackLabel(state, id)!);
  // Some may be secret, so none is named while the GM hides their secrets.
  return names.length && !blanked.value ? `${t.spends} ${t.onD4(listOf(names))}` : t.spends;
}

function Form({ table, settings }: { table: Table; settings: P.SettingsView }) {
  // Only what was touched is sent, so another GM's change is not undone.
  const [edits, setEdits] = useState<P.SettingsChange>({});
  const [presets, setPresets] = useState<string>();
  const edit = (change: P.SettingsChange) => setEdits({ ...edits, ...change });
  const draft = { ...settings, ...edits };
  function reset() {
    setEdits({});
    setPresets(undefined);
  }
  async function save(event: Event) {
    event.preventDefault();
    if (!await attempt(table.send({ type: "campaign.configure", settings: edits }))) return;
    reset();
    toast(t.saved);
  }
  const rangeFault = (key: keyof typeof RANGES) =>
    within(draft[key], RANGES[key])
      ? ""
      : t.range(numeral(RANGES[key][0]), numeral(RANGES[key][1]));
  const faults: Partial<Record<Key, string>> = {
    default_dc: rangeFault("default_dc"),
    dc_presets: presets === undefined ? "" : presetsFault(presets),
    physical_resistance_base: rangeFault("physical_resistance_base"),
  };
  const presetsInput = useValidity(faults.dc_presets!);
  const spends = edits.wear_ends === "at_d4" && settings.wear_ends !== "at_d4";
  const number = (key: keyof typeof RANGES) => (
    <NumberInput
      required
      min={RANGES[key][0]}
      max={RANGES[key][1]}
      value={draft[key] ?? undefined}
      onChange={(value) => edit({ [key]: value })}
    />
  );
  const tick = (key: "naturals_decide" | "corruption_resets") => (
    <input
      type="checkbox"
      checked={!!draft[key]}
      onChange={() => edit({ [key]: !draft[key] })}
    />
  );
  const controls: Record<Key, ComponentChildren> = {
    default_dc: number("default_dc"),
    dc_presets: (
      <input
        type="text"
        ref={presetsInput}
        value={presets ?? settings.dc_presets.join(", ")}
        onInput={({ currentTarget: { value } }) => {
          setPresets(value);
          edit({ dc_presets: piecesOf(value).flatMap((piece) => wholeNumber(piece) ?? []) });
        }}
      />
    ),
    naturals_decide: tick("naturals_decide"),
    physical_resistance_base: number("physical_resistance_base"),
    wear_ends: (
      <select
        value={draft.wear_ends!}
        onChange={(event) => edit({ wear_ends: event.currentTarget.value as P.WearEnd })}
      >
        {Object.entries(wearEndName).map(([end, name]) => (
          <option key={end} value={end}>{name}</option>
        ))}
      </select>
    ),
    corruption_resets: tick("corruption_resets"),
  };
  const untouched = Object.keys(edits).length === 0;
  return (
    <form class="panel" onSubmit={save}>
      {KEYS.map((key) => (
        <div key={key} class="setting-row">
          <label class="setting">
            <Name name={key} settings={settings} />
            {controls[key]}
          </label>
          <div role="status">
            {faults[key] && <p class="mistake">{faults[key]}</p>}
            {key === "wear_ends" && spends && (
              <p class="caution">
                <Icon name="warning" />
                {spendingNotice(table.state.value!)}
              </p>
            )}
          </div>
        </div>
      ))}
      <div class="form-actions">
        <button type="button" disabled={untouched} onClick={reset}>{common.cancel}</button>
        <button type="submit" class="primary" disabled={untouched}>{common.save}</button>
      </div>
    </form>
  );
}

export function Settings({ table, settings }: { table?: Table; settings: P.SettingsView }) {
  if (table?.seat.value?.role === "gm") return <Form table={table} settings={settings} />;
  return (
    <div class="panel">
      {KEYS.map((key) => (
        <p key={key} class="setting">
          <Name name={key} settings={settings} /> <b>{settingText(settings[key])}</b>
        </p>
      ))}
      <p class="hint">{table ? t.byTheGm : t.defaults}</p>
    </div>
  );
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { DEFAULT_SETTINGS, LIMITS } from "@/generated/rules.ts";
import { numeral, strings } from "@/i18n.ts";
import type { Table } from "@/live/table.ts";
import { NumberInput } from "@/ui/controls.tsx";
import { attempt, toast } from "@/ui/notices.tsx";
import { common } from "@/words.ts";

const settingName = strings({
  default_dc: ["DC when the GM names none", "DC quand le MJ n’en annonce pas"],
  dc_presets: ["DCs offered to the GM", "DC proposées au MJ"],
  naturals_decide: ["A natural 20 or 1 decides a test", "Un 20 ou un 1 naturel décide du test"],
  physical_resistance_base: ["Physical resistance, before CON", "Résistance physique, avant CON"],
  wear_ends: ["A track is spent", "Une jauge est épuisée"],
  corruption_resets: [
    "Crossing the threshold clears temporary corruption",
    "Franchir le seuil efface la corruption temporaire",
  ],
});

const wearEndName = strings({
  below_d4: ["when its D4 steps down", "quand son D4 se dégrade"],
  at_d4: ["on reaching the D4", "dès le D4 atteint"],
  d4_on_1: ["when its D4 shows a 1", "quand son D4 fait 1"],
});

const t = strings({
  yes: ["yes", "oui"],
  no: ["no", "non"],
  usually: (value: string) => [`By default: ${value}`, `Par défaut : ${value}`],
  list: ["Whole numbers, with commas between", "Des nombres entiers, séparés par des virgules"],
  saved: ["The settings are saved.", "Les réglages sont enregistrés."],
  byTheGm: ["Only the GM can change them.", "Seul le MJ peut les changer."],
  defaults: [
    "These are the defaults. Open the rules from your seat to see your campaign’s.",
    "Ce sont les valeurs par défaut. Ouvrez les règles depuis votre place pour voir celles de votre campagne.",
  ],
});

type Key = keyof P.SettingsView;
const KEYS = Object.keys(settingName) as Key[];

function formatted(value: P.SettingsView[Key]): string {
  if (typeof value === "boolean") return value ? t.yes : t.no;
  if (typeof value === "string") return wearEndName[value];
  return [value].flat().map(numeral).join(", ");
}

function Name({ name, settings }: { name: Key; settings: P.SettingsView }) {
  const usual = formatted(DEFAULT_SETTINGS[name]);
  return (
    <span>
      {settingName[name]}{" "}
      {usual !== formatted(settings[name]) && <small class="caution">{t.usually(usual)}</small>}
    </span>
  );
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
  const number = (key: "default_dc" | "physical_resistance_base", limit: number) => (
    <NumberInput
      required
      min={-limit}
      max={limit}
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
    default_dc: number("default_dc", LIMITS.NUMBER),
    dc_presets: (
      <input
        type="text"
        pattern="[\s,;]*(-?\d+([\s,;]+|$))*"
        title={t.list}
        value={presets ?? settings.dc_presets.join(", ")}
        onInput={({ currentTarget: { value } }) => {
          setPresets(value);
          edit({ dc_presets: value.match(/-?\d+/g)?.map(Number) ?? [] });
        }}
      />
    ),
    naturals_decide: tick("naturals_decide"),
    physical_resistance_base: number("physical_resistance_base", LIMITS.MODIFIER_VALUE),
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
        <label key={key} class="setting">
          <Name name={key} settings={settings} />
          {controls[key]}
        </label>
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
          <Name name={key} settings={settings} /> <b>{formatted(settings[key])}</b>
        </p>
      ))}
      <p class="hint">{table ? t.byTheGm : t.defaults}</p>
    </div>
  );
}

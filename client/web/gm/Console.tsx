import { useEffect } from "preact/hooks";
import { strings } from "@/i18n.ts";
import { blanked } from "@/ui/blank.ts";
import { classes } from "@/ui/classes.ts";
import { Curtain } from "@/ui/Curtain.tsx";
import { Icon, type IconName } from "@/ui/Icon.tsx";
import { blankEntries, blankState } from "./blanking.ts";
import { Cast } from "./cast/Cast.tsx";
import { Desk } from "./desk/Desk.tsx";
import { CommandLine, SecretPane, TablePane } from "./feeds/panes.tsx";
import { Header } from "./Header.tsx";
import { Joins } from "./seats/Joins.tsx";
import { onShortcut } from "./shortcuts.tsx";
import { now, table } from "./table.ts";
import { dialog, type Pane, pane } from "./view.ts";

const t = strings({
  panes: ["Parts of the console", "Parties de la console"],
  cast: ["Cast", "Troupe"],
  desk: ["Roll", "Jet"],
  table: ["Table", "Table"],
  secret: ["Secrets", "Secrets"],
});

const PANES: [Pane, IconName][] = [
  ["cast", "person"],
  ["desk", "die"],
  ["table", "public"],
  ["secret", "secret"],
];

export function Console() {
  useEffect(() => {
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);
  const blank = blanked.value;
  const state = blank ? blankState(now()) : now();
  const entries = blank ? blankEntries(table.entries.value) : table.entries.value;
  return (
    <div class={classes("console", blank && "blanked")} data-pane={pane.value}>
      <Header />
      <main>
        <Cast state={state} />
        <Desk />
        {blank && <Curtain />}
        <TablePane state={state} entries={entries} />
        {!blank && <SecretPane />}
        <CommandLine />
        {!blank && <Joins />}
      </main>
      <nav class="pane-tabs" aria-label={t.panes}>
        {PANES.map(([name, icon]) => (
          <button
            key={name}
            type="button"
            aria-pressed={pane.value === name}
            onClick={() => pane.value = name}
          >
            <Icon name={icon} />
            {t[name]}
          </button>
        ))}
      </nav>
      {dialog.value}
    </div>
  );
}

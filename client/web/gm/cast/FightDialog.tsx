import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { listOf, strings } from "@/i18n.ts";
import { valueOf } from "@/rules/sheet.ts";
import { charactersOf, partyOf } from "@/table/select.ts";
import { fightWords, TurnOrder } from "@/table/TurnOrder.tsx";
import { IconButton, Section } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { codeName, common } from "@/words.ts";
import { Button, Check, FormDialog, HiddenTag, toggled } from "../forms.tsx";
import { now, send } from "../table.ts";
import { close, selected } from "../view.ts";
import { words } from "../words.ts";
import { bandOf, followTurn } from "./order.ts";

const t = strings({
  start: ["Start the fight", "Lancer le combat"],
  startAndReveal: ["Reveal and start", "Révéler et commencer"],
  willSee: (names: string) => [`The table will see ${names}.`, `La table verra ${names}.`],
  noTrace: [
    "Those left hidden take their turn without the table knowing.",
    "Ceux qui restent cachés jouent leur tour à l’insu de la table.",
  ],
  empty: ["Add some characters first.", "Ajoutez d’abord des personnages."],
  reveal: (name: string) => [`Reveal ${name}`, `Révéler ${name}`],
  earlier: (name: string) => [`${name} acts earlier`, `${name} agit plus tôt`],
  later: (name: string) => [`${name} acts later`, `${name} agit plus tard`],
  bringIn: ["Bring in", "Faire entrer"],
  end: ["End the fight", "Terminer le combat"],
});

const initiative = (character: P.CharacterView) => valueOf(character, "INITIATIVE");

/** The party, and the band of the NPC on the desk, else the band that was made last. */
function likelyCombatants(): string[] {
  const npcs = Object.values(now().characters).filter(({ owner, archived }) => !owner && !archived);
  const foe = npcs.find(({ id }) => id === selected()?.id) ?? npcs.at(-1);
  const band = npcs.filter(({ name }) => bandOf(name) === bandOf(foe!.name));
  return [...partyOf(now()), ...band].map(({ id }) => id);
}

function NewFight() {
  const [chosen, setChosen] = useState(likelyCombatants);
  const [lurking, setLurking] = useState<string[]>([]);
  const characters = charactersOf(now()).sort((a, b) => initiative(b) - initiative(a));
  const hidden = characters.filter(({ id, hidden }) => hidden && chosen.includes(id));
  const revealed = hidden.filter(({ id }) => !lurking.includes(id));

  async function start() {
    const reveal = revealed.map(({ id }) => id);
    const order = characters.map(({ id }) => id).filter((id) => chosen.includes(id));
    const started = await send({ type: "fight.start", characters: order, reveal });
    if (started) followTurn();
    return started;
  }

  return (
    <FormDialog
      title={words.fight}
      submit={revealed.length ? t.startAndReveal : t.start}
      disabled={chosen.length === 0}
      onSubmit={start}
    >
      {characters.length === 0 && <p class="empty">{t.empty}</p>}
      {revealed.length > 0 && (
        <p class="caution">
          <Icon name="public" />
          {t.willSee(listOf(revealed.map(({ name }) => name)))}
        </p>
      )}
      {revealed.length < hidden.length && <p class="hint">{t.noTrace}</p>}
      <ul class="rows tight">
        {characters.map((character) => {
          const { id, name } = character;
          const fights = chosen.includes(id);
          return (
            <li key={id}>
              <Check value={fights} onChange={(on) => setChosen(toggled(chosen, id, on))}>
                <b>{name}</b> <small>{codeName.INITIATIVE} {initiative(character)}</small>
              </Check>
              {character.hidden && !fights && <HiddenTag />}
              {character.hidden && fights && (
                <Check
                  aria-label={t.reveal(name)}
                  value={!lurking.includes(id)}
                  onChange={(on) => setLurking(toggled(lurking, id, !on))}
                >
                  {words.reveal}
                </Check>
              )}
            </li>
          );
        })}
      </ul>
    </FormDialog>
  );
}

function RunningFight({ fight: { order, round } }: { fight: P.FightView }) {
  const reorder = (order: string[]) => send({ type: "fight.edit", order });
  const swap = (a: number, b: number) => reorder(order.with(a, order[b]).with(b, order[a]));
  const outside = charactersOf(now()).filter(({ id }) => !order.includes(id));

  function bringIn(newcomer: P.CharacterView) {
    const slower = order.findIndex((id) => initiative(now().characters[id]) < initiative(newcomer));
    reorder(order.toSpliced(slower < 0 ? order.length : slower, 0, newcomer.id));
  }

  return (
    <Dialog title={`${words.fight} · ${fightWords.round(round)}`} onClose={close}>
      <div class="stack fight-order">
        <TurnOrder
          state={now()}
          actions={({ id, name, hidden }, place) => (
            <span class="row-tools">
              {hidden && (
                <IconButton
                  icon="public"
                  label={t.reveal(name)}
                  onClick={() => send({ type: "character.edit", character: id, hidden: false })}
                />
              )}
              <IconButton
                icon="up"
                label={t.earlier(name)}
                disabled={place === 0}
                onClick={() => swap(place, place - 1)}
              />
              <IconButton
                icon="down"
                label={t.later(name)}
                disabled={place === order.length - 1}
                onClick={() => swap(place, place + 1)}
              />
              <IconButton
                icon="cross"
                label={common.remove(name)}
                disabled={order.length === 1}
                onClick={() => reorder(order.toSpliced(place, 1))}
              />
            </span>
          )}
        />
        {outside.length > 0 && (
          <Section title={t.bringIn}>
            <div class="cluster">
              {outside.map((character) => (
                <Button
                  key={character.id}
                  icon="plus"
                  onClick={() => bringIn(character)}
                >
                  {character.name} {character.hidden && <HiddenTag />}
                </Button>
              ))}
            </div>
          </Section>
        )}
        <footer class="form-actions">
          <Button
            class="danger"
            onClick={() => {
              close();
              send({ type: "fight.end" });
            }}
          >
            {t.end}
          </Button>
        </footer>
      </div>
    </Dialog>
  );
}

export function FightDialog() {
  const { fight } = now().campaign;
  // Once started from here, it closes: it does not turn into the other dialog on the way.
  const [running] = useState(!!fight);
  return fight && running ? <RunningFight fight={fight} /> : <NewFight />;
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { EdgePicker, FacePad, Odds, RollButton, VisibilityPicker } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { Die } from "@/rolls/Die.tsx";
import { diceThrown, edgeFields } from "@/rules/odds.ts";
import { Toggle } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { Icon } from "@/ui/Icon.tsx";
import {
  canRoll,
  chosenVisibility,
  type Desk,
  dropPlan,
  holdDice,
  holdsDice,
  mayReadDice,
  roll,
} from "./desk.ts";
import { AlsoAsked } from "./requests.tsx";
import { t } from "./words.ts";

interface Props {
  desk: Desk;
  title: string;
  button: string;
  sides: number;
  /** Set when a request, a track or a cited roll decides it. */
  visibility?: P.Visibility;
  /** A target is yet to be picked. */
  aiming?: boolean;
  chance?(edge: P.Edge): number | undefined;
  command(thrown: P.Throw, visibility?: P.Visibility): P.Command;
  children?: ComponentChildren;
}

/** What every roll's dialog shares: advantage, who sees it, physical dice and the button. */
export function RollForm(
  { desk, title, button, sides, visibility, aiming, chance, command, children }: Props,
) {
  const [edge, setEdge] = useState<P.Edge>("plain");
  const chosen = chosenVisibility.value;
  const [holdsAtOpening] = useState(() => holdsDice(desk.seat));
  const [tapped, setTapped] = useState<number[] | undefined>(holdsAtOpening ? [] : undefined);
  const seen = visibility ?? chosen;
  const readable = mayReadDice(desk.seat, seen) && sides > 0;
  const count = diceThrown(sides, edge).length;
  const faces = readable ? tapped?.filter((face) => face <= sides).slice(-count) : undefined;
  const ready = canRoll(desk.table) && (!faces || faces.length === count);
  const odds = chance?.(edge);

  function takeDice(on: boolean) {
    holdDice(desk.seat, on);
    setTapped(on ? [] : undefined);
  }

  function submit(event: Event) {
    event.preventDefault();
    if (!ready) return;
    roll(desk.table, command({ ...edgeFields(edge), faces }, visibility ? undefined : chosen));
  }

  return (
    <Dialog title={title} onClose={dropPlan}>
      <form class="stack composer" onSubmit={submit}>
        {children}
        <EdgePicker value={edge} onChange={setEdge} />
        {!visibility && (
          <VisibilityPicker
            role="player"
            value={chosen}
            onChange={(picked) => chosenVisibility.value = picked}
          />
        )}
        {readable && (
          <div class="labelled">
            <Toggle on={!!faces} onChange={takeDice}>
              <Icon name="physical" />
              {t.physical}
            </Toggle>
            {faces && (
              <span class="cluster read-faces">
                {faces.length < count && <span class="hint">{t.readFaces(count)}</span>}
                {faces.map((face, place) => <Die key={place} sides={sides} face={face} />)}
              </span>
            )}
          </div>
        )}
        {faces && (
          <FacePad
            sides={sides}
            label={t.readFaces(count)}
            picked={faces}
            waits={aiming && holdsAtOpening}
            onPick={(face) => setTapped([...faces, face])}
          />
        )}
        <footer class="form-actions">
          <AlsoAsked desk={desk} />
          {odds !== undefined && <Odds chance={odds} />}
          <RollButton label={button} visibility={seen} role="player" disabled={!ready} autofocus />
        </footer>
      </form>
    </Dialog>
  );
}

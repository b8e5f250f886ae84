/** The sides of the board: the party, the foes and the tracks. */
import type { CharacterView, StateView } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { classes, over } from "../ui/classes.ts";
import { Section } from "../ui/controls.tsx";
import { kindName } from "../words.ts";
import { bandMarks, foeGroups, foesOf, kindAndNumber } from "./fight.ts";
import { Harm } from "./Harm.tsx";
import { Name } from "./Name.tsx";
import { Paged } from "./Paged.tsx";
import { partyOf, tracksOf } from "./select.ts";
import { Token } from "./Token.tsx";
import { Track } from "./Track.tsx";
import { fightWords } from "./TurnOrder.tsx";

const t = strings({
  foes: (count: number) => [
    count === 1 ? "1 foe" : `${count} foes`,
    count < 2 ? `${count} adversaire` : `${count} adversaires`,
  ],
  standing: (standing: number, count: number) => [
    `${standing} of ${count} foes standing`,
    `${standing} adversaire${standing < 2 ? "" : "s"} sur ${count}`,
  ],
  defeated: ["Defeated", "Hors de combat"],
});

interface Props {
  state: StateView;
}

/** In a group, which gives the name, a number is enough. */
function Member({ state, of, grouped }: Props & { of: CharacterView; grouped?: boolean }) {
  const { kind, number } = kindAndNumber(state, of.id);
  const acting = state.campaign.fight?.turn === of.id;
  return (
    <li class={classes("member", acting && "acting", of.defeated && "defeated")}>
      {!grouped && <Token state={state} of={of} />}
      <div class="member-text">
        {!grouped && <Name state={state} id={of.id} />}
        {grouped && (
          <b>
            <span class="visually-hidden">{kind}</span> {number}
          </b>
        )}
        {of.defeated && <span class="visually-hidden">{t.defeated}</span>}
        <Harm harm={of.harm} />
      </div>
    </li>
  );
}

export function Party({ state }: Props) {
  const party = partyOf(state);
  if (party.length === 0) return null;
  return (
    <Section title={fightWords.party} class={classes("board-party", over(party.length, 5, 8))}>
      <Paged>
        <ul>{party.map((each) => <Member key={each.id} state={state} of={each} />)}</ul>
      </Paged>
    </Section>
  );
}

export function foeCount(state: StateView): string {
  const foes = foesOf(state);
  const standing = foes.filter(({ defeated }) => !defeated).length;
  return standing < foes.length ? t.standing(standing, foes.length) : t.foes(foes.length);
}

export function Foes({ state }: Props) {
  const groups = foeGroups(state);
  if (groups.length === 0) return null;
  const marks = bandMarks(state);
  /** With its mark in the turn order, unless that is how its name begins. */
  function heading(id: string) {
    const { kind } = kindAndNumber(state, id);
    const mark = marks.get(kind) ?? kind;
    return <h3>{kind} {!kind.startsWith(mark) && <small>{mark}</small>}</h3>;
  }
  return (
    <Section title={foeCount(state)} class="board-foes">
      <Paged>
        {groups.map(([first, ...others]) => (
          <div key={first.id} class={others.length > 0 ? "foe-group" : undefined}>
            {others.length > 0 && heading(first.id)}
            <ul>
              {[first, ...others].map((foe) => (
                <Member key={foe.id} state={state} of={foe} grouped={others.length > 0} />
              ))}
            </ul>
          </div>
        ))}
      </Paged>
    </Section>
  );
}

export function Tracks({ state }: Props) {
  const tracks = tracksOf(state).filter(({ masked }) => !masked);
  if (tracks.length === 0) return null;
  const crowd = over(tracks.length + partyOf(state).length, 10);
  return (
    <Section title={kindName.wear} class={classes("board-tracks", crowd)}>
      <Paged>
        <ul>
          {tracks.map((track) => (
            <li key={track.id}>
              <Track track={track} state={state} />
            </li>
          ))}
        </ul>
      </Paged>
    </Section>
  );
}

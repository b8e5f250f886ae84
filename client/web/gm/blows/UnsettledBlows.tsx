/** Keeps unsettled blows one tap away, however far the feed has moved on. */
import { BlowCard } from "@/blows/BlowCard.tsx";
import { blowFrom } from "@/blows/blows.ts";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { Dialog } from "@/ui/Dialog.tsx";
import { partButtons } from "../feeds/actions.tsx";
import { Button } from "../forms.tsx";
import { now, table } from "../table.ts";
import { close, open } from "../view.ts";
import { blowButtons, isUnsettled } from "./BlowButtons.tsx";

const t = strings({
  title: ["Blows to settle", "Coups à régler"],
  count: (count: number) => [`${count} to settle`, `${count} à régler`],
  none: ["Every blow is settled.", "Tous les coups sont réglés."],
});

interface Props {
  among(blow: P.BlowView): boolean;
}

const unsettled = ({ among }: Props) =>
  Object.values(now().blows).filter(isUnsettled).filter(among);

function UnsettledDialog(props: Props) {
  const blows = unsettled(props).sort((a, b) => b.attack.at.localeCompare(a.attack.at));
  return (
    <Dialog title={t.title} onClose={close}>
      {blows.length === 0 ? <p class="empty">{t.none}</p> : (
        <ol class="feed">
          {blows.map((blow) => (
            <li key={blow.id}>
              <BlowCard
                blow={blowFrom(blow, table.entries.value)}
                state={now()}
                partActions={partButtons}
              >
                {blowButtons(blow)}
              </BlowCard>
            </li>
          ))}
        </ol>
      )}
    </Dialog>
  );
}

/** For a pane's heading, where it takes no room from the feed. */
export function UnsettledBlows(props: Props) {
  const { length } = unsettled(props);
  return length === 0
    ? null
    : (
      <Button class="unsettled" icon="sword" onClick={() => open(<UnsettledDialog {...props} />)}>
        {t.count(length)}
      </Button>
    );
}

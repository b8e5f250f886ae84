/** A GM who starts to play has started a session, whether or not they said so. */
import type * as P from "@/generated/protocol.ts";
import { api, promptly } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { isNewRoll, Table } from "@/live/table.ts";
import { toast } from "@/ui/notices.tsx";

const t = strings({
  started: [
    "Play has begun, so the session has started. End it tonight to get its recap.",
    "Le jeu commence : la séance est ouverte. Pensez à la clore pour en avoir le résumé.",
  ],
});

const isPlay = (command: P.Command) =>
  isNewRoll(command) || command.type === "request.open" || command.type === "fight.start";

export class SessionTable extends Table {
  override async send(command: P.Command): Promise<string> {
    if (isPlay(command) && this.status.value === "live" && !this.state.value!.campaign.session) {
      // Holds back the next roll, as a die in the air does.
      this.rolling.value++;
      // If this fails, play goes on, and the table's pane still offers a session.
      await this.startFor(command).catch(() => undefined);
      this.rolling.value--;
    }
    return super.send(command);
  }

  /** Every screen sees a session start, so nothing secret may start one. */
  private async startFor(command: P.Command) {
    if (await this.isSecret(command)) return;
    await super.send({ type: "session.start" });
    toast(t.started);
  }

  private async isSecret(command: P.Command): Promise<boolean> {
    if (command.type === "fight.start") {
      const { characters } = this.state.value!;
      return command.characters.every((id) =>
        characters[id].hidden && !command.reveal?.includes(id)
      );
    }
    if (command.type === "roll.text") {
      const body = { text: command.text, character: command.character };
      const preview = await api<P.Preview>(this.link, "preview", { body, signal: promptly() });
      return preview.visibility === "secret";
    }
    return "visibility" in command && command.visibility === "secret";
  }
}

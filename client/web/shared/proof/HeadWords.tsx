/** The public head as a few words, as in head_words.py: screens that differ hold two histories. */
import { HEAD_WORD_COUNT, HEAD_WORDS } from "../generated/rules.ts";
import { strings } from "../i18n.ts";

const t = strings({
  name: ["Check words:", "Mots témoins :"],
  same: ["Check words, the same on every screen:", "Mots témoins, les mêmes sur chaque écran :"],
});

export const headWords = (head: string): string =>
  head.match(/../g)?.slice(0, HEAD_WORD_COUNT).map((byte) => HEAD_WORDS[parseInt(byte, 16)])
    .join(" ") ?? "";

export function HeadWords({ head, bare }: { head?: string; bare?: boolean }) {
  if (!head) return null;
  return (
    <p class="head-words hint">
      <span>{bare ? t.name : t.same}</span> <b translate={false}>{headWords(head)}</b>
    </p>
  );
}

/** The one file that checks a record with no server. The build puts all that it needs inside it. */
import { signal } from "@preact/signals";
import { checked, flaws, unproved } from "@/generated/verifying.ts";
import { strings } from "@/i18n.ts";
import type { Finding, Flaw } from "@/proof/flaws.ts";
import { headWords } from "@/proof/HeadWords.tsx";
import { Field, LanguageSwitch, Section } from "@/ui/controls.tsx";
import { mount } from "@/ui/page.tsx";
import { type Outcome, type Verifier, verify } from "./verifier.ts";

const t = strings({
  title: ["Verify a record", "Vérifier un registre"],
  offline: [
    "This page needs no server and sends nothing. Keep it, and it will check later records too.",
    "Cette page se passe de serveur et n’envoie rien. Gardez-la : elle vérifiera aussi les prochains registres.",
  ],
  drop: [
    "Drop a record (.jsonl) on this page, or choose it",
    "Déposez un registre (.jsonl) sur cette page, ou choisissez-le",
  ],
  kept: ["A head that you kept (optional)", "Une empreinte que vous avez gardée (facultatif)"],
  reading: (line: number) => [`Checking line ${line}…`, `Vérification de la ligne ${line}…`],
  flawed: (line: number, why: string) => [
    `NOT SOUND: line ${line}: ${why}.`,
    `NON CONFORME : ligne ${line} : ${why}.`,
  ],
  notChecked: (why: string) => [`NOT CHECKED: ${why}.`, `NON VÉRIFIÉ : ${why}.`],
  notARecord: [
    "NOT CHECKED: this file is not a record. On the chronicle’s Record tab, download “Record (JSON Lines)”.",
    "NON VÉRIFIÉ : ce fichier n’est pas un registre. Dans l’onglet Registre de la chronique, téléchargez « Registre (JSON Lines) ».",
  ],
  campaign: (records: number) => [
    `Sound: ${records} records of a whole campaign.`,
    `Conforme : ${records} enregistrements d’une campagne entière.`,
  ],
  session: (records: number) => [
    `Sound: ${records} records of one session.`,
    `Conforme : ${records} enregistrements d’une séance.`,
  ],
  notAHead: [
    "NOT CHECKED: a head is 64 hexadecimal digits, which the chronicle’s Record tab gives. Its four words are too few to vouch for a file.",
    "NON VÉRIFIÉ : une empreinte compte 64 chiffres hexadécimaux, que donne l’onglet Registre de la chronique. Ses quatre mots ne suffisent pas à garantir un fichier.",
  ],
  missing: [
    "NOT SOUND: your head is not in this file. The log was cut short or rewritten, or the head is from another time or campaign.",
    "NON CONFORME : votre empreinte n’est pas dans ce fichier. Le registre a été tronqué ou réécrit, ou elle vient d’ailleurs.",
  ],
  elsewhere: [
    "NOT PROVED: no flaw was found, but this file holds one session, and your head is not in it, as is normal for one kept before or after that session. Drop the whole campaign’s record here: that one must hold it.",
    "NON PROUVÉ : aucun défaut, mais ce fichier ne contient qu’une séance, et votre empreinte n’y est pas, ce qui est normal si elle date d’avant ou d’après. Déposez ici le registre de toute la campagne : il doit la contenir.",
  ],
  found: (line: number) => [
    `Your head is at line ${line}, so nothing that its chain covers has changed up to there.`,
    `Votre empreinte est à la ligne ${line} : rien de ce que couvre sa chaîne n’a changé jusque-là.`,
  ],
  noHead: [
    "A log cut short, or rewritten whole, passes too: give a head that you kept.",
    "Un registre tronqué, ou réécrit en entier, passe aussi : donnez une empreinte que vous avez gardée.",
  ],
  Checked: ["Checked", "Vérifié"],
  Unproved: ["Not proved", "Non prouvé"],
  head: ["Its last public head", "Sa dernière empreinte publique"],
});

const kept = signal("");
const job = signal<{ file: File; line: number; outcome?: Outcome; error?: string }>();

async function check(file?: File) {
  if (!file) return;
  job.value = { file, line: 1 };
  // Another file may have been dropped meanwhile.
  const tell = (news: Partial<typeof job.value>) => {
    if (job.value?.file === file) job.value = { ...job.value, ...news };
  };
  const pause = (line: number) => {
    tell({ line });
    return new Promise<void>((resume) => setTimeout(resume));
  };
  try {
    tell({ outcome: await verify(new Uint8Array(await file.arrayBuffer()), pause) });
  } catch (error) {
    tell({ error: String(error) });
  }
}

function why({ reason, detail }: Flaw): string {
  const words = flaws[reason];
  return typeof words === "string" ? words : words(detail);
}

function Counts({ of, verifier }: { of: "Checked" | "Unproved"; verifier: Verifier }) {
  const rows = Object.entries(of === "Checked" ? checked : unproved)
    .map(([name, text]) => [text, verifier.tally.counts[`${of}.${name}` as Finding]] as const)
    .filter(([, count]) => count);
  if (rows.length === 0) return null;
  return (
    <Section title={t[of]}>
      <ul class="counts">
        {rows.map(([text, count]) => (
          <li key={text}>
            <span>{text}</span> <b>{count}</b>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Report({ outcome }: { outcome: Outcome }) {
  if ("flaw" in outcome) {
    const { flaw, line } = outcome;
    if (flaw.reason === "NEWER_VERSION") return <h2>{t.notChecked(why(flaw))}</h2>;
    // A spreadsheet or a story dropped by mistake accuses nobody.
    const isOtherFile = line === 1 && ["NOT_JSON", "NO_HEADER"].includes(flaw.reason);
    if (isOtherFile) return <h2>{t.notARecord}</h2>;
    return <h2 class="flawed">{t.flawed(line, why(flaw))}</h2>;
  }
  const [verifier, head] = [outcome.sound, kept.value.trim().toLowerCase()];
  const [{ header }, found] = [verifier, verifier.heads.get(head)];
  if (head && !found) {
    if (!/^[0-9a-f]{64}$/.test(head)) return <h2>{t.notAHead}</h2>;
    const isOutside = header.session !== null || head === header.head;
    return isOutside ? <h2>{t.elsewhere}</h2> : <h2 class="flawed">{t.missing}</h2>;
  }
  return (
    <>
      <h2 class="sound">{(header.session === null ? t.campaign : t.session)(verifier.ids.size)}</h2>
      <p>{found ? t.found(found) : t.noHead}</p>
      <Counts of="Checked" verifier={verifier} />
      <Counts of="Unproved" verifier={verifier} />
      <Section title={t.head}>
        <b translate={false}>{headWords(verifier.head)}</b>
        <code>{verifier.head}</code>
      </Section>
    </>
  );
}

function Page() {
  const { file, line = 1, outcome, error } = job.value ?? {};
  return (
    <main class="verifier stack">
      <header>
        <h1>{t.title}</h1>
        <LanguageSwitch />
      </header>
      <p class="hint">{t.offline}</p>
      <label class="drop">
        {t.drop}
        <input
          type="file"
          class="visually-hidden"
          onChange={({ currentTarget }) => {
            check(currentTarget.files?.[0]);
            currentTarget.value = "";
          }}
        />
      </label>
      <Field label={t.kept}>
        <input
          spellcheck={false}
          autocomplete="off"
          onInput={({ currentTarget }) => kept.value = currentTarget.value}
        />
      </Field>
      <div class="stack report" aria-live="polite">
        {file && <p class="hint">{file.name}</p>}
        {file && !outcome && (error ? <h2>{t.notChecked(error)}</h2> : <p>{t.reading(line)}</p>)}
        {outcome && <Report outcome={outcome} />}
      </div>
    </main>
  );
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  check(file);
});
mount(<Page />);

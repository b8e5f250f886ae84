"""`arkadia verify`."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arkadia_client.head_words import head_words
from arkadia_client.verifying.findings import Checked, Flaw, Unproved
from arkadia_client.verifying.lines import NOT_JSON
from arkadia_client.verifying.play import check_play
from arkadia_client.verifying.shapes import NEWER_VERSION, NO_HEADER
from arkadia_client.verifying.verifier import Verifier
from arkadia_client.words import ROLE_NAME
from arkadia_rules.messages import Message
from arkadia_server.cli.second_core import is_long, on_second_core
from arkadia_server.cli.terminal import Terminal, failure

CANNOT_READ = Message("Cannot read {file}: {why}.", "Impossible de lire {file}\u00a0: {why}.")
NOT_A_HEAD = Message(
    "--head takes a whole hash: 64 hexadecimal digits.",
    "--head attend une empreinte entière\u00a0: 64 chiffres hexadécimaux.",
)
FLAWED = Message("NOT SOUND: line {line}: {why}.", "NON CONFORME\u00a0: ligne {line}\u00a0: {why}.")
NOT_CHECKED = Message("NOT CHECKED: {why}.", "NON VÉRIFIÉ\u00a0: {why}.")
NOT_A_RECORD = Message(
    "NOT CHECKED: line 1 is not that of a record. On the chronicle’s Record tab, download "
    "“Record (JSON Lines)”.",
    "NON VÉRIFIÉ\u00a0: la ligne 1 n’est pas celle d’un registre. Dans l’onglet Registre de la "
    "chronique, téléchargez «\u00a0Registre (JSON Lines)\u00a0».",
)
HEAD_MISSING = Message(
    "NOT SOUND: the head {head} is not in this file, which ends at line {line}. "
    "The log was cut short or rewritten, or the head is from another time or campaign.",
    "NON CONFORME\u00a0: l’empreinte {head} n’est pas dans ce fichier, qui finit à la ligne "
    "{line}. Le registre a été tronqué ou réécrit, ou elle vient d’ailleurs.",
)
HEAD_BEFORE = Message(
    "NOT PROVED: this file starts just after the head {head}, which therefore vouches for none "
    "of it. Give a head from this session, or check the whole campaign’s export.",
    "NON PROUVÉ\u00a0: ce fichier commence juste après l’empreinte {head}, qui n’en garantit donc "
    "rien. Donnez une empreinte de cette séance, ou vérifiez l’export de toute la campagne.",
)
HEAD_ELSEWHERE = Message(
    "NOT PROVED: no flaw was found, but this file holds one session, and the head {head} is not "
    "in it, as is normal for a head kept before or after that session. Download the whole "
    "campaign’s record, and give it the same head: that one must hold it.",
    "NON PROUVÉ\u00a0: aucun défaut, mais ce fichier ne contient qu’une séance, et l’empreinte "
    "{head} n’y est pas, ce qui est normal si elle date d’avant ou d’après. Téléchargez le "
    "registre de toute la campagne, et donnez-lui la même empreinte\u00a0: il doit la contenir.",
)
SOUND = Message(
    "Sound: {records} records of {scope} ({role}’s export).",
    "Conforme\u00a0: {records} enregistrements {scope} (export {role}).",
)
WHOLE = Message("a whole campaign", "d’une campagne entière")
SESSION = Message("one session", "d’une séance")
CHECKED = Message("Checked", "Vérifié")
UNPROVED = Message("Not proved", "Non prouvé")
COUNT = Message("  {what}: {count}", "  {what}\u00a0: {count}")
NONCES = Message(
    "Only the device that chose a roll’s nonce knows that the server did not: hence its tick.",
    "Seul l’appareil qui a choisi le nonce d’un jet sait que le serveur ne l’a pas fait\u00a0: "
    "d’où sa coche.",
)
PUBLIC_HEAD = Message("Public head: {head}", "Empreinte publique\u00a0: {head}")
WORDS = Message("Check words: {words}", "Mots témoins\u00a0: {words}")
GM_HEAD = Message("GM’s head:   {head}", "Empreinte du MJ\u00a0:    {head}")
HEAD_FOUND = Message(
    "Your head is at line {line}, so nothing that its chain covers has changed up to there.",
    "Votre empreinte est à la ligne {line}\u00a0: rien de ce que couvre sa chaîne n’a changé "
    "jusque-là.",
)
NO_HEAD = Message(
    "A log cut short, or rewritten whole, passes too: give a head that you kept, with --head.",
    "Un registre tronqué, ou réécrit en entier, passe aussi\u00a0: donnez avec --head une "
    "empreinte que vous avez gardée.",
)


@contextmanager
def opened(file: Path) -> Iterator[io.BufferedReader]:
    try:
        with file.open("rb") as stream:
            yield stream
    except OSError as error:
        raise failure(CANNOT_READ.format(file=file, why=error.strerror)) from None


def flawed(flaw: Flaw) -> Message:
    if flaw.message is NEWER_VERSION:
        return NOT_CHECKED.format(why=flaw.message)
    if flaw.line == 1 and flaw.message in (NOT_JSON, NO_HEADER):
        return NOT_A_RECORD  # a spreadsheet given by mistake accuses nobody
    return FLAWED.format(line=flaw.line, why=flaw.message)


def verify(file: Path, head: str | None) -> int:
    terminal = Terminal()
    if head is not None and not re.fullmatch("[0-9a-f]{64}", head := head.strip().lower()):
        raise failure(NOT_A_HEAD)
    try:
        verifier, found = _in_halves(file, head) or _in_one_process(file, head)
    except Flaw as flaw:
        terminal.say(flawed(flaw), "bold red")
        return 1
    if head and not found:
        starts = verifier.header.head, verifier.header.gm_head
        why = HEAD_MISSING if verifier.header.session is None else HEAD_ELSEWHERE
        why = HEAD_BEFORE if head in starts else why
        style = "bold red" if why is HEAD_MISSING else "bold yellow"
        terminal.say(why.format(head=head, line=verifier.line), style)
        return 1
    _report(terminal, verifier)
    terminal.say(NONCES)
    terminal.say(HEAD_FOUND.format(line=found) if found else NO_HEAD)
    return 0


def _in_one_process(file: Path, head: str | None) -> tuple[Verifier, int | None]:
    with opened(file) as stream:
        verifier = Verifier(stream)
        return verifier, _run(verifier, head)


def _in_halves(file: Path, head: str | None) -> tuple[Verifier, int | None] | None:
    """None unless the file is long, and sound."""
    if not is_long(file):
        return None
    with suppress(Exception), on_second_core(check_play, file) as played, opened(file) as stream:
        verifier = Verifier(stream, play=False)
        found = _run(verifier, head)
        verifier.tally.update(played())
        return verifier, found
    return None


def _run(verifier: Verifier, head: str | None) -> int | None:
    """The line of the record that produces this head. The header's heads are only a claim."""
    found = None
    for _ in verifier:
        if head and not found and head in (verifier.head, verifier.gm_head):
            found = verifier.line
    return found


def _report(terminal: Terminal, verifier: Verifier) -> None:
    header, tally = verifier.header, verifier.tally
    scope = WHOLE if header.session is None else SESSION
    sound = SOUND.format(records=verifier.records, scope=scope, role=ROLE_NAME[header.role])
    terminal.say(sound, "bold green")
    for title, findings in (CHECKED, list(Checked)), (UNPROVED, list(Unproved)):
        if counted := [finding for finding in findings if tally[finding]]:
            terminal.line()
            terminal.say(title, "bold")
        for finding in counted:
            terminal.say(COUNT.format(what=finding.value, count=tally[finding]))
    terminal.line()
    terminal.say(PUBLIC_HEAD.format(head=verifier.head))
    terminal.say(WORDS.format(words=head_words(verifier.head)))
    if verifier.gm_head:
        terminal.say(GM_HEAD.format(head=verifier.gm_head))

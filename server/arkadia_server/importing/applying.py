"""Applying a file's sheets to a campaign: each adds a character, or updates one."""

from arkadia_client.protocol.imports import Imported, ImportedSheet, ImportWarning
from arkadia_client.protocol.table_commands import CharacterAdd, CharacterEdit, SheetFields
from arkadia_rules.codes import SKILLS, Derived
from arkadia_rules.messages import Message, RuleError
from arkadia_rules.sheet import HUMAN_SKILL_LIMIT, derive, merge_overrides
from arkadia_rules.text import quotable
from arkadia_server.campaign.decide import decide, refusal_for
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.state import Character
from arkadia_server.importing.matching import match
from arkadia_server.importing.restoring import (
    add_copy,
    fit,
    linked,
    restore_archived,
    restore_harm,
    restore_tracks,
)
from arkadia_server.importing.sheets import ParsedFile, Sheet, at_place
from arkadia_server.refusals import Refusal

STAYS_HIDDEN = Message(
    "{name} already exists, and stays hidden.", "{name} existe déjà, et reste un personnage caché."
)
STAYS_VISIBLE = Message(
    "{name} already exists, and stays visible to the table.",
    "{name} existe déjà, et reste visible de la table.",
)
OVERRIDDEN = Message(
    "{name}: set in place of the formula: {values}.",
    "{name} : la formule est remplacée pour {values}.",
)
BEYOND_HUMAN = Message(
    "{name}: beyond the human range of ±{limit}: {values}.",
    "{name} : au-delà des limites humaines (±{limit}) pour {values}.",
)

_NOBODY = Character("", "")


def apply_sheets(decision: Decision, parsed: ParsedFile, hidden: bool | None) -> Imported:
    """Emit the events of each sheet, or raise a Refusal."""
    ids, sheets, warnings = [], [], [*parsed.warnings]
    given = [*parsed.sheets.values()]
    here: dict[str | None, str] = {}  # ids in this campaign, by those in the file
    for sheet, old in zip(given, match(decision, given, warnings), strict=True):
        try:
            character = _apply(decision, sheet, old, hidden, here, warnings)
        except Refusal as refusal:
            raise at_place(sheet.place, refusal) from None
        new = decision.state.characters[character]
        ids.append(character)
        here[sheet.body.character] = character
        sheets.append(_summary(new, added=old is None))
        warnings += _warnings(sheet, new, hidden if old else None)
    details = [ImportWarning(detail=each.en, detail_fr=each.fr) for each in dict.fromkeys(warnings)]
    details += [
        ImportWarning(detail=why.en, detail_fr=why.fr, question=question)
        for why, question in parsed.guesses
    ]
    return {"characters": ids, "sheets": sheets, "warnings": details, "encoding": parsed.encoding}


def _apply(
    decision: Decision,
    sheet: Sheet,
    old: Character | None,
    hidden: bool | None,
    here: dict[str | None, str],
    warnings: list[Message],
) -> str:
    body, id = sheet.body, old.id if old else decision.next_id
    fields = body.model_dump(exclude_unset=True, include={"name", *SheetFields.model_fields})
    if body.character:
        fit(decision, fields, old, warnings)
    if body.overrides is not None or sheet.derived:
        lifted = old.overrides if old and body.character and body.overrides is not None else ()
        from_columns = _overrides(decision, sheet, old or _NOBODY)
        fields["overrides"] = dict.fromkeys(lifted) | from_columns | (body.overrides or {})
    # Weapons wait for their tracks, which need the character.
    weapons = fields.pop("weapons", None) if body.tracks or body.character else None
    if not old:
        # Only here: a reveal cannot be taken back, so a namesake must never cause one.
        if body.hidden is None and fields.get("owner") is None:
            fields["hidden"] = hidden
            fields.setdefault("party", True if hidden is False else None)
        unlinked = {"weapons": linked(decision, weapons, _NOBODY, {})} if weapons else {}
        added = CharacterAdd.model_validate(fields | unlinked)
        if body.copy_of and decision.is_gm:
            add_copy(decision, added, here.get(body.copy_of, body.copy_of))
        else:
            decide(decision, added)
        fields = {}
    elif old.id != body.character:
        fields["name"] = old.name
    tracks = restore_tracks(decision, body.tracks or [], id, warnings)
    if weapons is not None and (old or (weapons and tracks)):
        fields["weapons"] = linked(decision, weapons, decision.state.characters[id], tracks)
    if fields:
        decide(decision, CharacterEdit.model_validate(fields | {"character": id}))
    restore_harm(decision, body, id, warnings)
    if body.archived:
        restore_archived(decision, id, old, warnings)
    return id


def _overrides(decision: Decision, sheet: Sheet, old: Character) -> dict[Derived, int | None]:
    """A value that agrees with its formula goes on following the skills."""
    try:
        merge_overrides({}, sheet.derived)
    except RuleError as error:
        raise refusal_for(error) from None
    skills = old.skills | (sheet.body.skills or {})
    armour = sheet.derived.get("ARMURE", old.derived.get("ARMURE", 0))
    formulas = derive(skills, armour, {}, decision.state.campaign.settings)
    return {code: None if n == formulas[code] else n for code, n in sheet.derived.items()}


def _summary(character: Character, *, added: bool) -> ImportedSheet:
    return {
        "name": character.name,
        "action": "add" if added else "update",
        "hidden": character.hidden,
        "skills": {code: character.skills[code] for code in SKILLS if code in character.skills},
        "armour": character.armour,
        "overrides": character.overrides,
    }


def _warnings(sheet: Sheet, character: Character, hidden: bool | None) -> list[Message]:
    warnings = []
    name, limit = quotable(character.name), HUMAN_SKILL_LIMIT
    asked = hidden if sheet.body.hidden is None else sheet.body.hidden
    if asked not in (None, character.hidden):
        warnings.append((STAYS_HIDDEN if character.hidden else STAYS_VISIBLE).format(name=name))
    columns = sheet.derived.keys() - (sheet.body.overrides or {}).keys()
    if values := [f"{code} {n}" for code, n in character.overrides.items() if code in columns]:
        warnings.append(OVERRIDDEN.format(name=name, values=", ".join(values)))
    if values := [f"{code} {n}" for code, n in character.skills.items() if abs(n) > limit]:
        warnings.append(BEYOND_HUMAN.format(name=name, limit=limit, values=", ".join(values)))
    return warnings

"""Applying a file's sheets to a campaign: each adds a character, or updates one."""

from collections import defaultdict
from typing import Any

from arkadia_client.protocol.imports import Imported, ImportedSheet, ImportWarning
from arkadia_client.protocol.table_commands import CharacterAdd, CharacterEdit
from arkadia_rules.codes import SKILLS, Derived
from arkadia_rules.messages import Message, RuleError
from arkadia_rules.sheet import HUMAN_SKILL_LIMIT, derive, merge_overrides
from arkadia_rules.text import fold, quotable
from arkadia_server.campaign.decide import decide, refusal_for
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.disclosure import character_disclosure
from arkadia_server.campaign.state import Character
from arkadia_server.importing.sheets import ParsedFile, Sheet, at_place
from arkadia_server.refusals import Reason, Refusal

SEVERAL = Reason(
    "invalid",
    "{count} characters are named “{name}”, so this sheet cannot tell which to update. "
    "Rename them first.",
    "{count} personnages s’appellent « {name} » : impossible de savoir lequel mettre à jour. "
    "Renommez-les d’abord.",
)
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
    """Emit one event for each sheet, or raise a Refusal."""
    namesakes = _editable_by_name(decision)
    ids, sheets, warnings = [], [], [*parsed.warnings]
    for name, sheet in parsed.sheets.items():
        try:
            old = _only(namesakes[name], sheet)
            character = old.id if old else decision.next_id
            decide(decision, _command(decision, sheet, old, hidden))
        except Refusal as refusal:
            raise at_place(sheet.place, refusal) from None
        new = decision.state.characters[character]
        ids.append(character)
        sheets.append(_summary(new, added=old is None))
        warnings += _warnings(sheet, new, hidden if old else None)
    details = [ImportWarning(detail=warning.en, detail_fr=warning.fr) for warning in warnings]
    return {"characters": ids, "sheets": sheets, "warnings": details, "encoding": parsed.encoding}


def _editable_by_name(decision: Decision) -> dict[str, list[Character]]:
    """Only characters that the sender may edit, so that no answer reveals a hidden name."""
    by_name = defaultdict(list)
    for character in decision.state.characters.values():
        if (
            not character.archived
            and character_disclosure(character, decision.viewpoint) == "whole"
        ):
            by_name[fold(character.name)].append(character)
    return by_name


def _only(namesakes: list[Character], sheet: Sheet) -> Character | None:
    if len(namesakes) > 1:
        raise SEVERAL(count=len(namesakes), name=quotable(sheet.body.name))
    return namesakes[0] if namesakes else None


def _command(
    decision: Decision, sheet: Sheet, old: Character | None, hidden: bool | None
) -> CharacterAdd | CharacterEdit:
    fields: dict[str, Any] = sheet.body.model_dump(exclude_unset=True, exclude={"id", "type"})
    if sheet.derived:
        fields["overrides"] = _overrides(decision, sheet, old or _NOBODY)
    if old:
        # `hidden` is left out: a reveal cannot be taken back, so a namesake must never cause one.
        return CharacterEdit.model_validate(fields | {"character": old.id, "name": old.name})
    if sheet.body.hidden is None and sheet.body.owner is None:
        fields["hidden"] = hidden
        fields.setdefault("party", True if hidden is False else None)
    return CharacterAdd.model_validate(fields)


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
    if hidden not in (None, character.hidden) and sheet.body.hidden is None:
        warnings.append((STAYS_HIDDEN if character.hidden else STAYS_VISIBLE).format(name=name))
    if values := [
        f"{code} {n}" for code, n in character.overrides.items() if code in sheet.derived
    ]:
        warnings.append(OVERRIDDEN.format(name=name, values=", ".join(values)))
    if values := [f"{code} {n}" for code, n in character.skills.items() if abs(n) > limit]:
        warnings.append(BEYOND_HUMAN.format(name=name, limit=limit, values=", ".join(values)))
    return warnings

"""The campaign itself: its name, its settings and its sessions."""

import dataclasses

from arkadia_client.protocol.table_commands import (
    CampaignConfigure,
    CampaignEdit,
    SessionEnd,
    SessionStart,
)
from arkadia_rules.settings import Settings
from arkadia_rules.sheet import derive
from arkadia_server.campaign import events
from arkadia_server.campaign.deciders import tracks
from arkadia_server.campaign.decision import NOTHING_TO_CHANGE, Decision
from arkadia_server.campaign.state import Session
from arkadia_server.refusals import Reason

SESSION_OPEN = Reason(
    "conflict", "A session is already under way.", "Une séance est déjà en cours."
)
NO_SESSION = Reason("conflict", "No session is under way.", "Aucune séance n’est en cours.")
LOW_DC = Reason(
    "invalid",
    "A usual DC must be at least 1, and {dc} is not.",
    "Une DC habituelle vaut au moins 1, ce qui n’est pas le cas de {dc}.",
)
REPEATED_DC = Reason(
    "invalid", "The DC {dc} is among the presets twice.", "La DC {dc} est proposée deux fois."
)


def create(decision: Decision, name: str) -> None:
    decision.emit(events.CampaignCreated(name, Settings()))


def edit(decision: Decision, command: CampaignEdit) -> None:
    if command.name is None and command.archived is None:
        raise NOTHING_TO_CHANGE()
    campaign = decision.state.campaign
    archived = campaign.archived if command.archived is None else command.archived
    decision.emit(events.CampaignEdited(command.name or campaign.name, archived))


def configure(decision: Decision, command: CampaignConfigure) -> None:
    changes = command.settings.model_dump(exclude_none=True)
    presets = command.settings.dc_presets or []
    for dc in [changes.get("default_dc", 1), *presets]:
        if dc < 1:
            raise LOW_DC(dc=dc)
        if presets.count(dc) > 1:
            raise REPEATED_DC(dc=dc)
    if "dc_presets" in changes:
        changes["dc_presets"] = tuple(presets)
    old = decision.state.campaign.settings
    settings = dataclasses.replace(old, **changes)
    moves_sheets = derive({}, 0, {}, settings) != derive({}, 0, {}, old)
    moved = {
        id: derived
        for id, sheet in (decision.state.characters.items() if moves_sheets else ())
        if (derived := derive(sheet.skills, sheet.armour, sheet.overrides, settings))
        != sheet.derived
    }
    decision.emit(events.CampaignConfigured(settings, moved))
    tracks.spend_unusable(decision)


def start_session(decision: Decision, command: SessionStart) -> None:
    if decision.state.campaign.session:
        raise SESSION_OPEN()
    decision.emit(events.SessionStarted(Session(decision.next_id, command.name)))


def end_session(decision: Decision, command: SessionEnd) -> None:
    session = decision.state.campaign.session
    if session is None:
        raise NO_SESSION()
    named = Session(session.id, command.name or session.name)
    decision.emit(events.SessionEnded(named, decision.environment.random_hex()))

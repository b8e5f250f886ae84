"""The state, as one viewpoint sees it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from arkadia_client.protocol.proof import canonical, seal
from arkadia_client.protocol.state import (
    CampaignView,
    CharacterView,
    CorruptionView,
    FightState,
    RequestView,
    SceneView,
    SeatView,
    SettingsView,
    SheetView,
    StateView,
    TrackView,
    TraitView,
    WeaponView,
)
from arkadia_rules.codes import DERIVED, SKILLS
from arkadia_rules.corruption import Corruption
from arkadia_rules.settings import Settings
from arkadia_server.campaign.archives import is_listed
from arkadia_server.campaign.disclosure import (
    character_disclosure,
    knows_dc,
    track_disclosure,
    weapon_track,
)
from arkadia_server.campaign.state import Character, Scene, State, Trait, Weapon
from arkadia_server.campaign.turns import table_turn
from arkadia_server.records import GM
from arkadia_server.views.blows import recent_blow_view
from arkadia_server.views.gatherings import day_view, debate_view, plan_view
from arkadia_server.views.preparation import encounter_views, preset_views
from arkadia_server.views.rolls import roll_view

View = TypeVar("View")
ViewOf = Callable[[State, str, str], View | None]


def state_view(state: State, viewpoint: str, *, all_archives: bool = False) -> StateView:
    def seen(view_of: ViewOf[View], ids: Iterable[str]) -> dict[str, View]:
        return {id: view for id in ids if (view := view_of(state, id, viewpoint))}

    return {
        "campaign": campaign_view(state, viewpoint),
        "seats": seen(seat_view, state.seats),
        "characters": seen(character_view if all_archives else listed_character, state.characters),
        "tracks": seen(track_view if all_archives else listed_track, state.tracks),
        "requests": seen(request_view, state.requests),
        "blows": seen(recent_blow_view, state.blows),
    }


def campaign_view(state: State, viewpoint: str) -> CampaignView:
    campaign = state.campaign
    view: CampaignView = {
        "id": campaign.id,
        "name": campaign.name,
        "archived": campaign.archived,
        "settings": settings_view(campaign.settings),
        "session": campaign.session.id if campaign.session else None,
        "session_name": campaign.session.name if campaign.session else None,
        "fight": fight_view(state, viewpoint),
    }
    if viewpoint == GM and campaign.pins:
        view["pins"] = list(campaign.pins)
    if viewpoint == GM and campaign.encounters:
        view["encounters"] = encounter_views(state)
    if viewpoint == GM and campaign.presets:
        view["presets"] = preset_views(state)
    if campaign.today:
        view["day"] = day_view(state, campaign.today, viewpoint)
    if viewpoint == GM and campaign.travel_plan:
        view["travel_plan"] = plan_view(campaign.travel_plan)
    if campaign.debating:
        view["debate"] = debate_view(state, campaign.debating, viewpoint)
    if campaign.scene:
        view["scene"] = _scene(campaign.scene)
    if viewpoint == GM and campaign.readied:
        view["readied"] = [_scene(scene) for scene in campaign.readied]
    return view


def _scene(scene: Scene) -> SceneView:
    view: SceneView = {"id": scene.id, "title": scene.title}
    if scene.picture:
        view["picture"] = scene.picture
    return view


def settings_view(settings: Settings) -> SettingsView:
    return {
        "default_dc": settings.default_dc,
        "dc_presets": list(settings.dc_presets),
        "naturals_decide": settings.naturals_decide,
        "physical_resistance_base": settings.physical_resistance_base,
        "wear_ends": settings.wear_ends,
        "corruption_resets": settings.corruption_resets,
    }


def fight_view(state: State, viewpoint: str) -> FightState | None:
    fight = state.campaign.fight
    if fight is None:
        return None
    turn = fight.turn if viewpoint == GM else table_turn(state, fight)
    if turn is None:
        return None
    order = [id for id in fight.order if viewpoint == GM or not state.is_hidden(id)]
    done = {*turn.earlier(fight.order), turn.character}
    waiting = [id for id in order if id not in done]
    return {"order": order, "turn": turn.character, "round": turn.round, "waiting": waiting}


# Each view below is None for a thing that does not exist, or that the viewpoint cannot see.


def seat_view(state: State, id: str, viewpoint: str) -> SeatView | None:
    seat = state.seats.get(id)
    if seat is None or seat.revoked:
        return None
    return {
        "id": id,
        "name": seat.name,
        "role": seat.role,
        "physical_dice": seat.physical_dice,
        "commitment": state.keys[id].commitment,
    }


def character_view(state: State, id: str, viewpoint: str) -> CharacterView | None:
    character = state.characters.get(id)
    if character is None or (disclosure := character_disclosure(character, viewpoint)) == "nothing":
        return None
    harm = character.harm
    view: CharacterView = {
        "id": id,
        "name": character.name,
        "owner": character.owner,
        "party": character.party,
        "archived": character.archived,
        "harm": {
            "fatigue": harm.get("fatigue", 0),
            "severe": harm.get("severe", 0),
            "critical": harm.get("critical", 0),
        },
    }
    if character.portrait:
        view["portrait"] = character.portrait
    if character.defeated:
        view["defeated"] = True
    if disclosure == "whole":
        view = {**view, **_sheet(state, character, viewpoint)}
    if viewpoint == GM:
        view["hidden"] = character.hidden
        if character.true_name:
            view["true_name"] = character.true_name
        if character.gm_notes:
            view["gm_notes"] = character.gm_notes
        if character.copy_of:
            view["copy_of"] = character.copy_of
    return view


def listed_character(state: State, id: str, viewpoint: str) -> CharacterView | None:
    return character_view(state, id, viewpoint) if is_listed(state, id, viewpoint) else None


def listed_track(state: State, id: str, viewpoint: str) -> TrackView | None:
    view = track_view(state, id, viewpoint)
    return view if view and is_listed(state, view["character"], viewpoint) else None


def corruption_view(corruption: Corruption) -> CorruptionView:
    return {"temporary": corruption.temporary, "permanent": corruption.permanent}


def track_view(state: State, id: str, viewpoint: str) -> TrackView | None:
    track = state.tracks.get(id)
    if track is None or (disclosure := track_disclosure(state, track, viewpoint)) == "nothing":
        return None
    view: TrackView = {
        "id": id,
        "name": track.name,
        "character": track.character,
        "visibility": track.visibility,
        "revision": track.revision,
        "archived": track.archived,
        "masked": disclosure == "masked",
    }
    if disclosure == "whole":
        view["die"] = track.die
        view["threshold"] = track.threshold
        # Only for those who may repair it: it would leak repairs made while it was hidden.
        if viewpoint in (GM, state.owner_of(track.character)):
            view["full_die"] = track.full_die
    return view


def request_view(state: State, id: str, viewpoint: str) -> RequestView | None:
    view = question_view(state, id, viewpoint)
    if view and (answers := state.answers.get(id)):
        view["answers"] = {
            character: seen
            for character, roll in answers.items()
            if (seen := roll_view(roll, viewpoint))
        }
    return view


def question_view(state: State, id: str, viewpoint: str) -> RequestView | None:
    """A request without its answers, which have entries of their own."""
    request = state.requests.get(id)
    if request is None:
        return None
    is_asked = viewpoint in map(state.owner_of, request.characters)
    whole = viewpoint == GM or request.visibility == "public" or is_asked
    view: RequestView = {
        "id": id,
        "visibility": request.visibility,
        "characters": list(request.characters),
        "awaited": list(request.awaited),
        "masked": not whole,
    }
    if request.day:
        view["day"] = request.day
    if request.salt:
        view["seal"] = seal(request.salt, canonical(request.dc))
    if not whole:
        return view
    dc, owners = request.dc, []
    if request.target and request.defence:
        target = state.characters[request.target]
        view["against"] = {
            "defence": request.defence,
            "character": target.id,
            "character_name": target.name,
        }
        dc, owners = target.derived[request.defence], [target.owner]
    view["skill"] = request.skill
    view["dc"] = dc if knows_dc(viewpoint, hide_dc=request.hide_dc, defence_of=owners) else None
    view["label"] = request.label
    view["purpose"] = request.purpose
    if viewpoint == GM:
        view["hide_dc"] = request.hide_dc
    return view


def _sheet(state: State, character: Character, viewpoint: str) -> SheetView:
    overrides = character.overrides
    view: SheetView = {
        "skills": {code: character.skills.get(code, 0) for code in SKILLS},
        "armour": character.armour,
        "overrides": {code: overrides[code] for code in DERIVED if code in overrides},
        "derived": {code: character.derived[code] for code in DERIVED},
        "corruption": corruption_view(character.corruption),
        "talents": [_trait(trait) for trait in character.talents],
        "conditions": [_trait(trait) for trait in character.conditions],
        "weapons": [_weapon(state, character, weapon, viewpoint) for weapon in character.weapons],
        "counters": [{"name": item.name, "value": item.value} for item in character.counters],
    }
    if character.spells:
        view["spells"] = [
            {"name": spell.name, "die": spell.die, "corruption": spell.corruption}
            for spell in character.spells
        ]
    return view


def _trait(trait: Trait) -> TraitView:
    return {
        "label": trait.label,
        "value": trait.value,
        "skills": list(trait.skills),
        "always": trait.always,
    }


def _weapon(state: State, character: Character, weapon: Weapon, viewpoint: str) -> WeaponView:
    track = weapon_track(state, character, weapon, viewpoint)
    return {"name": weapon.name, "skill": weapon.skill, "die": weapon.die, "track": track}

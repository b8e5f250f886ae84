"""Restoring a backup into a store that may be serving. docs/operations.md gives the rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from arkadia_client.protocol.answers import RestoredCampaign, RestoreOutcome
from arkadia_client.protocol.problems import Divergence
from arkadia_server.campaign.deciders import seats
from arkadia_server.campaign.decision import Decision
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.events import KeysRenewed
from arkadia_server.config import Config
from arkadia_server.live.campaign_registry import CampaignRegistry
from arkadia_server.live.environment import SystemEnvironment, new_seed
from arkadia_server.records import Head, Record
from arkadia_server.refusals import Reason, Refusal
from arkadia_server.store.backups.checking import CheckedCampaign
from arkadia_server.store.backups.comparing import Comparison, compare
from arkadia_server.store.backups.writing import Progress, no_progress, save_backup
from arkadia_server.store.database import Duplicate
from arkadia_server.store.opening import Store
from arkadia_server.store.transfers import Batches, End, LogMoved, Rewrite
from arkadia_server.views.recording import build_records

REPLACED = "replaced-"  # starts the name of what a replace saves
RENEWALS_LOOKED_AT = 50

DIVERGED = Reason(
    "conflict",
    "“{name}” went different ways here and in the file after entry {shared} ({at}): {here} more"
    " here, {there} more in the file. Nothing was restored. To keep the file’s, restore it with"
    " replace (?replace=true, or --replace).",
    "« {name} » a pris deux chemins différents, ici et dans le fichier, après l’entrée {shared}"
    " ({at}) : {here} de plus ici, {there} de plus dans le fichier. Rien n’a été restauré. Pour"
    " garder celui du fichier, restaurez-le en remplaçant (?replace=true, ou --replace).",
)
DAMAGED_HERE = Reason(
    "conflict",
    "“{name}” is damaged here, after entry {sound}. Nothing was restored. To put the file in its"
    " place, restore it with replace (?replace=true, or --replace).",
    "« {name} » est abîmée ici, après l’entrée {sound}. Rien n’a été restauré. Pour mettre le"
    " fichier à sa place, restaurez-le en remplaçant (?replace=true, ou --replace).",
)
MAY_NOT_REPLACE = Reason(
    "forbidden",
    "This server’s database role cannot replace a campaign. Nothing was restored. As the"
    " database’s owner, run: arkadia restore FILE --replace",
    "Le rôle de ce serveur dans la base ne peut pas remplacer une campagne. Rien n’a été restauré."
    " En tant que propriétaire de la base, lancez : arkadia restore FICHIER --replace",
)
NOT_SAVED = Reason(
    "unavailable",
    "“{name}” was not replaced, since it could not first be saved in {folder}: {cause}.",
    "« {name} » n’a pas été remplacée, faute de pouvoir d’abord la sauvegarder dans {folder} :"
    " {cause}.",
)
PLAYED_MEANWHILE = Reason(
    "conflict",
    "“{name}” changed here while it was being restored, so the file was not taken. Try again.",
    "« {name} » a changé ici pendant sa restauration : le fichier n’a pas été pris. Réessayez.",
)
ROW_REFUSED = Reason(
    "invalid",
    "The backup of “{name}” is damaged: the database refused one of its rows.",
    "La sauvegarde de « {name} » est abîmée : la base de données a refusé l’une de ses lignes.",
)


class Plan(NamedTuple):
    outcome: RestoreOutcome
    comparison: Comparison
    deletes: bool = False
    to_save: Head | None = None  # how much of the stored log is sound, if it is replaced
    is_sound: bool = True


async def restore_campaigns(
    registry: CampaignRegistry,
    config: Config,
    campaigns: Sequence[CheckedCampaign],
    *,
    replace: bool = False,
    progress: Progress = no_progress,
) -> list[RestoredCampaign]:
    """Takes what `checked_backup` gives. If one campaign is refused, none is restored."""
    store, done = registry.store, 0
    total = sum(saved.head.position for saved in campaigns)

    def counted(batches: Batches) -> Batches:
        for records in batches:
            yield records
            progress(min(total, done + records[-1].position), total)

    async with store.transfers.lock:
        await store.transfers.drop_unfinished()
        plans = [await _plan(store, saved, replace) for saved in campaigns]
        restored: list[RestoredCampaign] = []
        for plan in plans:
            saved, kept = plan.comparison.saved, None
            if plan.outcome != "unchanged":
                async with registry.paused(saved.id) as runner:
                    if await store.transfers.end(saved.id) != plan.comparison.end:
                        plan = await _plan(store, saved, replace)
                    if plan.to_save:
                        kept = await _save_replaced(store, config, saved, plan.to_save)
                    try:
                        await _write(store, plan, counted)
                    finally:
                        if plan.deletes or plan.outcome == "added":
                            runner.forget()
            done += saved.head.position
            restored.append(
                {
                    "id": saved.id,
                    "name": saved.state.campaign.name,
                    "outcome": plan.outcome,
                    "events": saved.head.position,
                    "saved_as": str(kept) if kept else None,
                }
            )
    return restored


async def _plan(store: Store, saved: CheckedCampaign, replace: bool) -> Plan:
    end = await store.transfers.end(saved.id)
    if not await store.transfers.holds(saved.id):
        return Plan("added", Comparison(saved, end, None, []))
    scan = await store.scan(saved.id)
    sound, is_sound = scan.head, scan.fault is None
    comparison = await compare(store, saved, end)
    shared, size = comparison.shared, saved.head.position
    if is_sound and shared == end.position < size:
        return Plan("updated", comparison)
    if replace:
        if not await store.transfers.may_delete():
            raise MAY_NOT_REPLACE()
        return Plan("replaced", comparison, True, sound if sound.position else None, is_sound)
    if not is_sound:
        refusal = DAMAGED_HERE(name=saved.state.campaign.name, sound=sound.position)
        refusal.members["campaign"] = saved.id
        raise refusal
    if shared == size:
        return Plan("unchanged", comparison)
    if await _was_only_opened(store, comparison) and await store.transfers.may_delete():
        return Plan("updated", comparison, deletes=True)
    raise _diverged(comparison)


async def _was_only_opened(store: Store, comparison: Comparison) -> bool:
    """Opening a restored campaign renews its keys. That is not play, and gives way to a file."""
    extra = comparison.end.position - comparison.shared
    if extra > RENEWALS_LOOKED_AT:
        return False
    records = await store.records(comparison.saved.id, comparison.shared, extra)
    try:
        return all(isinstance(decode_event(each.event).fact, KeysRenewed) for each in records)
    except UnknownEvent:
        return False


def _diverged(comparison: Comparison) -> Refusal:
    saved, shared, last = comparison.saved, comparison.shared, comparison.last_shared
    at = decode_event(last.event).at if last else None
    where: Divergence = {
        "name": saved.state.campaign.name,
        "at": at,
        "shared": shared,
        "here": comparison.end.position - shared,
        "there": saved.head.position - shared,
    }
    refusal = DIVERGED(**{**where, "at": f"{at[:16].replace('T', ' ')} UTC" if at else "–"})
    refusal.members |= {"campaign": saved.id, "divergence": where}
    refusal.members |= {"entry": last.id} if last else {}
    return refusal


async def _save_replaced(store: Store, config: Config, saved: CheckedCampaign, head: Head) -> Path:
    folder = (config.backups_folder or config.state) / saved.id
    file = folder / f"{REPLACED}{datetime.now(UTC):%Y%m%dT%H%M%S}Z-{head.hash[:8]}.backup"
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        await save_backup(store, {saved.id: head}, file)
    except OSError as error:
        name = saved.state.campaign.name
        raise NOT_SAVED(name=name, folder=folder, cause=error.strerror) from None
    return file


async def _write(store: Store, plan: Plan, counted: Callable[[Batches], Batches]) -> None:
    comparison, transfers = plan.comparison, store.transfers
    saved, end = comparison.saved, comparison.end
    try:
        if plan.outcome == "added":
            batches = counted(comparison.after(0, []))
            await transfers.add(saved.id, new_seed(), saved.tokens, batches)
        elif plan.deletes:
            await _rewrite(store, plan, counted)
        elif plan.outcome == "updated":
            # Keys from another seed are renewed by whoever runs the campaign next. If they are
            # from this one, the store was once further on, and may have disclosed them.
            environment = SystemEnvironment(await store.seed(saved.id) or b"")
            closing = _renewal(saved, environment) if environment.has_keys_of(saved.state) else []
            batches = counted(comparison.after(end.position, closing))
            await transfers.extend(saved.id, end, saved.tokens, batches)
    except (LogMoved, Duplicate, ValueError, OverflowError) as error:
        moved = isinstance(error, LogMoved) or await transfers.end(saved.id) != end
        raise (PLAYED_MEANWHILE if moved else ROW_REFUSED)(name=saved.state.campaign.name) from None


async def _rewrite(store: Store, plan: Plan, counted: Callable[[Batches], Batches]) -> None:
    comparison, saved, seed = plan.comparison, plan.comparison.saved, new_seed()
    # Renewed at once: another node may hold the old seed, and be no further on than the file.
    closing = _renewal(saved, SystemEnvironment(seed))
    change, end = comparison.rewrite(closing), comparison.end
    with suppress(Duplicate):
        change = change._replace(rest=counted(change.rest), beyond=counted(change.beyond))
        await store.transfers.rewrite(saved.id, change, seed, saved.tokens)
        if plan.is_sound or not (await store.scan(saved.id)).fault:
            return
        end = End(closing[-1].position, closing[-1].hash)
    # Damage where a comparison does not look, or one command at two places: keep nothing.
    # If the log no longer stops at `end`, another node has confirmed a roll, and this is refused.
    change = Rewrite(end, [], [], 0, comparison.after(0, closing))
    await store.transfers.rewrite(saved.id, change, seed, saved.tokens)


def _renewal(saved: CheckedCampaign, environment: SystemEnvironment) -> list[Record]:
    decision = Decision(saved.state, None, environment, {})
    seats.renew_keys(decision)
    return build_records(decision.steps, saved.head, None)

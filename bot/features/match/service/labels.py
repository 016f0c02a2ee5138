"""Gives the people in a group's matches the labels that they have in that group."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.match.rules.record import Record
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Player
from bot.features.people.store.roster import Roster
from bot.storage import keys
from bot.storage.store import Store


async def labelling(
    roster: Roster, match: Record, decide: Callable[[Record], Record]
) -> Callable[[Record], Record]:
    """Wrap `decide` so that it also labels everyone in `match`, the challenge or match that it makes."""
    if match.club is None:
        return decide
    labelled: dict[Player | None, Player] = {}
    for player in match.people:
        # A name that was copied from an earlier record must not undo a later renaming.
        is_copy = player is not match.players[-1] and (match.offer is None or match.offer.rematch)
        [today] = await roster.recall(match.club, [player]) if is_copy else [player]
        labelled[player] = await roster.enter(match.club, today, as_guest=match.is_open)

    def decide_and_label(before: Record) -> Record:
        after = decide(before)
        offer = after.offer and replace(
            after.offer, invitee=labelled.get(after.offer.invitee, after.offer.invitee)
        )
        players = tuple(labelled.get(player, player) for player in after.players)
        is_same = (players, offer) == (after.players, after.offer)
        return after if is_same else replace(after, players=players, offer=offer)

    return decide_and_label


async def release_guests(store: Store, challenge: Record) -> None:
    """Take off the group's roster those whom only this challenge named, once it has come to nothing."""
    if (club := challenge.club) is None:
        return
    others = await store.of(Records).readable(await store.of(Lists).live(keys.club(club)))
    still_named = {player.id for other in others if not other.ending for player in other.people}
    for player in challenge.people:
        if player.id is not None and player.id not in still_named:
            await store.of(Roster).release(club, player.id)

"""People's names as plain text: what is kept of one, and how namesakes are told apart."""

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.features.people.rules.players import Player, Prefs
from bot.i18n import Translator
from bot.text import clean

_LONGEST_AKA = 10
"""The longest surname shown. With it, /score still fits in one message for ten matches between namesakes."""
_UNSEEN = dict.fromkeys([ord("\N{ZERO WIDTH JOINER}"), *range(0xFE00, 0xFE10)])
"""Characters that a name keeps for the sake of emoji, but that are no help in telling two names apart."""


def person(user_id: int, names: Iterable[str | None], prefs: Prefs) -> Player:
    """A player from a first name, a last name and a username, any of which may be missing or blank."""
    name, aka, *_ = *filter(None, map(clean, names)), "", ""
    return Player(user_id, name, aka, prefs=prefs)


def label(name: str, player: Player) -> str:
    """A name with whatever the player's tag adds to it."""
    if player.tag == "aka":
        return f"{name} {clean(player.aka, _LONGEST_AKA)}".rstrip()
    return name if player.tag in (None, 1) else f"{name} ({player.tag})"


def labellings(player: Player) -> Iterator[Player]:
    """The player with each tag that a group could give them, the plainest first. There is no last."""
    yield replace(player, tag=1)
    if player.aka:
        yield replace(player, tag="aka")
    for number in itertools.count(2):
        yield replace(player, tag=number)


def look(name: str) -> str:
    """A key that is equal for names that a reader can't tell apart."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_UNSEEN)


def plain(t: Translator, players: Sequence[Player]) -> list[str]:
    """What to call people who are shown together, on a button or in a picture. No two are called the same.

    Those whom a group has tagged keep their labels, and the rest are told apart from whoever is beside them.
    """
    names = [label(_own(t, player), player) for player in players]
    longer = [
        label(name, replace(player, tag="aka")) if shared and not player.tag else name
        for name, player, shared in zip(names, players, _shared(names), strict=True)
    ]
    numbered = [f"{_own(t, player)} ({number})" for number, player in enumerate(players, 1)]
    told = [
        by_number if shared and not player.tag else name
        for name, by_number, player, shared in zip(longer, numbered, players, _shared(longer), strict=True)
    ]
    # Someone's own name may be just what another has been numbered into, and two groups' labels may meet.
    return numbered if any(_shared(told)) else told


def _own(t: Translator, player: Player) -> str:
    if player.level:
        return t("Computer")
    return player.name or t("Anonymous")


def _shared(names: Sequence[str]) -> list[bool]:
    """For each name, whether another one looks the same."""
    looks = list(map(look, names))
    return [looks.count(one) > 1 for one in looks]

"""Challenges as the page shows them, and the other ways to a new match."""

from collections.abc import Mapping, Sequence

from bot.ai import LEVELS
from bot.features.match.rules import offers
from bot.features.match.rules.outline import Offer
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Group, Player, Profile
from bot.features.terms import words as terms_words
from bot.features.terms.rules import Terms
from bot.locale import Locale
from bot.phrases import dotted, duration, lines
from bot.telegram import screen
from bot.web.gate import Json


def new_match(t: Locale, profile: Profile) -> Json:
    return {
        "levels": {level: phrases.level(t, level) for level in LEVELS},
        "terms": _unusual(t, profile.terms),
    }


def recent(t: Locale, opponents: Mapping[str, Player], waiting: Sequence[MatchView]) -> list[Json]:
    """Past opponents, each by their last match, but for those with whom a challenge is open already."""
    asked = {player.id for match in waiting for player in match.people}
    named = zip(opponents.items(), plain(t, list(opponents.values())), strict=True)
    return [{"past": past, "name": name} for (past, player), name in named if player.id not in asked]


def invitation(t: Locale, match: MatchView | None, now: float) -> Json:
    if match is None:
        return {"state": "closed"}
    if match.offer is None:
        return {"state": "begun"}
    return {
        "state": "open",
        "challenge": challenge(t, match, now),
        "terms": terms_words.brief(t, match.terms),
    }


def challenge(t: Locale, match: MatchView, now: float) -> Json:
    """An open challenge, for its author or for someone who may accept it."""
    offer, venue, is_own = offers.open_offer(match), match.venue, match.seat == 0
    names = plain(t, match.people)
    if is_own:
        name, about = names[1] if offer.invitee else _unnamed(t, match, offer), _awaited(t, match, offer, now)
    else:
        name, about = names[0], t("Offers a rematch") if offer.rematch else t("Invites you to play gin rummy")
    return {
        "id": match.id,
        "edition": offer.edition,
        "is_own": is_own,
        "is_personal": offer.invitee is not None or offer.username is not None,
        "needs_link": is_own and offers.needs_link(match),
        "name": name,
        "about": about,
        "follows": phrases.rematch_of(t, offer.last, *names) if offer.last else None,
        "group": t("In the group “{title}”", title=venue.title) if isinstance(venue, Group) else None,
        "terms": _unusual(t, match.terms),
    }


def message(t: Locale, match: MatchView) -> screen.Screen:
    """What a friend is sent. It comes from the player, so it needs no name."""
    text = lines("🃏 " + t("Shall we play gin rummy?"), terms_words.brief(t, match.terms))
    return screen.Screen(text, [[screen.link(t("✅ Accept"), _link(t, match))]])


def share_link(t: Locale, match: MatchView) -> str:
    return screen.share_link(_link(t, match), t("Shall we play gin rummy?"))


def _link(t: Locale, match: MatchView) -> str:
    return t.way_in(f"j_{match.id}")


def _unusual(t: Locale, terms: Terms) -> str | None:
    """How the terms differ from the usual, on one line."""
    usual = Terms()
    rules = terms_words.rules_line(t, terms.rules).splitlines() if terms.rules != usual.rules else []
    clock = (
        t("Time for a turn: {duration}", duration=duration(t, terms.clock)) if terms.clock else t("No clock")
    )
    memory = t("By memory") if terms.by_memory else None
    return dotted(*rules, clock if terms.clock != usual.clock else None, memory) or None


def _unnamed(t: Locale, match: MatchView, offer: Offer) -> str:
    """What stands for the name of an opponent who isn't known yet."""
    if offer.username:
        return f"@{offer.username}"
    if offer.solo:
        return t("Computer")
    return t("An open challenge") if match.venue else t("Your invitation")


def _awaited(t: Locale, match: MatchView, offer: Offer, now: float) -> str:
    if offer.solo:
        return t("Choose its level in the chat")
    if offer.rematch:
        return t("You offer a rematch")
    if offer.invitee and offers.needs_link(match):
        return t("Sees it only in the app: better send the link too")
    assert match.deadline is not None
    return t("Time to answer: {duration}", duration=duration(t, max(match.deadline - now, 1)))

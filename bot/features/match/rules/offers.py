"""What can happen to a challenge. Each function is pure: it returns the next record, or refuses."""

from dataclasses import replace

from bot.features.match.rules.outline import Ending, Offer, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.start import begin
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.refusals import Refused, Why


def open_offer(record: Outline) -> Offer:
    if record.offer is None:
        raise Refused(MatchWhy.ALREADY_ACCEPTED)
    if record.ending:
        raise Refused(MatchWhy.GONE)
    return record.offer


def own_offer(record: Outline, user_id: int | None) -> Offer:
    offer = open_offer(record)
    if record.players[0].id != user_id:
        raise Refused(MatchWhy.NOT_THE_AUTHOR)
    return offer


def offer_to(record: Outline, user_id: int | None, username: str | None) -> Offer:
    """The offer, if this person may accept it."""
    offer = open_offer(record)
    if record.players[0].id == user_id:
        raise Refused(MatchWhy.REMATCH_OFFERED if offer.rematch else MatchWhy.OWN_CHALLENGE)
    if not (offer.is_for_anyone or offer.names(user_id, username)):
        raise Refused(MatchWhy.ANOTHER_USERNAME if offer.username else MatchWhy.SOMEONE_ELSES_CHALLENGE)
    return offer


def accept(
    record: Record, player: Player, username: str | None, edition: int, seed: str, now: float
) -> Record:
    if offer_to(record, player.id, username).edition != edition:
        raise Refused(MatchWhy.TERMS_CHANGED)
    return _begin(record, player, seed, now)


def play_computer(record: Record, user_id: int | None, level: str, seed: str, now: float) -> Record:
    offer = own_offer(record, user_id)
    if offer.username or (offer.invitee and not offer.invitee.level):
        raise Refused(Why.OLD_BUTTON)  # the friend's own lists hold this challenge
    # The computer doesn't mind waiting.
    record = replace(record, terms=replace(record.terms, clock=None))
    return _begin(record, Player(level=level), seed, now)


def is_invitation(record: Outline) -> bool:
    """Whether it is a challenge for whoever has its link."""
    return record.venue is None and record.offer is not None and record.offer.is_for_anyone


def is_shown(record: Outline, user_id: int, username: str | None) -> bool:
    """Whether its id shows it to this person in the Mini App, which can't tell who is in a group."""
    if record.offer and record.ending:
        return False
    return record.names(user_id, username) or is_invitation(record)


def needs_link(record: Outline) -> bool:
    """Whether it is a challenge that reaches no one unless its author sends the link."""
    offer = record.offer
    return offer is not None and record.venue is None and not (offer.solo or offer.told_in_private)


def set_aside(record: Record) -> Record:
    if record.offer is None or record.ending or record.offer.aside:
        return record
    return replace(record, offer=replace(record.offer, aside=True, page=""))


def drop_call(record: Record) -> Record:
    """Note that the friend couldn't be told in private, which leaves the link to invite them by."""
    if record.offer is None or record.ending or not record.offer.called:
        return record
    return replace(record, offer=replace(record.offer, called=False))


def amend(record: Record, user_id: int, terms: Terms, page: str) -> Record:
    offer = own_offer(record, user_id)
    edition = offer.edition + (terms != record.terms)
    return replace(record, terms=terms, offer=replace(offer, edition=edition, page=page))


def call_off(record: Record, user_id: int, username: str | None) -> Record:
    """The author cancels a challenge, or the friend that it names declines it."""
    if open_offer(record).names(user_id, username):
        return replace(record, ending=Ending.DECLINED)
    own_offer(record, user_id)
    return replace(record, ending=Ending.CANCELLED)


def remove(record: Record, club_id: int) -> Record:
    """An admin of that group cancels someone else's challenge."""
    offer = open_offer(record)
    if record.club != club_id:
        raise Refused(MatchWhy.NOT_THE_AUTHOR)
    return replace(record, ending=Ending.CANCELLED, offer=replace(offer, by_admin=True))


def _begin(record: Record, opponent: Player, seed: str, now: float) -> Record:
    players = record.players[0], opponent
    return begin(
        record.id, players, record.terms, seed, record.origin, now=now, venue=record.venue, rev=record.rev
    )

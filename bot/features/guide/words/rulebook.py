"""The rules in full, for /rules and the Mini App's page. Their only markup is <b>, around a term."""

from dataclasses import dataclass

from bot.features.guide.words import scoring
from bot.features.terms import words as terms
from bot.features.terms.rules import Terms
from bot.game import Cards, Rules, parse_cards
from bot.locale import Locale


@dataclass(frozen=True, slots=True)
class Point:
    text: str
    cards: Cards = ()
    """An example, which follows the text."""


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    points: list[Point]
    is_numbered: bool = False


def preset(t: Locale, rules: Rules) -> str:
    return terms.preset_in_passing(t, rules)


def topics(t: Locale, agreed: Terms) -> list[Topic]:
    rules = agreed.rules
    ending = _topic(t("The end of a round"), *scoring.explained(t, agreed))
    return [_melds(t), _turn(t), ending, _examples(t, rules), _mistakes(t, rules), tips(t, rules)]


def tips(t: Locale, rules: Rules) -> Topic:
    routine = [
        t(
            "Take the upcard only if it improves your hand at once, by making or extending a meld. "
            "Otherwise draw from the stock."
        ),
        t("Keep pairs and neighbours in a suit: one card turns them into a meld."),
        t("Shed the costliest of the useless cards."),
    ]
    if rules.knock_limit != 0:
        routine.append(t("Don't always wait for gin: an early knock often scores well."))
    return Topic(t("Tips for each turn"), list(map(Point, routine)), is_numbered=True)


def _melds(t: Locale) -> Topic:
    values = t(
        "There are 52 cards, and each player has 10. An ace counts 1, a face card 10, the rest their number."
    )
    points = [
        Point(values),
        Point(t("A <b>set</b> is 3 or 4 cards of one rank:"), parse_cards("7c 7d 7h")),
        Point(t("A <b>run</b> is 3 or more cards of one suit in a row:"), parse_cards("3s 4s 5s 6s")),
        Point(t("The cards outside melds add up to your <b>deadwood</b>. The less, the better.")),
    ]
    return Topic(t("Cards and melds"), points)


def _turn(t: Locale) -> Topic:
    return _topic(
        t("A turn"),
        t(
            "Take the upcard or draw from the stock, then discard one card. An upcard can't go back in the "
            "same turn."
        ),
        t(
            "The lower cut deals first, and then the deal alternates. The first upcard is offered to the "
            "non-dealer, then to the dealer. If both pass, the non-dealer draws from the stock."
        ),
    )


def _examples(t: Locale, rules: Rules) -> Topic:
    theirs, gin = 27, rules.gin_bonus
    examples = [
        *_knock_examples(t, rules, theirs),
        t(
            "You go gin, and the opponent has {theirs}: you score {sum}.",
            theirs=theirs,
            sum=_sum(theirs, gin),
        ),
    ]
    if rules.spades_double:
        doubled = f"({theirs} + {gin}) × 2 = {(theirs + gin) * 2}"
        examples.append(t("The same gin, if the first upcard is a spade: {sum}.", sum=doubled))
    if (big := rules.big_gin_bonus) is not None:
        examples.append(
            t(
                "You go big gin, and the opponent has {theirs}: you score {sum}.",
                theirs=theirs,
                sum=_sum(theirs, big),
            )
        )
    return _topic(t("Examples"), *examples)


def _knock_examples(t: Locale, rules: Rules, theirs: int) -> list[str]:
    [upcard] = parse_cards("8d")
    own = min(upcard.value, rules.knock_limit_for(upcard))
    if not own:
        return []
    low, bonus = max(own - 3, 1), rules.undercut_bonus
    knock = t(
        "You knock with {own}, and the opponent is left with {theirs}: you score {sum}.",
        own=own,
        theirs=theirs,
        sum=_sum(theirs, -own),
    )
    undercut = t(
        "You knock with {own}, and the opponent is left with {theirs}: they score {sum}.",
        own=own,
        theirs=low,
        sum=_sum(own, -low, bonus),
    )
    if rules.undercut_penalty:
        undercut += " " + t("You lose {penalty}.", penalty=rules.undercut_penalty)
    limit = t("The first upcard is {card}, so a knock takes {own} or less.", card=upcard, own=own)
    return [limit, knock, undercut] if rules.knock_limit is None else [knock, undercut]


def _mistakes(t: Locale, rules: Rules) -> Topic:
    mistakes = [
        t(
            "The ace is only low: {low} is a run, and {high} is not.",
            low=_cards(t, "Ah 2h 3h"),
            high=_cards(t, "Qh Kh Ah"),
        ),
        t("A card is in one meld at most."),
    ]
    if rules.knock_limit != 0:
        mistakes += [
            t("Equal deadwood is an undercut too."),
            t(
                "Layoffs chain: {meld} takes {first} and then {second}.",
                meld=_cards(t, "5s 6s 7s"),
                first=_cards(t, "8s"),
                second=_cards(t, "9s"),
            ),
            t("Nothing is laid off on deadwood, or after gin."),
        ]
    return _topic(t("Common mistakes in counting"), *mistakes)


def _sum(first: int, *rest: int) -> str:
    signed = (f"− {-term}" if term < 0 else f"+ {term}" for term in rest)
    return f"{first} {' '.join(signed)} = {first + sum(rest)}"


def _topic(title: str, *sentences: str) -> Topic:
    return Topic(title, list(map(Point, sentences)))


def _cards(t: Locale, text: str) -> str:
    return t.cards(parse_cards(text))

"""The tutorial's lessons. Each prepares a position, and lets the engine say which answer is right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.features.guide.rules import deal
from bot.features.match.chat.screens.table_buttons import card_label, hand_rows
from bot.features.match.words import phrases, refusals
from bot.features.match.words.play import move_label
from bot.game import (
    Action,
    Card,
    Cards,
    IllegalMove,
    Move,
    Outcome,
    Round,
    arrange,
    defend,
    is_meld,
    parse_cards,
)
from bot.game.moves import DRAW, PASS, TAKE
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import paragraphs


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    right: bool
    reason: str
    """Plain text, short enough for a toast."""


@dataclass(frozen=True, slots=True)
class Lesson:
    text: str
    answers: Sequence[Sequence[Answer]]
    """As rows of buttons."""


_HAND = "7c 7d 7h 4s 5s 6s Qc 5h 2d Ac"
_GIN_HAND = "7c 7d 7h 3s 4s 5s 6s 8d 9d 2d"
_OPPONENT = "Jd Qd Kd 9c 9h 7s 4c 2c 2h Ah"


def _sets(t: Locale) -> Lesson:
    text = t(
        "You and your opponent have 10 cards each, and the aim is to arrange yours into <b>melds</b>. "
        "There are two kinds. The first is a <b>set</b>: 3 or 4 cards of one rank.\n\n"
        "Which of these is a set?"
    )
    return _which_meld(t, text, "9s 9h", "Kc Qd Kh", "7c 7d 7h")


def _runs(t: Locale) -> Lesson:
    text = t(
        "The second kind is a <b>run</b>: 3 or more cards of one suit in a row.\n\nWhich of these is a run?"
    )
    return _which_meld(t, text, "4s 5h 6s", "4s 5s 6s", "8d 9d Jd")


def _low_ace(t: Locale) -> Lesson:
    text = t(
        "The <b>ace</b> is the lowest card here: it comes just before the two.\n\nWhich of these is a run?"
    )
    return _which_meld(t, text, "Ah 2h 3h", "Qh Kh Ah", "Kh Ah 2h")


def _deadwood(t: Locale) -> Lesson:
    hand = parse_cards(_HAND)
    layout = arrange(hand)
    text = t(
        "The cards outside melds add up to your <b>deadwood</b>. An ace counts 1, a face card 10, the "
        "rest their number. The less, the better.\n\n"
        "{melds}\n"
        "Unmelded: {loose}\n\n"
        "What is the deadwood of this hand?",
        melds=phrases.melds(t, layout),
        loose=t.cards(layout.loose),
    )
    sum_ = " + ".join(str(card.value) for card in layout.loose)
    guesses = {
        sum(card.rank + 1 for card in layout.loose): t("A queen counts 10, like every face card."),
        sum(card.value if card.rank else 11 for card in layout.loose): t("An ace counts 1."),
        sum(card.value for card in hand): t("Cards in melds don't count."),
        layout.deadwood: t(
            "{sum} = {points}. In a match I do the counting for you.", sum=sum_, points=layout.deadwood
        ),
    }
    return Lesson(
        text, [[Answer(str(guess), guess == layout.deadwood, guesses[guess]) for guess in sorted(guesses)]]
    )


def _picking_up(t: Locale) -> Lesson:
    round_ = deal(_HAND, _OPPONENT, rest="3s")
    view, upcard = round_.view(0), round_.first_upcard
    meld = next((meld for meld in round_.play(TAKE).view(0).layout().melds if upcard in meld), ())
    text = paragraphs(
        t(
            "A <b>turn</b> has two steps. First you pick up a card: the upcard, which lies on top of the "
            "discards, or an unseen one from the stock."
        ),
        lines(phrases.hand(t, view.layout()), phrases.upcard(t, view)),
        t("Which is better here?"),
    )
    fits = t("{card} goes into the meld {meld}.", card=upcard, meld=t.cards(meld))
    answers = [
        Answer(move_label(t, view, TAKE), bool(meld), fits),
        Answer(
            move_label(t, view, DRAW), not meld, t("That is allowed, but look at the upcard.") + f" {fits}"
        ),
    ]
    return Lesson(text, [answers])


def _no_way_back(t: Locale) -> Lesson:
    round_ = deal(_HAND, _OPPONENT, rest="3s").play(TAKE)

    def judge(card: Card) -> tuple[bool, str]:
        try:
            round_.play(Move(Action.DISCARD, card))
        except IllegalMove as error:
            return True, refusals.illegal(t, error)
        return False, t("The rules let you discard {card}. Which card have you just taken?", card=card)

    text = t(
        "One card can't be discarded: the <b>upcard that you have just taken</b>. Here you have taken a "
        "three.\n\n"
        "Press the card that can't go back."
    )
    return Lesson(text, _cards(t, round_, judge))


def _discarding(t: Locale) -> Lesson:
    round_ = deal(_HAND, _OPPONENT, rest="3s").play(TAKE)
    text = t("Now discard for real.\n\nPress the card without which your deadwood is least.")
    return Lesson(text, _cards(t, round_, _least_deadwood(t, round_)))


def _passing(t: Locale) -> Lesson:
    round_ = deal(_HAND, _OPPONENT, rest="Ks")
    view, upcard = round_.view(0), round_.first_upcard
    useless = upcard in round_.play(TAKE).view(0).layout().loose
    text = paragraphs(
        t(
            "A round's first turn is special: the stock is closed. Either take the first upcard, or "
            "<b>pass</b>, and it is offered to your opponent. If both pass, play starts from the stock."
        ),
        lines(phrases.hand(t, view.layout()), phrases.upcard(t, view)),
        t("Which is better here?"),
    )
    reason = t("{card} fits no meld, so it is better to pass.", card=upcard)
    answers = [Answer(move_label(t, view, move), (move == PASS) == useless, reason) for move in (TAKE, PASS)]
    return Lesson(text, [answers])


def _knock(t: Locale) -> Lesson:
    round_ = deal(_HAND, _OPPONENT, rest="3s").play(TAKE)
    view = round_.view(0)

    def answer(card: Card) -> Answer:
        move = Move(Action.KNOCK, card)
        try:
            result = round_.play(move).result
        except IllegalMove as error:
            return Answer(move_label(t, view, move), False, refusals.illegal(t, error))
        own, theirs = (layout.deadwood for layout in result.layouts) if result else (0, 0)
        reason = t(
            "The hands are shown. Your opponent is left with {theirs}, so you score {theirs} − {own} = "
            "{points}.",
            theirs=theirs,
            own=own,
            points=theirs - own,
        )
        return Answer(move_label(t, view, move), True, reason)

    text = paragraphs(
        t(
            "If your deadwood after the discard is {limit} or less, you may <b>knock</b>. That ends the "
            "round, and you score the difference between the two deadwoods.",
            limit=view.knock_limit,
        ),
        phrases.hand(t, view.layout()),
        t("Which knock is allowed?"),
    )
    return Lesson(text, [[answer(card)] for card in parse_cards("5h Qc 2d")])


def _layoff(t: Locale) -> Lesson:
    melds = [parse_cards(meld) for meld in ("8c 8d 8h", "9s Ts Js", "3h 4h 5h")]
    loose, hand = parse_cards("4c"), parse_cards("5c 6c 7c 2c 2d 2s Qs Kd 9d 4d")
    before, after = arrange(hand), defend(melds, hand)

    def judge(card: Card) -> tuple[bool, str]:
        if card in after.laid_off:
            return True, t(
                "{card} joins your opponent's meld, and your deadwood falls from {before} to {after}. In "
                "a match I lay off for you.",
                card=card,
                before=before.deadwood,
                after=after.deadwood,
            )
        return False, t(
            "{card} extends none of your opponent's melds, and nothing goes on their deadwood.", card=card
        )

    text = t(
        "Now your opponent knocks. You may <b>lay off</b>: add your loose cards to their melds, so that "
        "they don't count against you.\n\n"
        "Your opponent shows:\n"
        "{melds}\n"
        "Unmelded: {loose}\n\n"
        "Which of your loose cards can be laid off?",
        melds=lines(*map(t.cards, melds)),
        loose=t.cards(loose),
    )
    return Lesson(text, [[Answer(t.card(card), *judge(card)) for card in before.loose]])


def _undercut(t: Locale) -> Lesson:
    round_ = deal(_HAND, "Jd Qd Kd 9c 9h 9d 9s 2c 2h Ah", rest="3s").play(TAKE)
    result = round_.play(Move.parse("knock Qc")).result
    if result is None or result.outcome is not Outcome.UNDERCUT:
        raise AssertionError("this position is prepared for an undercut")
    own, theirs = (layout.deadwood for layout in result.layouts)
    text = t(
        "A knock has its risk. If your opponent's deadwood is the same as yours or less, it is an "
        "<b>undercut</b>: they score the difference and a bonus of {bonus}.\n\n"
        "You knock with {own}, and your opponent has {theirs}. Who scores?",
        bonus=result.bonus,
        own=own,
        theirs=theirs,
    )
    reason = t(
        "It is an undercut, so your opponent scores {own} − {theirs} + {bonus} = {points}.",
        own=own,
        theirs=theirs,
        bonus=result.bonus,
        points=result.points[1],
    )
    gap = own - theirs
    guesses = {
        (gap, 0): t("I do: +{points}", points=gap),
        (0, gap): t("My opponent: +{points}", points=gap),
        (0, gap + result.bonus): t("My opponent: +{points}", points=gap + result.bonus),
    }
    return Lesson(
        text, [[Answer(label, points == result.points, reason)] for points, label in guesses.items()]
    )


def _gin(t: Locale) -> Lesson:
    round_ = deal(_GIN_HAND, _OPPONENT, rest="Td").play(TAKE)
    view = round_.view(0)
    gin = Move(Action.KNOCK, view.layout().loose[0])

    def judge(card: Card) -> tuple[bool, str]:
        least, reason = _least_deadwood(t, round_)(card)
        plain = t("That is the card, but a plain discard lets the round go on. Press “Gin”.")
        return False, plain if least else reason

    text = t(
        "A knock with no deadwood at all is <b>gin</b>. You score your opponent's deadwood and a bonus of "
        "{bonus}, with no layoffs and no undercut.\n\n"
        "You have gin. End the round.",
        bonus=round_.rules.gin_bonus,
    )
    reason = t("Gin, like a knock, has a button of its own. It appears whenever you may press it.")
    return Lesson(text, [*_cards(t, round_, judge), [Answer(move_label(t, view, gin), True, reason)]])


def _discard_for_gin(t: Locale) -> Lesson:
    """A lesson that is kept for the buttons in people's chats. It isn't taught: a discard isn't gin."""
    round_ = deal(_GIN_HAND, _OPPONENT, rest="Td").play(TAKE)

    def judge(card: Card) -> tuple[bool, str]:
        least, reason = _least_deadwood(t, round_)(card)
        return least, f"{reason} " + t("In a match, press “Gin” and not the card.") if least else reason

    return Lesson(t("Which discard gives gin?"), _cards(t, round_, judge))


LESSONS: Sequence[Callable[[Locale], Lesson]] = (
    _sets, _runs, _low_ace, _deadwood, _picking_up, _no_way_back, _discarding, _knock, _layoff,
    _undercut, _discard_for_gin, _passing, _gin,
)  # fmt: skip
"""Buttons in people's chats name a lesson by its place here, so a new one goes at the end."""

COURSE: Sequence[Callable[[Locale], Lesson]] = (_low_ace, _no_way_back, _passing, _layoff, _undercut, _gin)
"""What is taught after the first hand, in order."""

FORMER_COURSE: Sequence[Callable[[Locale], Lesson]] = (
    _sets, _runs, _low_ace, _deadwood, _picking_up, _no_way_back, _discarding, _passing, _knock, _layoff,
    _undercut, _gin,
)  # fmt: skip
"""Where a button in someone's chat leads on from a lesson that the first hand has replaced."""


def _which_meld(t: Locale, text: str, *options: str) -> Lesson:
    return Lesson(
        text,
        [[Answer(t.cards(cards), is_meld(cards), _about(t, cards))] for cards in map(parse_cards, options)],
    )


def _about(t: Locale, cards: Cards) -> str:
    """Why some cards are a meld, or aren't."""
    ranks = {card.rank for card in cards}
    if is_meld(cards):
        return (
            t("{cards} is a set.", cards=t.cards(cards))
            if len(ranks) == 1
            else t("{cards} is a run.", cards=t.cards(cards))
        )
    if len(cards) < 3:
        return t("A meld has at least three cards.")
    if len(ranks) < len(cards):
        return t("All the cards of a set have one rank.")
    if len({card.suit for card in cards}) > 1:
        return t("All the cards of a run have one suit.")
    return t("The ace doesn't follow the king.") if {0, 12} <= ranks else t("A run has no gaps.")


def _least_deadwood(t: Locale, round_: Round) -> Callable[[Card], tuple[bool, str]]:
    left = round_.view(0).deadwood_by_discard()

    def judge(card: Card) -> tuple[bool, str]:
        try:
            round_.play(Move(Action.DISCARD, card))
        except IllegalMove as error:
            return False, refusals.illegal(t, error)
        said = t("Without {card} your deadwood is {points}.", card=card, points=left[card])
        return (
            (True, said) if left[card] == min(left.values()) else (False, f"{said} " + t("It can be less."))
        )

    return judge


def _cards(t: Locale, round_: Round, judge: Callable[[Card], tuple[bool, str]]) -> list[Sequence[Answer]]:
    """The learner's hand as buttons, laid out as on a real table."""
    return [
        [Answer(card_label(t, card, round_.new_card), *judge(card)) for card in row]
        for row in hand_rows(round_.view(0).layout())
    ]

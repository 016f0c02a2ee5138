"""The coach's hints, and its remarks on mistakes, as plain text."""

from collections.abc import Iterable, Sequence

from bot.ai import Advice, Assessment, Depends, Grade, Mistake, Option
from bot.ai.explanation import ground
from bot.features.coach.rules import PastRound
from bot.features.coach.words.reasons import because
from bot.game import Action, Move, View, is_meld
from bot.game.slips import new_melds
from bot.locale import Locale
from bot.phrases import lines

ALERT_LENGTH = 200
"""Telegram's limit on the answer to a press."""
_BAR_LENGTH = 8


def hint(t: Locale, view: View, advice: Advice, *, with_bars: bool = True) -> str:
    """The move and its reason, then the bars, and as much more of the explanation as fits in an alert."""
    move = move_in_words(t, view, advice.move)
    chart = bars(t, view, advice.options) if with_bars else ""
    return _fitting(
        t("💡 Best: {move}.\n\n{reason}", move=move, reason=reason) + ending
        for ending in ("\n\n" + chart if chart else "", "")
        for reason in _explanations(t, view, advice)
    )


def brief(t: Locale, view: View, advice: Advice, limit: int = ALERT_LENGTH) -> str:
    """The move and its reason in three lines at most, as a quiz's explanation must be."""
    move = t("Best: {move}.", move=move_in_words(t, view, advice.move))
    reasons = _explanations(t, view, advice)
    shortest = reasons[-1].splitlines()
    texts = [lines(move, reason) for reason in (*reasons, lines(*shortest[:2]), shortest[0], None)]
    return _fitting((text for text in texts if text.count("\n") <= 2), limit)


def bars(t: Locale, view: View, options: Sequence[Option], played: Move | None = None) -> str:
    """A line for each move, or nothing if there is no choice."""

    def bar(option: Option) -> str:
        full = max(round(option.share * _BAR_LENGTH), 1)
        line = f"{'▰' * full}{'▱' * (_BAR_LENGTH - full)} {label(t, view, option.move)}"
        return t("{move} ← your move", move=line) if option.move == played else line

    return lines(*map(bar, options)) if len(options) > 1 else ""


def label(t: Locale, view: View, move: Move) -> str:
    """A move's name beside its bar."""
    if move.card is None:
        return t("from the stock") if move.action is Action.DRAW else move_in_words(t, view, move)
    if move.action is Action.DISCARD:
        return t("{card}, no knock", card=move.card) if view.best_knock() else t.card(move.card)
    if view.deadwood_by_discard()[move.card]:
        return t("{card} and knock", card=move.card)
    return t("{card} and gin", card=move.card)


def grade(t: Locale, grade: Grade) -> str:
    names = {Grade.INACCURACY: t("Inaccuracy"), Grade.MISTAKE: t("Mistake"), Grade.BLUNDER: t("Blunder")}
    return names[grade]


def praise_title(t: Locale) -> str:
    return t("Excellent move")


def praise(t: Locale, assessment: Assessment) -> str:
    """What the player was right not to do, and why. It is empty for a move that earned no praise."""
    view, found = assessment.view, assessment.praise
    if found is None:
        return ""
    tempting = t(
        "It was tempting to {move}, but yours is better.", move=move_in_words(t, view, found.natural)
    )
    return lines(tempting, why(t, view, Advice(assessment.played, found.reason)))


def why(t: Locale, view: View, advice: Advice) -> str:
    """A hint without its move, a sentence to a line."""
    return _explanations(t, view, advice)[0]


def _explanations(t: Locale, view: View, advice: Advice) -> list[str]:
    """From the fullest to the barest."""
    move = move_in_words(t, view, advice.move)
    spare, reason, further = (
        because(t, each, move) if each else ""
        for each in (ground(view, advice.move, advice.reason), advice.reason, advice.further)
    )
    change, caveat = _change_of_melds(t, view, advice.move), _caveat(t, advice.depends)
    fullest = lines(change, spare, reason, caveat, further).splitlines()
    return [
        lines(*dict.fromkeys(fullest)),  # two reasons may begin alike
        lines(change, spare, reason, caveat),
        lines(change, reason, caveat),
        lines(change, reason),
    ]


def price(t: Locale, mistake: Mistake) -> str | None:
    """What a mistake cost, unless any figure would mislead."""
    if mistake.depends or not mistake.priced:
        return None
    if mistake.chances is None:
        return t.plural("cost: about {n} point", "cost: about {n} points", round(mistake.cost))
    played, better = (min(max(round(100 * chance), 1), 99) for chance in mistake.chances)
    if played >= better:
        return None
    return t("chance of winning the match: about {played}%, not {better}%", played=played, better=better)


def no_mistakes(t: Locale, past: PastRound) -> str:
    if past.decisions:
        return t("👍 Sound play: I find no mistake worth mentioning.")
    return t("This round ended before you had anything to decide.")


def small_print(t: Locale, mistakes: Sequence[Mistake]) -> str:
    """What a review's verdicts and costs rest on."""
    told = [t("I judge only by what you could know at the time.")]
    if any(mistake.priced for mistake in mistakes):
        told.append(t("A cost assumes good play afterwards."))
    if not all(mistake.priced for mistake in mistakes):
        told.append(t("I give no cost where it depends much on the opponent."))
    return " ".join(told)


def remark(t: Locale, mistake: Mistake) -> str:
    """Why the better move is better, and against whom, a sentence to a line."""
    return why(t, mistake.view, Advice(mistake.better, mistake.reason, depends=mistake.depends))


def move_in_words(t: Locale, view: View, move: Move) -> str:
    if card := move.card:
        if move.action is Action.DISCARD and view.best_knock():
            return t("discard {card} without knocking", card=card)
        if move.action is Action.DISCARD:
            return t("discard {card}", card=card)
        if view.deadwood_by_discard()[card]:
            return t("discard {card} and knock", card=card)
        return t("discard {card} and go gin", card=card)
    if move.action is Action.TAKE and view.upcard:
        return t("take {card}", card=view.upcard)
    if move.action is Action.BIG_GIN:
        return t("declare big gin")
    return t("pass") if move.action is Action.PASS else t("draw from the stock")


def _caveat(t: Locale, depends: Depends | None) -> str | None:
    if depends is Depends.KNOCKS_EARLY:
        return t("This counts on an opponent who knocks early.")
    return t("This counts on an opponent who waits for gin.") if depends else None


def _change_of_melds(t: Locale, view: View, move: Move) -> str | None:
    """Explain a discard from a meld, which would otherwise look like a blunder."""
    card = move.card
    if card is None:
        return None
    if melds := new_melds(view, card):
        return t(
            "Without {card} your melds change, to make {melds}.",
            card=card,
            melds=" + ".join(map(t.cards, melds)),
        )
    if any(card in meld and is_meld([each for each in meld if each != card]) for meld in view.layout().melds):
        return t("The meld holds without {card}.", card=card)
    return None


def _fitting(texts: Iterable[str], limit: int = ALERT_LENGTH) -> str:
    """The first that is short enough, as Telegram counts, or else the last."""
    *fuller, shortest = texts
    return next((text for text in fuller if len(text.encode("utf-16-le")) // 2 <= limit), shortest)

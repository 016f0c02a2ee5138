"""Puzzles in plain words, for both front ends."""

from dataclasses import replace

from bot.ai.puzzles import Theme
from bot.features.coach.words import advice
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.rules.players import Player
from bot.features.puzzle.rules.seen import seen_in
from bot.features.puzzle.rules.views import SET, Progress, PuzzleWhy, Sitting, Source, Verdict
from bot.game import Move, Phase, View, by_seat
from bot.locale import Locale
from bot.phrases import dotted, lines

_STEMS = {
    Theme.TAKE: ("take", "draw", "взять", "брать", "колод"),
    Theme.SAFE: ("safe", "discard", "безопас", "сброс"),
    Theme.PAIRS: ("pair", "пар", "жив"),
    Theme.KNOCK: ("knock", "wait", "нок", "ждать"),
    Theme.SCORE: ("score", "счет"),
}


def theme_in(text: str) -> Theme | None:
    """The theme that the words after /puzzle ask for, in either language."""
    typed = text.casefold().replace("ё", "е").split()
    return next((theme for word in typed for theme in Theme if word.startswith(_STEMS[theme])), None)


def theme_name(t: Locale, theme: Theme) -> str:
    return {
        Theme.TAKE: t("Take or draw"),
        Theme.SAFE: t("A safe discard"),
        Theme.PAIRS: t("Live pairs"),
        Theme.KNOCK: t("Knock or wait"),
        Theme.SCORE: t("Playing to the score"),
    }[theme]


def seated(t: Locale, sitting: Sitting) -> MatchView:
    """The match with a name for the opponent, whose own is not kept."""
    seat, match = sitting.view.seat, sitting.match
    return replace(match, players=by_seat(seat, match.players[seat], Player(name=t("Opponent"))))


def title(t: Locale, sitting: Sitting) -> str:
    if sitting.source is Source.REVIEW:
        return t("🧩 Find a better move")
    number = len(sitting.marks) + (sitting.verdict is None)
    name = t("🧩 A puzzle") if sitting.is_extra else t("🧩 Puzzle {n} of {count}", n=number, count=SET)
    source = {Source.OWN: t("from your match"), Source.AGAIN: t("another try")}.get(sitting.source)
    return dotted(name, source or (sitting.asked and theme_name(t, sitting.asked)))


def dots(sitting: Sitting) -> str:
    current = "" if sitting.verdict or sitting.is_extra else "🔘"
    return marks(sitting.marks) + current + "⚪" * (SET - len(sitting.marks) - len(current))


def marks(results: tuple[bool, ...]) -> str:
    return "".join("✅" if is_right else "❌" for is_right in results)


def question(t: Locale, view: View) -> str:
    """It follows from the table alone, so it gives nothing away."""
    if view.phase is Phase.FIRST_UPCARD:
        return t("Take the upcard, or pass?")
    if view.phase is not Phase.DISCARD:
        return t("Take the upcard, or draw from the stock?")
    if (knock := view.best_knock()) is None:
        return t("Which card do you discard?")
    return t("Knock, or discard and play on?") if knock[1] else t("What is your move?")


def score(t: Locale, sitting: Sitting) -> str:
    """From the solver's side, whichever seat they had."""
    seat = sitting.view.seat
    return phrases.standing(t, by_seat(seat, t("You"), t("Opponent")), sitting.match.sheet)


def history(t: Locale, view: View) -> list[str]:
    """What the opponent took, threw and left lying."""
    taken, refused, thrown = seen_in(view)
    told = (
        taken and t("Your opponent took: {cards}", cards=t.cards(taken)),
        refused and t("Your opponent left: {cards}", cards=t.cards(refused)),
        thrown and t("Your opponent threw: {cards}", cards=t.cards(thrown)),
    )
    return [line for line in told if line]


def too_late(t: Locale, sitting: Sitting, tried: Move | None) -> str | None:
    """For another answer to a puzzle that has one, as from a page that was left open."""
    is_late = tried and sitting.verdict and sitting.verdict.move != tried
    return t("You have answered this one already. The first answer counts.") if is_late else None


def headline(t: Locale, sitting: Sitting) -> str:
    verdict = _verdict(sitting)
    own, best = (advice.move_in_words(t, sitting.view, move) for move in (verdict.move, verdict.best))
    if verdict.is_right:
        return t("✅ Right: {move}", move=own)
    if sitting.source is Source.REVIEW:
        return t("🤔 The coach would {move}", move=best)
    return t("❌ It is better to {move}", move=best)


def why(t: Locale, sitting: Sitting) -> str:
    """A sentence to a line."""
    verdict = _verdict(sitting)
    told = [advice.why(t, sitting.view, verdict.advice)]
    if verdict.at_even_score:
        move = advice.move_in_words(t, sitting.view, verdict.at_even_score)
        told.append(t("The score matters here: at 0 : 0 you would {move}.", move=move))
    if verdict.is_right and verdict.move != verdict.best:
        other = verdict.best if verdict.advice.move == verdict.move else verdict.move
        told.append(t("It is as good to {move}.", move=advice.move_in_words(t, sitting.view, other)))
    return lines(*told)


def what_happened(t: Locale, sitting: Sitting) -> list[str]:
    """The move that was really played, and how the round ended."""
    verdict = _verdict(sitting)
    result, move = verdict.result, advice.move_in_words(t, sitting.view, verdict.played)
    played = (
        t("Your move then: {move}.", move=move)
        if verdict.is_own
        else t("The move played: {move}.", move=move)
    )
    if result.winner is None:
        return [played, t("The round ends with no winner.")]
    end = {"outcome": phrases.outcome(t, result.outcome), "points": result.points[result.winner]}
    if result.winner == sitting.view.seat:
        return [played, t("The round's end: {outcome}, +{points} to you.", **end)]
    lost = [played, t("The round's end: {outcome}, +{points} to your opponent.", **end)]
    return [*lost, t("Even the best move can lose a round.")] if verdict.played == verdict.best else lost


def comes_back(t: Locale, sitting: Sitting) -> str | None:
    days = _verdict(sitting).returns_in
    if days is None:
        return None
    if days == 1:
        return t("🔁 This puzzle comes back tomorrow.")
    return t.plural("🔁 This puzzle comes back in {n} day.", "🔁 This puzzle comes back in {n} days.", days)


def closing(t: Locale, sitting: Sitting) -> str | None:
    if not _verdict(sitting).closes_set:
        return None
    return lines(
        t("🏁 Today's set is done: {solved} of {count}", solved=sum(sitting.marks), count=SET),
        t("A new one comes tomorrow, and you may go on now."),
    )


def progress_rows(t: Locale, progress: Progress) -> list[tuple[Theme, str, str]]:
    """Each theme that has been tried, its name, and how many were solved of how many."""
    return [
        (theme, theme_name(t, theme), t("{solved} of {tried}", solved=solved, tried=tried))
        for theme, (solved, tried) in progress.themes.items()
    ]


def refused(t: Locale, why: PuzzleWhy) -> str:
    return {
        PuzzleWhy.GONE: t("This puzzle is closed. For a new one, send /puzzle."),
        PuzzleWhy.DEAL_IS_OPEN: t("Others can still play this deal. It gives puzzles once its day is over."),
    }[why]


def _verdict(sitting: Sitting) -> Verdict:
    assert sitting.verdict
    return sitting.verdict

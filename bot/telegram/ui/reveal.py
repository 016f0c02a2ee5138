"""The end of a round, and the end of a match."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.art import draw_reveal
from bot.game import Line, Outcome, Result, Seat, Sheet
from bot.match.names import plain
from bot.match.outline import Ending
from bot.match.view import MatchView
from bot.telegram.ui import names, rich
from bot.telegram.ui.presses import AboutPress, RematchPress, ReviewPress
from bot.telegram.ui.screen import Button, Picture, Screen, button, copying, folded, lines, paragraphs
from bot.words import phrases
from bot.words.locale import Locale


def reveal(t: Locale, match: MatchView, *, private: bool) -> Screen:
    """Given the view of a round's end."""
    assert match.result
    result, sheet, last = match.result, match.sheet, match.ending is not None
    index, line, shown = len(sheet.lines) - 1, sheet.lines[-1], names.shown(t, match.players)
    outcome, sums = (
        phrases.round_result(t, index + 1, line, shown, sheet.rounds),
        _sums(t, result, line, shown),
    )
    score = f"{phrases.mark(match)} {phrases.standing(t, shown, sheet.scores, sheet.rules, sheet.rounds)}"
    hands = paragraphs(*(_hand(t, result, seat, shown[seat]) for seat in (result.closer, 1 - result.closer)))
    if last:
        verdict = rich.verdict(t, match, shown)
        ratings, duel = _ratings(t, match, shown), _head_to_head(t, match, shown)
        details = paragraphs(hands, lines(sums, tally(t, sheet, shown)))
        text = paragraphs(lines(verdict, score, outcome, ratings, duel), details)
        # A fold's first lines are in sight, and cost the picture no more room.
        caption = lines(
            verdict, score, _total(t, sheet, shown), ratings, folded(lines(duel, outcome, details))
        )
    else:
        text = paragraphs(f"<b>{outcome}</b>", hands, lines(sums, score))
        caption = lines(f"<b>{outcome}</b>", sums, score, folded(hands))
    review = (
        [button(t("🔍 Review"), ReviewPress(match=match.id, round=index))]
        if private and match.origin.early_review
        else []
    )
    first, second = plain(t, match.players)
    draw = partial(
        draw_reveal,
        result,
        (first, second),
        sheet.scores,
        heading=phrases.round_title(t, index + 1, line),
        arithmetic=_arithmetic(result),
        lettering=t.lettering,
        victory=t("wins the match!") if last else "",
    )
    picture = Picture(f"{match.id} {index} {first} {second} {t.language}", draw)
    keyboard = [key_buttons(t, match), review + rematch_buttons(t, match)] if last else [review]
    return Screen(text, keyboard, picture, caption)


def early_end(t: Locale, match: MatchView) -> Screen:
    """The result with no cards: of a match that wasn't played out, or for a group that wants no more."""
    shown = names.shown(t, match.players)
    score = f"{phrases.mark(match)} {phrases.score(shown, match.sheet.scores)}"
    text = lines(rich.verdict(t, match, shown), score, tally(t, match.sheet, shown), summary(t, match, shown))
    return Screen(text, [key_buttons(t, match), rematch_buttons(t, match)])


def farewell(t: Locale, match: MatchView, shown: Sequence[str]) -> str:
    return lines(rich.verdict(t, match, shown), tally(t, match.sheet, shown), summary(t, match, shown))


def summary(t: Locale, match: MatchView, shown: Sequence[str]) -> str:
    return lines(_ratings(t, match, shown), _head_to_head(t, match, shown))


def _ratings(t: Locale, match: MatchView, shown: Sequence[str]) -> str | None:
    if not (match.summary and match.summary.ratings):
        return None
    changes = [f"{change:+}".replace("-", "−") for change in match.summary.changes]
    ratings = map("{} ({})".format, match.summary.ratings, changes)
    return t("Rating: {players}", players=_each(shown, ratings))


def _head_to_head(t: Locale, match: MatchView, shown: Sequence[str]) -> str | None:
    wins = match.summary.head_to_head if match.summary else None
    return t("Head-to-head: {players}", players=_each(shown, wins)) if wins else None


def _each(shown: Sequence[str], values: Iterable[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(shown, values, strict=True))


def key_buttons(t: Locale, match: MatchView) -> list[Button]:
    if match.key is None:
        return []
    return [copying(t("🔑 Key"), _verify(match)), button(t("❔ What is it"), AboutPress(subject="key"))]


def about_the_key(t: Locale) -> str:
    """It has to fit an alert."""
    return t(
        "The decks were shuffled and sealed before the first move. “Key” copies a command that checks "
        "every deal. Its second code must be the seal from the match's first message."
    )


def _verify(match: MatchView) -> str:
    dealt = len(match.sheet.lines) + (match.ending is not Ending.WON)
    return f"gin-rummy-bot verify {match.key} {match.seal} --rounds {dealt}"


def rematch_buttons(t: Locale, match: MatchView) -> list[Button]:
    return [button(t("🔄 Rematch"), RematchPress(match=match.id), "primary")] if match.origin.rematch else []


def tally(t: Locale, sheet: Sheet, shown: Sequence[str]) -> str | None:
    """The final count line by line, where the rules add anything to the score."""
    count = sheet.tally()
    if count is None or count.total == count.rounds:
        return None
    items = {
        t("Points from rounds"): count.rounds,
        t("For rounds won ({bonus} each)", bonus=sheet.rules.box_bonus): count.boxes,
        t("For the win"): count.game,
        t("For the shutout"): count.shutout,
    }
    return lines(
        *(f"{label}: {points[0]} : {points[1]}" for label, points in items.items() if any(points)),
        _total(t, sheet, shown),
    )


def _total(t: Locale, sheet: Sheet, shown: Sequence[str]) -> str | None:
    count = sheet.tally()
    if count is None or count.total == count.rounds:
        return None
    return t("In all: {score}", score=phrases.score(shown, count.total))


def key_to_the_decks(t: Locale, match: MatchView) -> str:
    if match.key is None:
        return ""
    key = t(
        "🔓 Here is the key to the decks.\n"
        "This checks the deals. Its second code must be the seal from the match's first message."
    )
    return folded(f"{key}\n<code>{_verify(match)}</code>")


def _hand(t: Locale, result: Result, seat: Seat, name: str) -> str:
    layout = result.layouts[seat]
    if seat == result.closer and result.discard:
        title = t(
            "{name} discards {card}, deadwood {points}",
            name=name,
            card=t.card(result.discard),
            points=layout.deadwood,
        )
    else:
        title = t("{name}, deadwood {points}", name=name, points=layout.deadwood)
    laid_off = t("lays off {cards}", cards=t.cards(layout.laid_off)) if layout.laid_off else ""
    return lines(
        title,
        " · ".join(filter(None, (phrases.melds(t, layout), laid_off))),
        t("Unmelded: {cards}", cards=t.cards(layout.loose)) if layout.loose else None,
    )


def _arithmetic(result: Result) -> str:
    if result.winner is None:
        return ""
    low, high = sorted(layout.deadwood for layout in result.layouts)
    sum_ = f"{high} − {low}" if result.outcome in (Outcome.KNOCK, Outcome.UNDERCUT) else str(high)
    if result.outcome is not Outcome.KNOCK:
        sum_ += f" + {result.bonus}"
    if result.multiplier > 1:
        sum_ = f"({sum_}) × {result.multiplier}"
    return f"{sum_} = {result.points[result.winner]}"


def _sums(t: Locale, result: Result, line: Line, shown: Sequence[str]) -> str | None:
    if result.winner is None:
        return None
    notes = []
    if result.bonus:
        notes.append(
            t(
                "{bonus} is the {outcome} bonus",
                bonus=result.bonus,
                outcome=phrases.outcome(t, result.outcome),
            )
        )
    if result.multiplier > 1:
        notes.append(t("spades double"))
    lost = -line.points[1 - result.winner]
    return lines(
        _arithmetic(result) + (f" ({', '.join(notes)})" if notes else ""),
        t("Undercut penalty: {name} −{points}", name=shown[1 - result.winner], points=lost) if lost else None,
    )

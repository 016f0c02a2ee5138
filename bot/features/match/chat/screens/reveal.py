"""The end of a round, and the end of a match."""

from collections.abc import Sequence
from functools import partial

from bot.art import draw_reveal
from bot.features.match.chat.presses import AboutPress, AnalysisPress, RematchPress, ReviewPress
from bot.features.match.chat.screens import rich
from bot.features.match.chat.screens.watching import replay_button
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases, results
from bot.features.people.chat import names
from bot.features.people.rules.names import plain
from bot.game import Result, Seat
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Button, Picture, Screen, button, copying, folded, paragraphs


def reveal(t: Locale, match: MatchView, *, private: bool) -> Screen:
    """Both hands and the count, from the view of a round's end."""
    assert match.result
    result, sheet, last = match.result, match.sheet, match.ending is not None
    index, line, shown = len(sheet.lines) - 1, sheet.lines[-1], names.shown(t, match.players)
    outcome = phrases.round_result(t, index + 1, line, shown, sheet.rounds)
    sums = results.sums(t, result, line, shown)
    score = f"{phrases.mark(match)} {phrases.standing(t, shown, sheet)}"
    hands = paragraphs(*(_hand(t, result, seat, shown[seat]) for seat in (result.closer, 1 - result.closer)))
    if last:
        verdict = rich.verdict(t, match, shown)
        ratings = contests.caveat(t, match) or results.ratings(t, match, shown)
        duel = results.head_to_head(t, match, shown)
        details = paragraphs(hands, lines(sums, results.tally(t, sheet, shown)))
        text = paragraphs(lines(verdict, score, outcome, ratings, duel), details)
        # A fold's first lines are in sight, and cost the picture no more room.
        caption = lines(
            verdict, score, results.total(t, sheet, shown), ratings, folded(lines(duel, outcome, details))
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
        arithmetic=results.arithmetic(result),
        lettering=t.lettering,
        victory=t("wins the match!") if last else "",
    )
    picture = Picture(f"{match.id} {index} {first} {second} {t.language}", draw)
    again = review if private else replay_button(t, match)
    keyboard = [key_buttons(t, match), again + rematch_buttons(t, match)] if last else [review]
    return Screen(text, keyboard, picture, caption)


def early_end(t: Locale, match: MatchView) -> Screen:
    """The result with no cards: of a match that wasn't played out, or for a group that wants no more."""
    shown = names.shown(t, match.players)
    again = replay_button(t, match) if match.seat is None else review_buttons(t, match)
    text = final_result(t, match, shown, phrases.marked_score(match, shown))
    return Screen(text, [key_buttons(t, match), again + rematch_buttons(t, match)])


def final_result(t: Locale, match: MatchView, shown: Sequence[str], score: str = "") -> str:
    records = contests.caveat(t, match) or results.summary(t, match, shown)
    return lines(rich.verdict(t, match, shown), score, results.tally(t, match.sheet, shown), records)


def key_buttons(t: Locale, match: MatchView) -> list[Button]:
    if match.key is None:
        return []
    return [
        copying(t("🔑 Key"), results.verify_command(match)),
        button(t("❔ What is it"), AboutPress(subject="key")),
    ]


def about_the_key(t: Locale) -> str:
    """Explain the key to the decks, briefly enough for an alert."""
    return t(
        "The decks were shuffled before the first move. “Key” copies a command that checks every deal. "
        "Its second code must be the one that “Fair deal” copied at the start of the match."
    )


def rematch_buttons(t: Locale, match: MatchView) -> list[Button]:
    return [button(t("🔄 Rematch"), RematchPress(match=match.id), "primary")] if match.origin.rematch else []


def _hand(t: Locale, result: Result, seat: Seat, name: str) -> str:
    layout = result.layouts[seat]
    if seat == result.closer and result.discard:
        title = t(
            "{name} discards {card}, deadwood {points}",
            name=name,
            card=result.discard,
            points=layout.deadwood,
        )
    else:
        title = t("{name}, deadwood {points}", name=name, points=layout.deadwood)
    laid_off = t("lays off {cards}", cards=t.cards(layout.laid_off)) if layout.laid_off else ""
    return lines(
        title,
        dotted(phrases.melds(t, layout), laid_off),
        t("Unmelded: {cards}", cards=t.cards(layout.loose)) if layout.loose else None,
    )


def review_buttons(t: Locale, match: MatchView) -> list[Button]:
    """The button of a match's review, for a player's own chat. None if the match never got going."""
    has_play = match.winner is not None or match.sheet.lines
    press = AnalysisPress(match=match.id)
    return [button(t("📊 Review of the match"), press)] if match.is_finished and has_play else []

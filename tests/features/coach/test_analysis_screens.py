"""A match's summing-up reads sensibly however the match ended, and shows nothing hidden."""

from dataclasses import replace

import pytest

from bot.ai.accuracy import Kind
from bot.ai.analysis import Analysis, Play, pieces, sum_up
from bot.features.coach.chat import analysis
from bot.features.coach.rules import Form, open_rounds
from bot.features.coach.words import analysis as words
from bot.features.match.rules import turns
from bot.features.match.rules.origin import CHALLENGE
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.record import Played
from bot.features.match.rules.view import view
from bot.game import Seed
from tests.support.game.leaks import LOCALES, SHARED_DECKS, check, finished_round, known
from tests.support.game.records import ANYA, begun, played_until

RU = LOCALES.all["ru"]
NO_MOVE_JUDGED = range(1000)


def analysed(record):
    work = (
        piece
        for index, (dealt, moves) in enumerate(open_rounds(record))
        for piece in pieces(index, dealt, moves, (0, 0), NO_MOVE_JUDGED)
    )
    return sum_up([event for piece in work for event in piece()], record.sheet, record.winner)


def resigned_in_round_two(origin, seed=0):
    record = played_until(
        begun(origin=origin, seed=seed), lambda record: record.played and len(record.moves) > 8
    )
    return turns.resign(record, record.players[record.played[0].winner != 1].id)


def test_it_shows_only_cards_of_finished_rounds():
    named = set()
    for seed in range(4):
        record = resigned_in_round_two(SHARED_DECKS, seed)
        summed_up = analysed(record)
        for t, seat in zip(LOCALES.all.values(), (0, 1), strict=True):
            screen = analysis.summing_up(t, view(record, seat), summed_up)
            named |= check([screen, summed_up], record, known(finished_round(record, 0), seat))
    assert named


@pytest.mark.parametrize(("origin", "rounds"), [(CHALLENGE, 2), (SHARED_DECKS, 1)])
def test_a_round_that_was_broken_off_counts_unless_others_play_its_cards(origin, rounds):
    record = resigned_in_round_two(origin)
    summed_up = analysed(record)
    text = analysis.summing_up(RU, view(record, 0), summed_up).text

    assert len(summed_up.luck_by_round) == rounds
    assert ("Недоигранный" in text) == ("может проверить" in text) == origin.shows_seed
    assert "Разница в счёте" not in text


def test_a_shared_deal_that_was_given_up_at_once_is_not_even_dealt(monkeypatch):
    record = turns.resign(played_until(begun(origin=SHARED_DECKS), lambda one: one.can_be_lost), ANYA.id)
    match = view(record, 0)
    monkeypatch.delattr(Seed, "deck")

    assert "разбирать нечего" in analysis.summing_up(RU, match, analysed(record)).text


@pytest.mark.parametrize(
    ("luck", "expected"),
    [
        (2, "Карты легли поровну."),
        (41, "{} везёт больше: примерно на 41 очко.\nВы ▰"),
        (41, "Разница в счёте — 100: примерно на 40% она"),
        (98, "примерно на 90% она"),
        (130, "целиком объяснить картами.\nЭто редкий перекос"),
        (-22, "{} везёт больше: примерно на 22 очка."),
        (-22, "Аня выигрывает вопреки картам."),
        (-85, "в одном матче из 10."),
    ],
)
def test_luck_is_set_against_the_score(luck, expected):
    won = replace(begun(), played=(Played("", "gin", 0, (100, 0)),), ending=Ending.WON, winner=0)
    play = Play(0, None, {}, 0, 0, 0)
    summed_up = Analysis((play, play), (None, None), (luck,), 0, 50, None)

    for seat, own in (0, luck), (1, -luck):
        text = analysis.summing_up(RU, view(won, seat), summed_up).text
        assert expected.format("Вам" if own > 0 else "Сопернику") in text
        assert f"в картах из колоды: {own:+}.".replace("-", "−") in text


@pytest.mark.parametrize(("luck", "own"), [(1, 5), (60, 7), (-60, 3), (900, 10)])
def test_luck_is_one_line_and_a_bar_from_the_readers_side(luck, own):
    play = Play(0, None, {}, 0, 0, 0)
    summed_up = Analysis((play, play), (None, None), (luck,), 0, 50, None)
    match = resigned_in_round_two(CHALLENGE)

    for seat, filled in (0, own), (1, 10 - own):
        parts = analysis.summing_up(RU, view(match, seat), summed_up).text.split("\n\n")
        [(_, _, bar)] = (part.splitlines() for part in parts if "🎲" in part)
        assert bar == f"Вы {'▰' * filled}{'▱' * (10 - filled)} Соперник"


def test_form_shows_the_trend_and_the_commonest_of_the_latest_mistakes():
    old = [Form(number, 100, 60, {Kind.MISSED_GIN: 9}, 10, 10.5) for number in range(2)]
    mistakes = {Kind.OTHER: 5, Kind.KEPT_HIGH: 1, Kind.NEEDLESS_TAKE: 2, "of a later version": 7}
    new = [Form(number, 100, 70 + number, mistakes, 10, 10.5) for number in range(2, 22, 2)]

    title, lines, *_ = words.form(RU, old + new)

    assert title == "🎯 Точность за 10 матчей: 81%"
    assert lines[0].endswith("72 · 74 · 76 · 78 · 80 · 82 · 84 · 86 · 88 · 90")
    assert lines[1:3] == [
        "По десять матчей: 60% → 81%",
        "Самая частая ошибка: лишняя карта из сброса (20 раз).",
    ]
    assert lines[-1].endswith("за 12 матчей: 120, ожидалось 126.")
    assert "ошибка" not in str(words.form(RU, [replace(old[0], mistakes={})]))


@pytest.mark.parametrize("kind", sorted({*Kind} - {Kind.OTHER}))
def test_each_kind_of_mistake_has_a_tip(kind):
    assert words.form(RU, [Form(0, 10, 50, {kind: 1}, 0, 0)]).lines[1].startswith("💡")

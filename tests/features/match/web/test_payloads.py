"""What the page is sent: it holds no rules, so all that it shows has to be here."""

import json
import re
from dataclasses import replace
from datetime import UTC

import pytest

from bot.ai import assess
from bot.features.coach.rules import Review, past_round
from bot.features.coach.web import review
from bot.features.match.rules import turns
from bot.features.match.rules.notation import replay
from bot.features.match.rules.origin import Contest, Origin
from bot.features.match.rules.outline import Alarm, Ending, Scorecard, Summary
from bot.features.match.rules.view import view
from bot.features.match.web.payloads.reveal import reveal
from bot.features.match.web.payloads.table import table
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game import DECK, PRESETS, Move, Rules, Seed, parse_cards
from bot.locale import Locale
from tests.support.game import deals
from tests.support.game.records import ANYA, BORIS, NOW, begun, played_until, sensible_move

t = Locale("ru", "gin_bot", UTC)
NOTATION = re.compile(r"\b[A2-9TJQK][cdhs]\b")


@pytest.fixture
def played(monkeypatch):
    """A match in which Аня has the first of two hands and moves first, after some moves."""

    def played(deal, moves="", **how):
        first, second, *rest = map(parse_cards, deal)
        top = [card for cards in (*zip(first, second, strict=True), *rest) for card in cards]
        monkeypatch.setattr(Seed, "deck", lambda *_: (*top, *(card for card in DECK if card not in top)))
        monkeypatch.setattr(Seed, "cuts", lambda _: [parse_cards("9d 4c")])
        replay.cache_clear()
        record = begun(seed=16, **how)
        for move in filter(None, moves.split(",")):
            record = turns.play(record, Move.parse(move), NOW)
        return record

    yield played
    replay.cache_clear()


def cards_in(payload):
    """In notation, or in words."""
    text = json.dumps(payload, ensure_ascii=False)
    return {*parse_cards(" ".join(set(NOTATION.findall(text)))), *(c for c in DECK if t.card(c) in text)}


def revealed(record, player):
    past = past_round(record, player.id, 0)
    return reveal(t, past.match, past.positions[-1].view(past.seat))


def test_each_discard_comes_with_its_deadwood_and_any_warning(played):
    sent = table(t, view(played(deals.KNOCK, "take"), 0))

    turn = sent["round"]
    assert sorted(turn["hand"]["melds"]) == [["3s", "4s", "5s", "6s"], ["7c", "7d", "7h"]]
    assert (turn["hand"]["deadwood"], turn["best_knock"], turn["new_card"]) == (8, "Qc", "3s")
    assert turn["discards"]["Qc"] == {"deadwood": 8, "warning": None}
    assert turn["discards"]["5h"] == {"deadwood": 13, "warning": None}
    assert "остаток будет 32, а можно оставить 8" in turn["discards"]["7d"]["warning"]
    assert set(sent["legal_moves"]) == {"knock Qc", *(f"discard {card}" for card in turn["discards"])}
    assert set(sent["hand"]) - set(turn["discards"]) == {"3s"}


@pytest.mark.parametrize(
    ("moves", "their_turn"),
    [
        ("take, discard Qc, take, discard 9c", {"taken": "Qc", "thrown": "9c"}),
        ("take, discard Qc, draw, discard 9c", {"taken": None, "thrown": "9c"}),
        ("pass, pass", None),
        ("take, discard Qc, draw", None),
    ],
)
def test_the_opponents_turn_comes_whole(played, moves, their_turn):
    assert table(t, view(played(deals.KNOCK, moves), 0))["round"]["their_turn"] == their_turn


def test_play_from_memory_is_sent_no_card_of_an_earlier_turn(played):
    moves = "take, discard Qc, take, discard 9c, draw, discard Ks, draw, discard 9h, take"
    listed, hidden = (
        table(t, view(played(deals.KNOCK, moves, terms=Terms(by_memory=flag)), 0)) for flag in (False, True)
    )

    assert (listed["round"]["pile"], listed["round"]["known"]) == (["9c", "Ks"], ["Qc"])
    assert cards_in(hidden) == set(parse_cards(" ".join(hidden["hand"])))
    assert hidden["round"]["buried"] == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_table_names_only_cards_that_its_player_has_seen(seed):
    record = begun(seed=seed)
    while not record.played:
        for seat in 0, 1:
            own = record.round.view(seat)
            seen = {*own.hand, own.first_upcard, *(step.card for step in own.history)}
            sent = table(t, view(record, seat))
            assert set(own.hand) <= cards_in(sent) <= seen
            assert bool(sent["legal_moves"]) == (seat == own.turn)
        record = turns.play(record, sensible_move(record), NOW)


def test_a_reveal_and_a_review_name_no_card_left_in_the_stock():
    record = played_until(begun(), lambda record: record.played)
    past = past_round(record, ANYA.id, 0)

    stock = set(past.positions[-1].stock)
    assert stock
    assert cards_in(review(t, Review(past, {}))) == set(DECK) - stock
    assert not cards_in(reveal(t, past.match, past.positions[-1].view(0))) & stock


def test_a_reveal_has_the_hands_before_and_after_the_layoffs(played):
    deal = deals.HAND, "Jd Qd Kd 9c 9h 9d 7s 2s 2h Ah", "3s"
    sent = revealed(played(deal, "take, knock Qc"), BORIS)

    assert sorted(sent["shown"][1]["loose"]) == ["2h", "2s", "7s", "Ah"]
    assert ["2s", "3s", "4s", "5s", "6s", "7s"] in sent["settled"][0]["melds"]
    assert [hand["deadwood"] for hand in sent["settled"]] == [8, 3]
    assert sent["values"] == {"5h": 5, "2d": 2, "Ac": 1, "2h": 2, "Ah": 1}
    assert (sent["winner"], sent["scores_before"], sent["scores"]) == (1, (0, 0), (0, 30))
    assert sent["sums"].startswith("8 − 3 + 25 = 30")


@pytest.mark.parametrize(
    ("deal", "moves", "taken", "thrown", "stock"),
    [
        (deals.KNOCK, "take, knock Qc", "3s", "Qc", 31),
        ((*deals.KNOCK[:2], "Kc", "3s"), "pass, pass, draw, knock Qc", None, "Qc", 30),
        (deals.BIG_GIN, "take, biggin", "Jh", None, 31),
    ],
)
def test_a_reveal_has_the_opponents_last_turn(played, deal, moves, taken, thrown, stock):
    record = played(deal, moves, terms=Terms(Rules(big_gin_bonus=31)))

    sent = revealed(record, BORIS)["last_turn"]
    assert (sent["their_turn"], sent["stock"]) == ({"taken": taken, "thrown": thrown}, stock)
    assert revealed(record, ANYA)["last_turn"] is None


@pytest.mark.parametrize("shows_seed", [True, False])
def test_a_result_has_the_key_only_where_the_match_shows_it(played, shows_seed):
    how = {"origin": Origin(shows_seed=shows_seed), "terms": Terms(Rules(), rounds=1)}
    record = played(deals.KNOCK, "take, knock Qc", **how)

    command = f"gin-rummy-bot verify {record.seed} {Seed(record.seed).commitment} --rounds 1"
    assert table(t, view(record, 0))["end"]["verify"] == (command if shows_seed else None)


def test_a_remark_stands_at_the_position_before_its_move(played):
    record = played(deals.KNOCK, "take, discard 7c, draw, discard Ks, draw, discard Kh")
    past = past_round(played_until(record, lambda record: record.played), ANYA.id, 0)

    steps = review(t, Review.of(past, assess(past.decisions[:2])))["steps"]
    assert [place for place, step in enumerate(steps) if step["remark"]] == [1]
    assert ["7c", "7d", "7h"] in steps[1]["hands"][0]["melds"]
    assert (steps[1]["remark"]["played"], steps[1]["remark"]["better"]) == ("discard 7c", "knock Qc")
    assert [step["told"] for step in steps[2:4]] == ["Аня сбрасывает 7♣️", "Борис берёт из колоды К♠️"]


def test_a_result_has_the_final_tally_and_the_ratings(played):
    rules = replace(PRESETS["classic"], target=None)
    record = played(deals.KNOCK, "take, knock Qc", terms=Terms(rules))
    sent = table(t, view(replace(record, summary=Summary((1510, 1490), (10, -10))), 1))

    assert (sent["hand"], sent["legal_moves"], sent["round"], sent["scores"]) == ([], [], None, (19, 0))
    assert sent["end"]["rating"] == {"now": 1490, "change": -10}
    assert sent["end"]["running_scores"] == [(0, 0), (19, 0)]
    assert [total["values"] for total in sent["end"]["totals"]] == [
        ["20", "0"],
        ["100", "0"],
        ["100", "0"],
        ["239", "0"],
        ["1510 (+10)", "1490 (−10)"],
    ]


def test_a_daily_attempt_ends_in_its_scorecard_and_is_reviewed_only_then(played):
    origin = Origin(contest=Contest("daily", 740000), has_scorecard=True, early_review=False, rematch=False)
    how = {"origin": origin, "terms": Terms(Rules(), rounds=1), "players": (ANYA, Player(level="strong"))}
    running = table(t, view(played(deals.KNOCK, **how), 0))
    over = table(t, view(replace(played(deals.KNOCK, "take, knock Qc", **how), scorecard=Scorecard(9)), 0))

    assert running["billing"].startswith("Раздача дня")
    assert (running["can_review"], over["can_review"], over["end"]["has_rematch"]) == (False, True, False)
    assert over["end"]["verdict"].startswith("🎉 На 10 очков лучше Мастера")
    assert "Ваш результат: +19" in over["end"]["comparison"]


@pytest.mark.parametrize(
    ("moves", "ending", "winner", "headlines", "reason"),
    [
        ("take, knock Qc", Ending.WON, 0, ["Победа", "Поражение"], "0 : 19 за 1 раунд"),
        ("take, discard Qc, draw, discard Ks", Ending.RESIGNED, 1, ["Поражение", "Победа"], "Аня сдаётся"),
        (
            "take, discard Qc, draw, discard Ks",
            Ending.TIMED_OUT,
            1,
            ["Поражение", "Победа"],
            "Аня не успевает",
        ),
        ("pass, pass", Ending.TIMED_OUT, 1, ["Поражение", "Победа"], "Аня не успевает"),
        ("", Ending.TIMED_OUT, 1, ["Поражение", "Победа"], "Неявка: Аня"),
        ("take, discard Qc", Ending.TIMED_OUT, 0, ["Победа", "Поражение"], "Неявка: Борис"),
        ("", Ending.NO_SHOW, None, ["Без результата"] * 2, "Аня"),
    ],
)
def test_a_result_speaks_to_its_reader(played, moves, ending, winner, headlines, reason):
    record = replace(played(deals.KNOCK, moves), ending=ending, winner=winner)
    ends = [table(t, view(record, seat))["end"] for seat in (0, 1)]

    assert [end["headline"] for end in ends] == headlines
    assert reason in ends[1]["reason"]
    assert ("Неявка" in ends[1]["reason"]) == ("Неявка" in reason)


@pytest.mark.parametrize(
    ("origin", "place"),
    [
        (Origin(), None),
        (Origin(subject="daily:7", contest=Contest("daily", 740000)), "daily"),
        (Origin(subject="cup:abc", contest=Contest("knockout", 1, 2)), "tournament/abc"),
    ],
)
def test_a_table_leads_to_what_it_is_part_of(played, origin, place):
    contest = table(t, view(played(deals.KNOCK, origin=origin), 0))["contest"]
    assert (contest and contest["place"]) == place


def test_only_the_waiting_player_may_claim(played):
    record = replace(played(deals.KNOCK), alarm=Alarm.OVERDUE)
    assert [table(t, view(record, seat))["can_claim"] for seat in (0, 1)] == [False, True]


def test_a_right_to_left_name_is_isolated_in_a_sentence(played):
    sent = table(t, view(played(deals.KNOCK, players=(Player(1, "שרה"), BORIS)), 1))

    assert sent["names"] == ["שרה", "Борис"]
    assert sent["round"]["prompt"].endswith("\u2068שרה\u2069")

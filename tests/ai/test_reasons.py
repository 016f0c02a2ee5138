"""A hint agrees with the table, and its reason sets the move apart."""

from datetime import UTC

import pytest

from benchmarks.reason_facts import Position
from benchmarks.reasons import EQUAL, VAGUE, check, contradicts_itself, fault_in, names_move, share
from bot.ai import Advice, Depends, Mistake, Option, advise, compare, reasons
from bot.ai.contrasts import for_melding, for_safety, weightiest
from bot.ai.evaluation import Evaluation
from bot.ai.explanation import advised, explain, explain_further
from bot.features.coach.words import advice
from bot.features.coach.words.reasons import because
from bot.game import Action, Card, Move, Rules, parse_cards
from bot.game.slips import slip_in
from bot.locale import Locale, Locales
from tests.ai.rounds import decisions
from tests.game.positions import HOLDS_30, after_drawing, deal, draw_down_to, play

LOCALES = Locales(Locale("ru", "", UTC))
RU = LOCALES.default
SET_OR_RUN = after_drawing("Kc Kd 5d 5h 5s 3h 4h 8h 8s Th", drawn="Tc", upcard="2s").view(0)
IDLE_ACE = after_drawing("Qd Ts 9c 9h 7c 6h 5d 5s 4d 4s", drawn="Ac", upcard="7d").view(0)


def against(view, better, played):
    return explain(Evaluation(view, (0, 0)), Move.parse(played), Move.parse(better))


def test_reasons_are_true_of_the_move_and_false_of_its_rival_and_seldom_vague():
    report = check(rounds=8, series="test")
    assert report.faults == []
    assert report.hints.total() > 150
    assert len(report.hints) >= 12
    assert share(report.hints, VAGUE) < 0.1
    assert share(report.hints, EQUAL) < 0.2
    assert report.marks["with bars"] > 0.9 * report.marks["choices"]


def test_the_check_refuses_words_that_skip_the_move_or_argue_both_ways():
    ace, knock = Move.parse("discard Ac"), Move.parse("knock Ac")
    assert not names_move(RU, IDLE_ACE, ace, "Оставьте 9♣️: к 9♣️ 9♥️ подойдут 9♦️ и 9♠️")
    assert contradicts_itself(Advice(knock, reasons.KnockEarly(5), reasons.EquallyGood(knock, ace)))


def test_a_reason_speaks_first_of_the_card_to_throw():
    view = after_drawing("Jc Tc 2s 3s 4s 7d 7h 7s 5d Kd", drawn="Ah", upcard="8h").view(0)
    reason = against(view, "discard Ah", "discard Jc")
    assert advice.why(RU, view, Advice(Move.parse("discard Ah"), reason)) == (
        "Т♥️ пока ни к чему не подходит.\nОставьте В♣️: к В♣️ 10♣️ подойдут 9♣️ и Д♣️."
    )
    assert because(RU, against(view, "discard Kd", "discard 7d"), "") == (
        "К♦️ только увеличивает остаток, а 7♦️ входит в комбинацию 7♦️ 7♥️ 7♠️."
    )


@pytest.mark.parametrize(("picked", "kind"), [("8s", "восьмёрки"), ("9c 7c", "трефы")])
def test_what_the_opponent_collects_is_named(picked, kind):
    reason = reasons.OpponentCollects(Card.parse("Kd"), Card.parse("8c"), parse_cards(picked))
    assert because(RU, reason, "").endswith(f"Не отдавайте 8♣️: соперник, похоже, собирает {kind}.")


@pytest.mark.parametrize(
    ("loose", "words"),
    [("3d", "можно сразу объявить нок с остатком 10."), ("9d", "остаток уменьшится до 16.")],
)
def test_a_take_that_allows_a_knock_says_so(loose, words):
    view = deal(f"2s 3s 4s 5s 7c 7d 7h 6h {loose} Kc", upcard="Ah").view(0)
    assert because(RU, against(view, "take", "pass"), "").endswith(words)


def test_a_picked_king_is_named_though_another_pick_is_two_from_the_safer_card():
    round_ = deal("Ad 2d 3d 6h 7h 8h 4s 6s Kc Kd", "Kh Ks 6c 6d 9c 9d Jc Jh 2c 5d", "Qd", "Ac 3h Td")
    moves = "pass, pass, draw, discard Kc, take, discard Jc, draw, discard 6s, take, discard Jh, draw"
    reason = weightiest(for_safety(Evaluation(play(round_, moves).view(0), (0, 0)), *parse_cards("4s Kd")))
    assert reason == reasons.OpponentCollects(*parse_cards("4s Kd"), parse_cards("Kc"))


def test_a_high_risk_is_not_cited_for_a_knock():
    assert "5%" in because(RU, reasons.GinIsFar(1, 0.05), "")
    assert "%" not in because(RU, reasons.GinIsFar(1, 0.35), "")
    assert "%" not in because(RU, reasons.GinIsFar(1, 0.19), "")  # it would read as 20, which is called high


def test_of_two_idle_cards_that_are_worth_the_same_the_higher_goes():
    view = after_drawing("2s 3s 4s 7d 7h 7s Th Jh 9s 4d", drawn="Qc", upcard="Ac").view(0)
    evaluation, four, queen = Evaluation(view, (0, 0)), Move.parse("discard 4d"), Move.parse("discard Qc")
    evaluation.value = lambda move: {four: 0.2, queen: 0}.get(move, -5)
    evaluation.danger = lambda _: 0.1
    assert (evaluation.best, advised(evaluation)) == (four, queen)
    assert not isinstance(explain(evaluation, queen, four), EQUAL)


def test_bars_name_their_moves_and_mark_the_one_played():
    options = [Option(Move.parse(f"discard {card}"), gap) for card, gap in (("Qd", 0), ("Ts", 1), ("Ac", 40))]
    assert advice.bars(RU, IDLE_ACE, options, options[2].move) == (
        "▰▰▰▰▰▰▰▰ Д♦️\n▰▰▰▰▰▰▰▱ 10♠️\n▰▱▱▱▱▱▱▱ Т♣️ ← ваш ход"
    )
    assert advice.bars(RU, IDLE_ACE, options[:1]) == ""


def test_the_check_refuses_a_reason_that_is_as_true_of_the_rival():
    ace, queen = Move.parse("discard Ac"), Move.parse("discard Qd")
    fault = fault_in(Position(IDLE_ACE, (0, 0)), reasons.NoOuts(ace.card), ace, queen)
    assert "as true of discard Qd" in fault


def test_an_idle_card_is_not_blamed_for_what_its_rival_shares():
    ace, queen = Move.parse("discard Ac"), Move.parse("discard Qd")
    at = Position(IDLE_ACE, (0, 0))
    assert not fault_in(at, against(IDLE_ACE, "discard Ac", "discard Qd"), ace, queen)
    assert not fault_in(at, against(IDLE_ACE, "discard Qd", "discard Ac"), queen, ace)


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_no_level_weighs_a_discard_that_the_table_warns_of(level):
    views = [
        view for number in (0, 1) for view, _ in decisions(number, Rules(wall=2), level) if view.new_card
    ]
    for view in [*views, SET_OR_RUN]:
        weighed = {
            move.card for move in Evaluation(view, (0, 0)).candidates() if move.action is Action.DISCARD
        }
        assert weighed == {card for card in view.deadwood_by_discard() if not slip_in(view, card)}


def test_a_hint_that_rearranges_the_melds_names_the_new_one():
    reason = against(SET_OR_RUN, "discard 5s", "discard Kc")
    assert slip_in(SET_OR_RUN, Card.parse("5s")) is None
    assert advice.hint(RU, SET_OR_RUN, Advice(Move.parse("discard 5s"), reason)) == (
        "💡 Лучше всего: сбросить 5♠️\n\n"
        "Без 5♠️ карты лягут иначе: выйдет 3♥️ 4♥️ 5♥️.\n"
        "Оставьте К♣️: к К♣️ К♦️ подойдут К♥️ и К♠️."
    )


def test_a_hint_to_throw_a_spare_card_says_that_its_meld_holds():
    view = after_drawing("Kc Kd Kh Ks 7c 8c 9c Tc 2d 3d", drawn="3s").view(0)
    hint = advice.hint(RU, view, Advice(Move.parse("discard Kc"), reasons.BestOnBalance()))
    assert "Комбинация останется и без К♣️" in hint


def test_two_cards_that_mirror_each_other_are_called_equal():
    view = after_drawing("2c 3c 4c 2d 3d 4d 5h 5s Ac Kh", drawn="Ks", upcard="9c").view(0)
    evaluation = Evaluation(view, (0, 0))
    evaluation.candidates = lambda: [Move.parse("discard Kh"), Move.parse("discard Ks")]
    assert isinstance(explain(evaluation), reasons.EquallyGood)


def test_any_discard_will_do_at_the_wall():
    assert advise(draw_down_to(deal(HOLDS_30), 0).view(0)).reason == reasons.RoundGoesVoid()


@pytest.mark.parametrize("t", LOCALES.all.values())
def test_a_second_reason_gives_way_to_the_length_of_an_alert(t):
    five, ten = Card.parse("5s"), Card.parse("Tc")
    long = reasons.OpponentCollects(five, ten, parse_cards("Td Ts 9c Jc"))
    both = Advice(Move.parse("discard 5s"), long, reasons.Safer(five, ten, 0.1, 0.3))
    hint = advice.hint(t, SET_OR_RUN, both)
    assert len(hint.encode("utf-16-le")) // 2 <= 200
    assert hint.endswith(because(t, long, ""))
    assert advice.why(t, SET_OR_RUN, both).endswith(because(t, both.further, ""))


@pytest.mark.parametrize(
    ("fields", "price", "caveat"),
    [
        ({}, "цена ошибки: примерно 87 очков", ""),
        ({"chances": (0.412, 0.55)}, "шансы выиграть матч: примерно 41% вместо 55%", ""),
        ({"chances": (0.9, 1.0)}, "шансы выиграть матч: примерно 90% вместо 99%", ""),
        ({"chances": (0.001, 0.004)}, None, ""),
        ({"priced": False}, None, ""),
        ({"depends": Depends.KNOCKS_EARLY}, None, "\nРасчёт на то, что соперник обычно спешит с ноком."),
        (
            {"depends": Depends.WAITS_FOR_GIN, "chances": (0.4, 0.5)},
            None,
            "\nРасчёт на то, что соперник обычно ждёт джина.",
        ),
    ],
)
def test_a_mistake_is_given_only_a_figure_that_is_true(fields, price, caveat):
    played, better = Move.parse("discard Ac"), Move.parse("discard Qd")
    reason = reasons.LessDeadwood(better.card, played.card, 60, 69)
    mistake = Mistake(0, IDLE_ACE, played, better, reason, 87.0, **fields)
    assert advice.price(RU, mistake) == price
    assert advice.remark(RU, mistake) == f"После сброса Д♦️ остаток будет 60, а после сброса Т♣️ — 69.{caveat}"


@pytest.mark.parametrize(
    ("hand", "drawn", "kept", "words"),
    [
        (
            "5d 6d 7d 7c 5c 5h 4c 2c 2h Ah",
            "Kd",
            "5h",
            "если придёт 8♦️, 7♥️, 5♠️ или 7♠️ (с 8♦️, 7♥️ или 7♠️ карты лягут иначе).",
        ),
        ("8c 6c 6h 4c Ad 2d 3d Js Th 2s", "Kd", "6c", "если придёт 5♣️, 7♣️, 6♦️ или 6♠️."),
    ],
)
def test_outs_are_said_to_fit_a_pair_only_if_they_all_do(hand, drawn, kept, words):
    view = after_drawing(hand, drawn=drawn, upcard="9h").view(0)
    evaluation = Evaluation(view, (0, 0))
    reason = weightiest(for_melding(evaluation, *parse_cards(f"{drawn} {kept}")))
    assert because(RU, reason, "").endswith(f"выйдет комбинация, {words}")


def test_an_out_that_only_frees_a_partner_says_so():
    reason = reasons.AddsOuts(Card.parse("6d"), parse_cards("7s"))
    assert because(RU, reason, "").endswith("если придёт 7♠️ (карты лягут иначе).")


def test_a_take_that_lowers_deadwood_names_the_pair_that_it_makes():
    view = deal("2s 3s 4s 5c 7d 9h Jc Qd Kh Ks", upcard="5h").view(0)
    evaluation = Evaluation(view, (0, 0))
    evaluation.value = lambda move: move == Move.parse("discard Qd")
    assert "5♦️" in because(RU, explain(evaluation, Move.parse("pass"), Move.parse("take")), "")


def test_a_broken_meld_is_named_though_the_better_move_is_a_knock():
    view = after_drawing("Ac Ad Ah Tc Td Th Qc Qd Qh 2c", drawn="3d", upcard="7s").view(0)
    told = compare(view, Move.parse("discard Ah"), best=Move.parse("knock 3d"))
    assert told.reason == reasons.KeepsMeld(*parse_cards("3d Ah"), parse_cards("Ac Ad Ah"))


def test_a_hint_that_passes_over_a_higher_idle_card_says_why():
    view = after_drawing("2d 2h 2s Kh Jd Td 6h 6s 5s 3c", drawn="Ah", upcard="9c").view(0)
    evaluation, ace = Evaluation(view, (0, 0)), Move.parse("discard Ah")
    evaluation.value = lambda move: {"Ah": 0, "Jd": -2}.get(str(move.card), -3)
    evaluation.danger = lambda card: 0 if card == ace.card else 0.2
    assert explain(evaluation, better=ace).kept == Card.parse("Kh")


def test_one_pair_is_not_praised_twice():
    view = after_drawing("Ac Ad Ah 7h 8h 9h Ts 9s 7c 5d", drawn="2s", upcard="Kc").view(0)
    evaluation, seven = Evaluation(view, (0, 0)), Move.parse("discard 7c")
    evaluation.value = lambda move: {"7c": 0, "9s": -2}.get(str(move.card), -3)
    evaluation.danger = lambda _: 0.1
    given = explain(evaluation, better=seven)
    assert given.base == parse_cards("Ts 9s")
    assert explain_further(evaluation, seven, given) is None


def test_no_out_is_promised_when_no_draw_is_left():
    last = draw_down_to(deal("2s 3s 4s 5c 7d 9h Jc Qd Kh Ks", rules=Rules(wall=0)), 2)
    last = play(last, f"discard {last.new_card}, draw")
    takes = (play(last, f"discard {card}").view(0) for card in last.view(1).hand)
    assert not any(getattr(against(view, "take", "draw"), "outs", ()) for view in takes)

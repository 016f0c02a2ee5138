"""Screens over many positions, in both languages."""

import random
import re
from dataclasses import replace
from datetime import UTC
from typing import get_args

import pytest

from bot.ai import Advice, Reason, advise
from bot.features.coach.words import advice
from bot.features.daily import words as daily_words
from bot.features.daily.rules.daily import DailyWhy
from bot.features.guide.words import scoring
from bot.features.match.chat.presses import MovePress
from bot.features.match.chat.screens.table import table
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView
from bot.features.match.words import refusals as match_refusals
from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.terms_menu import TermsPress
from bot.features.terms.rules import Terms
from bot.features.tournament import words as tournament_words
from bot.features.tournament.rules.view import TournamentWhy
from bot.game import DECK, PRESETS, Action, Move, Phase, Round, Rules, Sheet
from bot.locale import Locale, Locales
from bot.refusals import Explanations, Refused, Why
from tests.support.game import players
from tests.support.game.records import ANYA, BORIS

LOCALES = Locales(Locale("ru", "some_bot", UTC))
MATCH = "a" * 16
each_locale = pytest.mark.parametrize("t", LOCALES.all.values(), ids=LOCALES.all)


@pytest.fixture(scope="module")
def positions():
    """Those of a few rounds under each preset, played mostly well."""
    dice, found = random.Random(1), []
    for rules in [*PRESETS.values()] * 3:
        round_ = Round.deal(dice.sample(DECK, 52), rules)
        while round_.result is None:
            found.append(round_)
            sound = advise(round_.view(round_.turn)).move
            round_ = round_.play(sound if dice.random() < 0.9 else dice.choice(round_.legal_moves()))
    return found


@each_locale
def test_a_table_offers_exactly_the_legal_moves_and_shows_nothing_hidden(t, positions):
    knocks = 0
    for round_ in positions:
        for seat in 0, 1:
            view = round_.view(seat)
            at = MatchView(
                id=MATCH,
                terms=Terms(round_.rules),
                players=(ANYA, BORIS),
                seat=seat,
                sheet=Sheet(round_.rules),
                number=7,
                turn=view.turn,
                round=view,
            )
            screen = table(t, at)
            buttons = [button for row in screen.keyboard for button in row]
            presses = [button["callback_data"] for button in buttons if button["text"] != t("⋯ More")]
            offered = {Move.parse(MovePress.unpack(data).move) for data in presses}
            legal = set(view.legal_moves())
            locked = {Move(Action.DISCARD, view.just_taken)} if view.just_taken else set()
            knock = {move for move in offered if move.action is Action.KNOCK}

            assert offered - knock - locked == {move for move in legal if move.action is not Action.KNOCK}
            assert knock <= legal
            assert len(knock) == any(move.action is Action.KNOCK for move in legal)
            assert all(len(row) <= 5 for row in screen.keyboard)
            known = {*view.hand, *(step.card for step in view.history), view.first_upcard}
            assert set(view.hand) <= set(players.cards_in(screen.text + (screen.markup or ""))) <= known
            if view.phase is Phase.DISCARD and seat == view.turn:
                assert sum(bool(players.CARD_BUTTON.match(button["text"])) for button in buttons) == 11
            knocks += len(knock)
    assert knocks > 10


@each_locale
@pytest.mark.parametrize("kind", get_args(Reason))
def test_the_longest_hint_fits_a_toast(t, kind, positions):
    ten = DECK[9]
    longest = {"Card": ten, "Cards": (ten,) * 11, "int": 100, "float": 0.55, "bool": True}
    longest["Move"] = Move(Action.DISCARD, ten)
    values = {
        name: longest["Cards" if "tuple" in str(type_) else type_.__name__]
        for name, type_ in kind.__annotations__.items()
    }
    view = next(round_.view(round_.turn) for round_ in positions if round_.phase is Phase.PICK_UP)

    hint = advice.hint(t, view, Advice(Move(Action.DRAW), kind(**values)))

    assert 30 < len(hint.encode("utf-16-le")) // 2 <= 200


@each_locale
def test_each_refusal_has_its_own_words_which_fit_a_toast(t):
    words = {
        MatchWhy: match_refusals.refused,
        TournamentWhy: tournament_words.refused,
        DailyWhy: daily_words.refused,
    }
    texts = {Explanations().explain(t, Refused(why)) for why in Why}
    texts |= {refused(t, why) for reasons, refused in words.items() for why in reasons}

    assert len(texts) == sum(map(len, (Why, *words)))
    assert max(map(len, texts)) <= 200


def test_the_rules_menu_leads_to_every_rule_and_never_looks_like_a_move():
    t, reached = LOCALES.default, {}
    pages, seen = [terms_menu.PRESETS_PAGE], set()
    while pages:
        seen.add(page := pages.pop())
        for button in (button for row in terms_menu.keyboard(t, MATCH, Terms(), page) for button in row):
            assert not re.match(r"\W*(Принять|Отмена|Взять|Из колоды|Пас|Нок|Джин|Реванш|Да)", button["text"])
            press = TermsPress.unpack(button["callback_data"])
            reached[terms_menu.edited(Terms(), press.rule, press.value)] = press.rule
            pages += {press.page} - seen - {""}

    assert set(reached.values()) >= {*Rules.__dataclass_fields__, "preset", "clock"}
    assert len({terms.brief(t, changed) for changed in reached}) == len(reached)
    rules = {changed.rules for changed in reached}
    assert len({tuple(scoring.explained(t, Terms(changed))) for changed in rules}) == len(rules)
    assert replace(Terms(), rules=Rules(target=101)) in reached

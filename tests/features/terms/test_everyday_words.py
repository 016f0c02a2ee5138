"""«Джин» is the game's name as well as a bonus's."""

from datetime import UTC

import pytest

from bot.durations import HOUR, MINUTE
from bot.features.terms.chat.typed_terms import terms_from
from bot.features.terms.rules import Terms
from bot.features.tournament.chat.typed_terms import tournament_from
from bot.features.tournament.rules.games import System
from bot.game import PRESETS, Rules


@pytest.mark.parametrize(
    ("terms", "texts"),
    [
        (
            Terms(),
            "джин|в джин|Джин-рамми!|джин рамми|джинрамми|в рамми|gin|Gin Rummy|gin-rummy|го в джин|"
            "кто со мной в джин?|давай-ка партейку в джин|хочу поиграть в джин|кто-нибудь хочет в джин?|"
            "ну что, сыграем в джин?|let's play gin|a game of gin rummy, anyone?|джин 100|в джинчик",
        ),
        (
            Terms(Rules(target=50)),
            "сыграем в джин до 50 очков|джин до 50|в джин 50|джин на 50 очков|до 50 в джин|джин-рамми 50|"
            "джин рамми до 50|gin to 50|gin up to 50 points|play gin 50|gin rummy 50|50 джин|"
            "партию в джин до пятидесяти",
        ),
        (Terms(Rules(target=200)), "в джин до 200|джин 200|Джин, до 200.|gin 200|в джин до двухсот"),
        (Terms(Rules(target=None)), "джин 1 раунд|в джин один раунд|one round of gin|раунд в джин"),
        (Terms(clock=2 * MINUTE), "джин 2 минуты|джин блиц|быстрый джин|в джин по 2 минуты на ход"),
        (Terms(clock=30), "джин 30 секунд|gin 30s"),
        (Terms(clock=HOUR), "джин 1 час"),
        (Terms(PRESETS["oklahoma"]), "джин оклахома|Oklahoma gin|в оклахома-джин"),
        (Terms(Rules(knock_limit=0)), "в джин, только джин|gin rummy, gin only|в джин без нока"),
        (
            Terms(Rules(gin_bonus=50)),
            "джин 50|джин +50|за джин 50|бонус за джин 50|бонус за джин до 50|50 за джин|джин бонус 50|"
            "gin bonus 50|+50 for gin|в джин, джин 50|в джин с бонусом за джин 50",
        ),
        (Terms(Rules(gin_bonus=100)), "джин +100|за джин 100|gin bonus 100"),
        (
            Terms(Rules(target=150, gin_bonus=20)),
            "в джин до 150, джин 20|джин 20 до 150|150 за джин 20|gin to 150 gin 20|до 150, 20 за джин",
        ),
    ],
)
def test_the_games_name_sets_nothing_and_its_bonus_can_be_set(terms, texts):
    for text in texts.split("|"):
        assert terms_from(text, Terms()) == terms, text


@pytest.mark.parametrize("text", ["по джину до 200", "турнир по джин-рамми до 200", "в джин до 200, лига"])
def test_a_tournament_of_gin(text):
    assert tournament_from(text, Terms(), 0, UTC) == (
        System.LEAGUE,
        Terms(Rules(target=200), 2 * MINUTE),
        None,
    )

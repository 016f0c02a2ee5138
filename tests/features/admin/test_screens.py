"""An operator is shown no card and no seed, and can paste an id in any usual form."""

from dataclasses import replace

import pytest

from bot.features.admin.chat import operator, pasted
from bot.features.admin.service.inquiries import ChatFile, MatchFile, Reach, shown
from bot.features.match.rules import turns
from tests.support.game.leaks import GROUP, LOCALES, attempts, contents, cut, holds_seed
from tests.support.game.records import ANYA, NOW, begun, played_until


def test_a_lookup_has_no_card_and_no_seed_even_of_the_daily_deal():
    later = played_until(begun(), lambda record: record.played)
    watchable = replace(later, venue=GROUP)
    for record in begun(), later, watchable, turns.resign(later, ANYA.id), *attempts():
        match = shown(record)
        file = MatchFile(match, NOW, 5, (Reach(True, False, True), None))
        chat = ChatFile(ANYA.id, "Аня", [match], [match], 1, NOW, True)
        screens = [(operator.match_file(t, file), operator.chat_file(t, chat)) for t in LOCALES.all.values()]
        assert not contents(screens)[0]
        cards, text = contents([file, chat, screens])
        assert cards <= cut(record)
        assert not holds_seed(text, record)
        assert watchable.ticket not in text


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (123456789, ["123456789", "ID: 123456789", "#id123456789", "`123456789`", "123 456 789"]),
        (123456789, ["tg://user?id=123456789", "user:123456789", "\u200e123456789."]),
        (-1001234567890, ["-1001234567890", "−1001234567890", "—1001234567890", "t.me/c/1234567890/7"]),
        (-1001234567890, ["https://web.telegram.org/a/#-1001234567890"]),
        (None, ["", "0", "abc", "123456 654321", "12 34", "1,2", "9" * 16, "١٢٣", "123 spam", "--5"]),
    ],
)
def test_pasted_ids(expected, texts):
    assert [pasted.chat_id(text) for text in texts] == [expected] * len(texts)


def test_pasted_matches_and_usernames():
    for text in "abcdefgh234567ab", "match:ABCDEFGH234567AB", "https://t.me/bot?start=m_abcdefgh234567ab":
        assert pasted.match_id(text) == "abcdefgh234567ab"
    assert pasted.username("@Anya") == pasted.username("https://t.me/anya") == "anya"
    assert pasted.username("anya") is pasted.match_id("123456789") is None

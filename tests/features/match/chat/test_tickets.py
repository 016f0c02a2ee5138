import pytest

from bot.features.match.chat import tickets
from bot.features.match.chat.presses import TicketPress
from bot.features.match.chat.tickets import InlineChallenge
from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.game import PRESETS, Rules, Shutout
from bot.game.rules import RANGES
from bot.refusals import Refused
from bot.telegram.signer import Signer

LARGEST = Rules(**{rule: allowed[-1] for rule, allowed in RANGES.items()}, shutout=Shutout.HUNDRED)


@pytest.mark.parametrize("rules", [*PRESETS.values(), LARGEST, Rules(target=None, knock_limit=0)])
@pytest.mark.parametrize("clock", TURN_CLOCKS)
def test_a_ticket_comes_back_whole_and_fits_a_button(rules, clock):
    ticket, signer = InlineChallenge(2**52 - 1, 2**32 - 1, Terms(rules, clock)), Signer("1:a")

    data = TicketPress(action="a", ticket=tickets.write(signer, ticket)).pack()

    assert len(data.encode()) <= 64
    assert tickets.read(signer, TicketPress.unpack(data).ticket) == ticket


def test_an_altered_ticket_or_another_bots_is_refused():
    ticket = InlineChallenge(5, 1000, Terms())
    written = tickets.write(Signer("1:a"), ticket)

    for text in "B" + written[1:], written[:-4], "", "я", "A", tickets.write(Signer("2:b"), ticket):
        with pytest.raises(Refused):
            tickets.read(Signer("1:a"), text)

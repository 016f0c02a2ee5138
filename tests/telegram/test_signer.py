import pytest

from bot.game import PRESETS, Rules, Shutout
from bot.game.rules import RANGES
from bot.match.refusals import Refused
from bot.match.terms import TURN_CLOCKS, Terms
from bot.telegram.inbound.signer import Signer, Ticket
from bot.telegram.ui.presses import TicketPress

LARGEST = Rules(**{rule: allowed[-1] for rule, allowed in RANGES.items()}, shutout=Shutout.HUNDRED)


@pytest.mark.parametrize("rules", [*PRESETS.values(), LARGEST, Rules(target=None, knock_limit=0)])
@pytest.mark.parametrize("clock", TURN_CLOCKS)
def test_a_ticket_comes_back_whole_and_fits_a_button(rules, clock):
    ticket, signer = Ticket(2**52 - 1, 2**32 - 1, Terms(rules, clock)), Signer("1:a")

    data = TicketPress(action="a", ticket=signer.write(ticket)).pack()

    assert len(data.encode()) <= 64
    assert signer.read(TicketPress.unpack(data).ticket) == ticket


def test_an_altered_ticket_or_another_bots_is_refused():
    ticket = Ticket(5, 1000, Terms())
    written = Signer("1:a").write(ticket)

    for text in "B" + written[1:], written[:-4], "", "я", "A", Signer("2:b").write(ticket):
        with pytest.raises(Refused):
            Signer("1:a").read(text)

"""Cards and moves as text, and what bad input is told."""

import pytest

from bot.game import DECK, Action, Card, Move, Round, format_cards, parse_cards
from tests.game.positions import GIN, after_drawing, deal


def test_the_deck_is_13_ranks_in_4_suits():
    assert [str(card) for card in DECK] == [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
    assert parse_cards(format_cards(DECK)) == DECK


def test_the_ace_counts_1_and_faces_10():
    cards = parse_cards("As 2c 3d 4h 5s 6c 7d 8h 9s Tc Jd Qh Ks")
    assert [card.value for card in cards] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


def test_the_ace_of_clubs_does_not_pass_for_no_card():
    assert Card.parse("Ac")
    assert str(Move.parse("discard Ac")) == "discard Ac"


@pytest.mark.parametrize("text", ["Td Ac", "td AC", "10d Ac", " Td,\tAc\n", "TdAc"])
def test_cards_are_read_as_people_write_them(text):
    assert format_cards(parse_cards(text)) == "Td Ac"


@pytest.mark.parametrize("text", ["1c", "11c", "Kx", "K", "10", "sK", "K s", "Ks?", "K♠", "Кс"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card: expected a rank of A23456789TJQK"):
        parse_cards(f"2c {text}")


def test_a_repeated_card_is_named():
    with pytest.raises(ValueError, match="Td is there more than once"):
        parse_cards("2c Td 10D")


@pytest.mark.parametrize("text", ["take", "draw", "pass", "discard Ks", "knock Ks", "biggin"])
def test_a_move_reads_back_as_it_was_written(text):
    assert str(Move.parse(text)) == text
    assert Move.parse(f"  {text.upper().replace(' ', '   ')}\n") == Move.parse(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "one of take, draw, pass, discard, knock, biggin"),
        ("gin Ks", "one of take, draw, pass, discard, knock, biggin"),
        ("knock", "names one card"),
        ("take Ks", "no other move does"),
        ("discard Kx", "not a card"),
        ("discard Ks Qs", "not a card"),
    ],
)
def test_what_is_not_a_move_is_refused(text, reason):
    with pytest.raises(ValueError, match=f"is not a move: .*{reason}"):
        Move.parse(text)


def test_an_action_given_as_text_does_what_it_says():
    assert deal(upcard="Qs").play(Move("take")).new_card == Card.parse("Qs")
    assert deal().play(Move("pass")).history[-1].action is Action.PASS
    assert after_drawing(GIN).play(Move("knock", Card.parse("Ks"))).result is not None


def test_a_deck_is_text_or_cards_or_their_numbers():
    for deck in format_cards(DECK), iter(DECK), range(52):
        assert format_cards(Round.deal(deck).hands[0]) == "Ac 3c 5c 7c 9c Jc Kc 2d 4d 6d"


@pytest.mark.parametrize("deck", ["", "Ac 2c", DECK[1:], (*DECK[1:], DECK[1]), DECK + DECK, range(1, 53)])
def test_a_faulty_deck_is_refused(deck):
    with pytest.raises(ValueError, match="each of the 52 cards once"):
        Round.deal(deck)


@pytest.mark.parametrize("seat", [-1, 2, None, "0"])
def test_there_are_only_two_seats(seat):
    with pytest.raises(ValueError, match="seat 0 or seat 1"):
        Round.deal(DECK, dealer=seat)
    with pytest.raises(ValueError, match="0 or 1"):
        Round.deal(DECK).view(seat)

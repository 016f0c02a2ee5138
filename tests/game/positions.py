"""Rounds set up from hands that are spelled out."""

from itertools import chain

from bot.game import DECK, Move, Round, format_cards, parse_cards

GIN = "As 2s 3s 4s 7c 7d 7h Jd Qd Kd"
KNOCKS_WITH_8 = "As 2s 3s 7c 7d 7h Jd Qd Kd 8c"
# None of these has a card to lay off on the two above.
HOLDS_5 = "2c 3c 4c 9c 9h 9s Jh Qh Kh 5d"
HOLDS_8 = "2c 3c 4c 9c 9h 9s Jh Qh Kh 8d"
HOLDS_30 = "2c 3c 4c 9c 9h 9s Jh Qh 4d 6h"


def deal(first="", second="", upcard="", stock="", rules=None, dealer=1):
    """The non-dealer holds `first` and the dealer `second`. Cards that aren't named fill the gaps."""
    parts = [parse_cards(part) for part in (first, second, upcard, stock)]
    spare = (card for card in DECK if card not in chain(*parts))
    first, second, upcard, stock = (
        [*part, *(next(spare) for _ in range(size - len(part)))]
        for part, size in zip(parts, (10, 10, 1, 31), strict=True)
    )
    return Round.deal([*chain(*zip(first, second, strict=True)), *upcard, *stock], rules, dealer)


def play(game, moves):
    """Make moves such as `pass, pass, draw` in a round or a match."""
    for move in moves.split(","):
        game = game.play(Move.parse(move))
    return game


def after_drawing(first, second="", drawn="Ks", upcard="", rules=None, dealer=1):
    """Both have passed, and the non-dealer has drawn a card."""
    return play(deal(first, second, upcard, drawn, rules, dealer), "pass, pass, draw")


def knock(knocker, defender, rules=None, upcard="Tc", seat=0, discard="Ks"):
    """The result of a knock by `seat` in the first turn."""
    return play(after_drawing(knocker, defender, discard, upcard, rules, 1 - seat), f"knock {discard}").result


def draw_down_to(round_, stock_size):
    """Both pass, then throw back each card drawn. Stops before the last discard."""
    round_ = play(round_, "pass, pass, draw")
    while len(round_.stock) > stock_size:
        round_ = play(round_, f"discard {round_.new_card}, draw")
    return round_


def legal(round_):
    return {str(move) for move in round_.legal_moves()}


def spell(melds):
    return {format_cards(meld) for meld in melds}

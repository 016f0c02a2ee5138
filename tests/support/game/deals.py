"""Deals for `Stage.rig`: the non-dealer's hand, the dealer's, the upcard, and the top of the stock."""

from bot.game import DECK, Seed, parse_cards

HAND = "7c 7d 7h 4s 5s 6s Qc 5h 2d Ac"

# The non-dealer takes the upcard and can end the round at once.
KNOCK = HAND, "Jd Qd Kd 9c 9h 7s 4c 2c 2h Ah", "3s", "Ks Kh Kc"  # 27 − 8, with 7s laid off
UNDERCUT = HAND, "Jd Qd Kd 9c 9h 9d 9s 2c 2h Ah", "3s"  # 8 − 5
TIE = HAND, "Jd Qd Kd 9c 9h 9d 9s 3c 4h Ah", "3s"  # 8 − 8
GIN = "7c 7d 7h 3s 4s 5s 6s 8h 9h 2d", "Jd Qd Kd 9c 9d 7s 4c 2c 2h Ah", "Th"  # 34, with 7s not laid off
BIG_GIN = "7c 7d 7h 3s 4s 5s 6s 8h 9h Th", "Jd Qd Kd 9c 9d 7s 4c 2c 2h Ah", "Jh"


def rig(set_attribute, first, second, upcard, stock=""):
    hands = zip(parse_cards(first), parse_cards(second), strict=True)
    top = [*(card for pair in hands for card in pair), *parse_cards(f"{upcard} {stock}")]
    deck = (*top, *(card for card in DECK if card not in top))
    set_attribute(Seed, "deck", lambda seed, number: deck)
    set_attribute(Seed, "cuts", lambda seed: [parse_cards("9d 4c")])


async def close_round(stage, user, how="Нок"):
    await stage.press(user, "Взять")
    await stage.press(user, how)

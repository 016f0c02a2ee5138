"""`gin-rummy-bot verify`: check a match's seed against its commitment, and replay the dealing offline."""

import argparse
import re
import sys
from collections.abc import Iterator

from bot.game import Round, Seed, format_cards

DIGITS = 64
DEFAULT_ROUNDS = 10
DAILY_ROUNDS = 3
"""Not imported from the daily deal's rules, which need more than the standard library."""
MATCHED, MISMATCHED, BAD_INPUT = 0, 1, 2
SEATS = ("the challenger", "the opponent")
DAILY_SEATS = ("the player", "the computer")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seed", metavar="SEED", help="64 hexadecimal digits, shown when the match ends")
    parser.add_argument(
        "commitment",
        metavar="COMMITMENT",
        nargs="?",
        help="64 hexadecimal digits, shown before the first move; without it nothing is checked",
    )
    parser.add_argument(
        "--rounds",
        metavar="N",
        type=int,
        default=DEFAULT_ROUNDS,
        help="how many deals to print (default: %(default)s)",
    )
    parser.add_argument(
        "--daily", action="store_true", help="the seed is a daily deal's: print its rounds, by player"
    )


def run(args: argparse.Namespace) -> int:
    """Print the verdict and the dealing, and return the exit status."""
    try:
        seed = Seed(_digits("seed", args.seed))
        commitment = None if args.commitment is None else _digits("commitment", args.commitment)
    except ValueError as error:
        return _refuse(BAD_INPUT, str(error))
    if args.rounds < 0:
        return _refuse(BAD_INPUT, "--rounds must be 0 or more.")

    if commitment is None:
        print(f"Nothing was checked: no commitment was given. This seed's is\n{seed.commitment}")
        print("Compare it with the one shown before the first move.")
    elif commitment == seed.commitment:
        print("OK: the seed matches the commitment. Compare the cards below with those that you saw.")
    elif Seed(commitment).commitment == seed.hex:
        return _refuse(BAD_INPUT, "The arguments are swapped: give the seed first, then the commitment.")
    else:
        return _refuse(
            MISMATCHED, f"MISMATCH: this seed's commitment is {seed.commitment}, not {commitment}."
        )

    for line in _daily_dealing(seed) if args.daily else _dealing(seed, args.rounds):
        print(line)
    return MATCHED


def _digits(name: str, text: str) -> str:
    """The digits of a value copied out of a chat, where it may have been wrapped or padded."""
    digits = "".join(text.split()).lower()
    if stray := re.search("[^0-9a-f]", digits):
        raise ValueError(f"The {name} must be {DIGITS} hexadecimal digits, and {stray[0]!a} is not one.")
    if len(digits) != DIGITS:
        raise ValueError(f"The {name} must be {DIGITS} hexadecimal digits, not {len(digits)}.")
    return digits


def _refuse(status: int, reason: str) -> int:
    print(reason, file=sys.stderr)
    return status


def _cut(seed: Seed, seats: tuple[str, str]) -> Iterator[str]:
    yield "\nCards: T is the ten; c, d, h, s are clubs, diamonds, hearts, spades.\n"
    for first, second in seed.cuts():
        yield f"Cut: {first} for {seats[0]} (seat 0), {second} for {seats[1]} (seat 1)."


def _cards(round_: Round, owners: tuple[str, str]) -> Iterator[str]:
    for owner, hand in zip(owners, round_.hands, strict=True):
        yield f"  {owner:<12}{format_cards(hand)}"
    yield f"  Upcard      {round_.first_upcard}"
    yield f"  Stock       {format_cards(round_.stock)}"


def _daily_dealing(seed: Seed) -> Iterator[str]:
    """A daily deal's rounds. Its deal alternates however a round ends, so each hand has a known owner."""
    yield from _cut(seed, DAILY_SEATS)
    for index in range(DAILY_ROUNDS):
        round_ = Round.deal(seed.deck(index + 1), dealer=(seed.first_dealer() + index) % 2)
        yield f"\nRound {index + 1}, dealt by {DAILY_SEATS[round_.dealer]}"
        yield from _cards(round_, ("Player", "Computer"))


def _dealing(seed: Seed, rounds: int) -> Iterator[str]:
    yield from _cut(seed, SEATS)
    yield f"Round 1 is dealt by {SEATS[seed.first_dealer()]}."
    yield "The deal then alternates, but after a void round the same player deals again."
    for number in range(1, rounds + 1):
        # Who deals a later round depends on the play, so the hands go by role.
        yield f"\nRound {number}"
        yield from _cards(Round.deal(seed.deck(number), dealer=1), ("Non-dealer", "Dealer"))
    yield f"\nVoid rounds count too. For more rounds, add --rounds {rounds + DEFAULT_ROUNDS}."

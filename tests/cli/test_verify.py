"""`gin-rummy-bot verify`, as a doubting player would use it."""

import argparse
import re

import pytest

from bot.cli import verify
from bot.game import Match, Rules, Seed, format_cards

SEED = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
COMMITMENT = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        parser = argparse.ArgumentParser()
        verify.add_arguments(parser)
        return verify.run(parser.parse_args(arguments)), *capsys.readouterr()

    return run


def rounds_in(output):
    return [int(number) for number in re.findall(r"(?m)^Round (\d+)$", output)]


def test_a_true_seed_is_confirmed_with_ten_deals_and_the_way_to_more(run):
    status, out, err = run(SEED, COMMITMENT)
    assert (status, err) == (0, "")
    assert out.startswith("OK: the seed matches the commitment.")
    assert rounds_in(out) == list(range(1, 11))
    assert out.endswith("add --rounds 20.\n")


@pytest.mark.parametrize("number", range(30))
def test_the_cut_and_the_cards_are_those_of_the_match(run, number):
    seed = Seed(f"{number:064x}")
    _, out, _ = run(seed.hex, seed.commitment)
    round_ = Match.start(seed, Rules()).round
    cuts = re.findall(r"Cut: (..) for the challenger \(seat 0\), (..) for the opponent", out)
    assert cuts == [(str(first), str(second)) for first, second in seed.cuts()]
    assert f"Round 1 is dealt by the {('challenger', 'opponent')[round_.dealer]}." in out
    assert (
        f"Round 1\n  Non-dealer  {format_cards(round_.hands[round_.turn])}\n"
        f"  Dealer      {format_cards(round_.hands[round_.dealer])}\n"
        f"  Upcard      {round_.first_upcard}\n  Stock       {format_cards(round_.stock)}\n"
    ) in out
    assert re.findall(r"Stock +(.+)", out) == [format_cards(seed.deck(n)[21:]) for n in range(1, 11)]


@pytest.mark.parametrize("rounds", [0, 1, 25])
def test_the_number_of_rounds_can_be_chosen(run, rounds):
    assert rounds_in(run(SEED, COMMITMENT, "--rounds", str(rounds))[1]) == list(range(1, rounds + 1))


def test_letter_case_and_stray_spaces_do_not_matter(run):
    copied = f" {SEED[:30].upper()}\n{SEED[30:]}\u00a0", f"\t{COMMITMENT.upper()} \r\n"
    assert run(*copied) == run(SEED, COMMITMENT)


def test_without_a_commitment_nothing_is_checked(run):
    status, out, _ = run(SEED)
    assert status == 0
    assert out.startswith("Nothing was checked")
    assert COMMITMENT in out
    assert "OK" not in out
    assert len(rounds_in(out)) == 10


def test_a_mismatch_shows_both_commitments_and_no_cards(run):
    other = COMMITMENT[:-1] + "e"
    assert run(SEED, other) == (1, "", f"MISMATCH: this seed's commitment is {COMMITMENT}, not {other}.\n")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((COMMITMENT, SEED), "The arguments are swapped"),
        ((SEED[:-1], COMMITMENT), "The seed must be 64 hexadecimal digits, not 63."),
        ((SEED, COMMITMENT[:8]), "The commitment must be 64 hexadecimal digits, not 8."),
        ((SEED, ""), "The commitment must be 64 hexadecimal digits, not 0."),
        ((f"0x{SEED}",), "'x' is not one"),
        ((SEED, COMMITMENT.replace("c", "с")), r"'\u0441' is not one"),
        ((SEED, COMMITMENT, "--rounds", "-1"), "--rounds must be 0 or more."),
    ],
)
def test_bad_input_gets_one_clear_line(run, arguments, reason):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err

"""The CPU time and size of each kind of picture: `python -m benchmarks.pictures [--out DIR]`."""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import median

from bot.art import Lettering, draw_chart, draw_hand, draw_podium, draw_reveal
from bot.game import Card, Outcome, Result, Rules, arrange, defend, parse_cards

REPEATS = 15
_NUMBERS = tuple(map(str, range(2, 11)))
RUSSIAN = Lettering(
    ("Т", *_NUMBERS, "В", "Д", "К"), ("Игрок 1", "Игрок 2"), "Остаток", "подложено", "Сброс", "Раунды"
)
ENGLISH = Lettering(
    ("A", *_NUMBERS, "J", "Q", "K"), ("Player 1", "Player 2"), "Deadwood", "laid off", "Discard", "Rounds"
)
NAMES = ("Аня", "Борис")
LONG_NAMES = ("Александра Константиновна", "Ш" * 24)

Picture = Callable[[], bytes]


def showdown(outcome: Outcome, closing: str, other: str) -> Result:
    """The result of a round that seat 0 ends with the first of these hands."""
    knock = arrange(parse_cards(closing))
    open_melds = knock.melds if outcome in (Outcome.KNOCK, Outcome.UNDERCUT) else ()
    return Result(
        outcome, 0, None, (knock, defend(open_melds, parse_cards(other))), Rules(big_gin_bonus=31), 1
    )


def reveal(
    heading: str, result: Result, names: tuple[str, str] = NAMES, lettering: Lettering = RUSSIAN
) -> Picture:
    low, high = sorted(layout.deadwood for layout in result.layouts)
    terms = str(high) + (f" − {low}" if low else "") + (f" + {result.bonus}" if result.bonus else "")
    arithmetic = "" if result.winner is None else f"{terms} = {result.points[result.winner]}"
    scores = (27 + result.points[0], 14 + result.points[1])
    return partial(
        draw_reveal, result, names, scores, heading=heading, arithmetic=arithmetic, lettering=lettering
    )


def hand(cards: str, new: str = "", upcard: str = "", four_colours: bool = False) -> Picture:
    return partial(
        draw_hand,
        arrange(parse_cards(cards)),
        new_card=Card.parse(new) if new else None,
        upcard=Card.parse(upcard) if upcard else None,
        four_colours=four_colours,
        lettering=RUSSIAN,
    )


def chart(rounds: int, target: int | None, names: tuple[str, str] = NAMES) -> Picture:
    chance = random.Random(rounds)
    gains = [(0, chance.randint(1, 40))[:: chance.choice((1, -1))] for _ in range(rounds)]
    scores = list(accumulate(gains, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=(0, 0)))
    return partial(draw_chart, scores, names, target=target, lettering=RUSSIAN)


def podium(*names: str) -> Picture:
    return partial(draw_podium, names, heading="Итоги турнира", lettering=RUSSIAN)


def samples() -> dict[str, Picture]:
    knock = showdown(Outcome.KNOCK, "7c 7d 7h 3s 4s 5s 6s 5h 2d Ac", "Jd Qd Kd 7s 9c 9h 4c 2c 2h Ah")
    layoffs = showdown(Outcome.KNOCK, "5s 6s 7s Qc Qd Qh 9h Th Jh 2d", "4s 8s 9s Qs Kc Kd Tc 6d 3c Ah")
    longest = showdown(Outcome.UNDERCUT, "5s 6s 7s 6h 7h 8h 6d 7d 8d Ac", "3s 4s 8s 9s 4h 5h 9h 5d 9d Td")
    gin = showdown(Outcome.GIN, "4h 5h 6h 7h 8h 9h Th Jh Qh Kh", "Ks Qc Jd Ts 9c 8d 6s 4c 3d As")
    big_gin = showdown(Outcome.BIG_GIN, "Ac 2c 3c 4c 8d 8h 8s Ts Js Qs Ks", "Jc Jd Jh 2d 3d 4d 5h 6h 7h Kc")
    undercut = showdown(Outcome.UNDERCUT, "Kc Kd Ks 8c 9c Tc Jc 4d 3h 2s", "5d 6d 7d 8d Qh Qd Qs Ah 2c 2h")
    void = showdown(Outcome.VOID, "Kc Kd Ks 8c 9c Jh Jc 4d 3h 2s", "5d 6d 7d 9s Qh Qd Ts Ah 2c 2h")
    return {
        "knock": reveal("Раунд 3: нок!", knock),
        "layoffs": reveal("Раунд 3: нок!", layoffs),
        "ten-layoffs": reveal("Раунд 3: андеркат!", longest, LONG_NAMES),
        "gin": reveal("Раунд 3: джин!", gin, ("🌸 𝓐𝓷𝓷𝓪 🌸", "🐻🐻")),
        "big-gin": reveal("Раунд 12: большой джин!", big_gin, LONG_NAMES),
        "undercut": reveal("Round 3: undercut!", undercut, ("Ann", "Bob"), ENGLISH),
        "void": reveal("Раунд 3: колода кончилась", void),
        "hand": hand("7c 7d 7h 3s 4s 5s 6s Qc 5h 2d Ac", new="3s", upcard="Ks"),
        "hand-loose": hand("Ks Qc Jd Ts 9c 8d 6h 4c 3d As", upcard="Qh", four_colours=True),
        "hand-melded": hand("Ac 2c 3c 8d 8h 8s Js Qs Ks Td Jh", new="Jh"),
        "chart": chart(9, 100),
        "chart-long": chart(120, None, LONG_NAMES),
        "podium": podium(*NAMES, "Вера"),
        "podium-long": podium(LONG_NAMES[0], "🌸 Анна-Мария Римская-Корсакова", LONG_NAMES[1]),
    }


def timed(picture: Picture) -> float:
    start = time.process_time()
    picture()
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the pictures.")
    parser.add_argument("--out", type=Path, metavar="DIR", help="save the pictures in this folder")
    folder = parser.parse_args().out
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    print(f"CPU time of the first drawing, which fills caches, and the median of {REPEATS} more.")
    print(f"{'picture':<12}{'first, ms':>11}{'median, ms':>12}{'kB':>6}")
    for name, picture in samples().items():
        first, *rest = (timed(picture) for _ in range(1 + REPEATS))
        png = picture()
        print(f"{name:<12}{first:>11.0f}{median(rest):>12.0f}{len(png) / 1000:>6.0f}")
        if folder:
            (folder / f"{name}.png").write_bytes(png)


if __name__ == "__main__":
    main()

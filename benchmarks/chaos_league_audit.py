"""Holds a league to a replay of its matches. The table is worked out here, with none of the bot's code.

`sheets` has the replayed score sheet of each pair. Each check yields what is wrong, in words.
"""

import re
from collections import Counter

from benchmarks.chaos_league import PODIUM, tours_for
from bot.features.match.store.lists import Lists
from bot.features.ratings.rules import AGAINST_PEOPLE, row_of
from bot.features.ratings.store import Standings
from bot.features.tournament.rules.games import ALL_PLAY_ALL
from bot.features.tournament.store import TournamentRecords
from bot.storage import keys

TOUR_SECONDS = 30
_ROW = re.compile(r"(?m)^\d+\. (\w+) — (\d+) · (\d+) · ([+-]?\d+)$")


def gaps(league):
    """For each tour but the first: the seconds from the last move before it until all its matches moved."""
    tours = _tours(league)
    return {
        number: max(pair.moved_at[0] for pair in pairs) - max(pair.moved_at[-1] for pair in tours[number - 1])
        for number, pairs in tours.items()
        if pairs and tours.get(number - 1)
    }


def check_pairs(league):
    for users, count in Counter(frozenset(pair.users) for pair in league.pairs.values()).items():
        if count > 1:
            yield f"{' and '.join(user.name for user in users)} met {count} times"


def check_tours(league, sheets):
    size, tours = len(league.users), _tours(league)
    if sum(map(len, tours.values())) != len(sheets):
        yield "a match was played outside its tours"
    for number, pairs in tours.items():
        if len(pairs) != size // 2 or len({user for pair in pairs for user in pair.users}) != 2 * len(pairs):
            yield f"tour {number} paired {', '.join(map(str, pairs)) or 'no one'}"
        post = league.group.find(f"Турнир, тур {number} из")
        shown = re.findall(r"(?m)^✅ (.*)$", post.text if post else "")
        if sorted(shown) != sorted(_result(pair, sheets[pair]) for pair in pairs):
            yield f"the group is shown tour {number} as {shown}"
    for number, seconds in gaps(league).items():
        if not 0 <= seconds <= TOUR_SECONDS:
            yield f"tour {number} began {seconds:.0f} s after the last one's end"


def replayed_table(league, sheets):
    """By name: wins, the opponents' wins, and the points difference.

    Every match is played out, so each counts by its score. A forfeit in this run is a fault in itself.
    """
    wins, difference, met = Counter(), Counter(), {user: [] for user in league.users}
    for pair, sheet in sheets.items():
        wins[pair.users[sheet.winner]] += 1
        for seat, user in enumerate(pair.users):
            met[user].append(pair.users[1 - seat])
            difference[user] += sheet.scores[seat] - sheet.scores[1 - seat]
    if len(met) > ALL_PLAY_ALL:  # only there is a bye a win
        wins.update({user: tours_for(len(met)) - len(others) for user, others in met.items()})
    return {
        user.name: (wins[user], sum(wins[other] for other in others), difference[user])
        for user, others in met.items()
    }


async def check_shown(league, table):
    text = (await league.table()).text.replace("−", "-")
    rows = [(name, tuple(map(int, figures))) for name, *figures in _ROW.findall(text)]
    if not _agrees(rows, table):
        yield f"the group is shown {rows}, and the replay gives {table}"
    podium = re.findall(r"(?m)^[🏆🥈🥉] (\w+)", league.group.find(PODIUM).text)
    if podium != [name for name, _ in rows[:3]]:
        yield f"the podium has {podium}, which isn't the top of the table"


async def check_stored(league, sheets, table, store):
    club = keys.club(league.group.id)
    finished = await store.of(TournamentRecords).finished(club, 2)
    if len(finished) != 1:
        yield f"the group has {len(finished)} finished tournaments"
    for stored in finished:
        rows = [
            (stored.players[row.player].name, (row.wins, row.opponents_wins, row.difference))
            for row in stored.table
        ]
        if not _agrees(rows, table):
            yield f"{rows} is stored, and the replay gives {table}"
    if await store.of(TournamentRecords).titled(league.group.id, 2) != finished:
        yield "the league gave no title, though all its players played rounds out"
    for user in league.users:
        own, owner = [pair for pair in sheets if user in pair.users], keys.user(user.id)
        wins = sum(pair.users[sheets[pair].winner] is user for pair in own)
        rows = await store.of(Standings).read(owner, [AGAINST_PEOPLE])
        rows += await store.of(Standings).read(club, [row_of(user.id)])
        if (counted := {(row.matches, row.wins) for row in rows}) != {(len(own), wins)}:
            yield f"{user.name}'s matches and wins are counted as {counted}, and not as {len(own), wins}"
        history = await store.of(Lists).history(owner, len(league.users))
        if set(history) != {pair.match_id for pair in own} or await store.of(Lists).live(owner):
            yield f"{user.name}'s lists hold something other than these finished matches"


def _agrees(rows, table):
    """The same figures for the same people, best first."""
    figures = [row for _, row in rows]
    return sorted(rows) == sorted(table.items()) and figures == sorted(figures, reverse=True)


def _tours(league):
    return {
        number: [pair for pair in league.pairs.values() if pair.tour == number]
        for number in range(1, tours_for(len(league.users)) + 1)
    }


def _result(pair, sheet):
    won, lost = sheet.winner, 1 - sheet.winner
    return f"{pair.users[won].name} {sheet.scores[won]} : {sheet.scores[lost]} {pair.users[lost].name}"

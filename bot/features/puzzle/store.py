"""Each player's puzzles, as one value under their own hash tag, and each group's quizzes."""

from collections.abc import Callable

from bot.features.people.store.people import People
from bot.features.puzzle.rules.quiz import ClubQuizzes
from bot.features.puzzle.rules.record import Notebook
from bot.features.puzzle.rules.views import PuzzleWhy
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Schema
from bot.storage.store import Store

QUIZZES = Schema("quiz", Codec(ClubQuizzes))

_NOTEBOOKS = Codec(Notebook, is_sparse=True)
_CHANGED, _NOT_THEIRS = 0, -1

# /forget empties both lists of matches before it deletes the notebook, so no mistake is written after that.
_SWAP = f"""
local notebook, live, history = KEYS[1], KEYS[2], KEYS[3]
local before, after, match = ARGV[1], ARGV[2], ARGV[3]
if match ~= '' and not (redis.call('ZSCORE', live, match) or redis.call('ZSCORE', history, match)) then
    return {_NOT_THEIRS}
end
if (redis.call('GET', notebook) or '') ~= before then return {_CHANGED} end
redis.call('SET', notebook, after)
return 1
"""


class Notebooks:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._people = store.of(People)
        self._swap = store.redis.register_script(_SWAP)

    async def of(self, user_id: int) -> Notebook:
        return _parse(await self._text(user_id))

    async def change(
        self, user_id: int, decide: Callable[[Notebook], Notebook], match_id: str = ""
    ) -> Notebook:
        """Load, decide and write. The loser of a race decides again.

        `match_id` is the match that the change draws on. Raises `Refused` if the player no longer has it.
        """
        names = [keys.of_user(user_id, part) for part in ("puzzles", "live", "history")]
        while True:
            text = await self._text(user_id)
            after = decide(before := _parse(text))
            if after == before:
                return after
            if text is None and await self._people.is_being_erased(user_id):
                raise Refused(Why.BEING_ERASED)
            outcome = await self._swap(names, [text or "", _NOTEBOOKS.dump(after), match_id])
            if outcome == _NOT_THEIRS:
                raise Refused(PuzzleWhy.GONE)
            if outcome != _CHANGED:
                return after

    async def erase(self, user_id: int) -> None:
        await self._redis.delete(keys.of_user(user_id, "puzzles"))

    async def _text(self, user_id: int) -> str | None:
        text = await self._redis.get(keys.of_user(user_id, "puzzles"))
        return None if text is None else str(text)


def _parse(text: str | None) -> Notebook:
    return _NOTEBOOKS.load_or(Notebook(), text, "a player's puzzles")

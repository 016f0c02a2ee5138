"""Keeps a sign-up's message in its group up to date, and says what an edit alone would leave unnoticed."""

from bot.features.match.chat.delivery.chat_update import ChatUpdate
from bot.features.tournament.chat import notices
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.locale import Locale
from bot.telegram.screen import Screen

_POSTED, _NOTICE = 0, 1
"""The keys of a group's `told`."""


async def keep_up(update: ChatUpdate, t: Locale, tournament: TournamentView, post: Screen) -> None:
    """`post` is the sign-up as it is now."""
    if tournament.stage is not Stage.SIGN_UP:
        await update.edit(post)  # a closed sign-up isn't worth a new message
    elif not tournament.is_hidden:
        await _show(update, t, tournament, post)
    if tournament.is_unfilled:
        await _retire(update)
        await _tell(update, "unfilled", notices.called_off(t, tournament), sound=False)
    elif missed := tournament.missed_start:
        question = notices.overdue(t, tournament, in_private=False)
        await _tell(update, f"missed {missed.at}", question, sound=not tournament.reaches_organiser)
    await update.remove_old_board()


async def _show(update: ChatUpdate, t: Locale, tournament: TournamentView, post: Screen) -> None:
    state, posted = update.state, str(tournament.posted_at)
    if state.told.get(_POSTED, posted) != posted:
        # One that is too old to delete must not go on naming its time and its players.
        await update.edit(notices.further_down(t))
        await _retire(update)
    state.told[_POSTED] = posted
    if not await update.edit(post):
        state.board = await update.send(post, sound=not (state.calls or tournament.follows))
        state.drawn, state.calls = post.fingerprint, 1
        await update.save()


async def _retire(update: ChatUpdate) -> None:
    """Have the sign-up's message removed, once another has taken its place."""
    if board := update.state.board:
        await update.remove_old_board()
        update.state.old_board, update.state.board = board, None


async def _tell(update: ChatUpdate, news: str, screen: Screen, *, sound: bool) -> None:
    if update.state.told.get(_NOTICE) != news:
        await update.send(screen, sound=sound, is_final=True)
        update.state.told[_NOTICE] = news
        await update.save()

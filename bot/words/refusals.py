"""Why not, in plain text that fits a toast."""

from bot.club.games import FEWEST_PLAYERS, MOST_PLAYERS
from bot.errors import Damaged
from bot.game import IllegalMove, moves
from bot.match.asides import REACTION_SECONDS
from bot.match.refusals import Refused, Why
from bot.service.lobby import MAX_OPEN, MAX_RUNNING
from bot.store.codec import NewerFormat
from bot.words import terms
from bot.words.locale import Locale


def explain(t: Locale, error: Exception) -> str:
    match error:
        case Refused():
            return _refused(t, error.why)
        case IllegalMove():
            return _illegal(t, error)
        case NewerFormat():
            return t(
                "This was saved by a newer version of the bot. Nothing is lost: ask its owner to upgrade it."
            )
        case Damaged():
            return t("This match's record is damaged, so it can't go on. Your other matches aren't affected.")
    return t("That didn't work. Please try again in a moment.")


def _illegal(t: Locale, error: IllegalMove) -> str:
    match error:
        case moves.CardJustTaken():
            return t("You have just taken this card from the discards, so it can't go back in this turn.")
        case moves.TooMuchDeadwood():
            return t(
                "You can't knock: your deadwood is {points}, and the limit is {limit}.",
                points=error.deadwood,
                limit=error.limit,
            )
        case moves.NotInHand():
            return t("You don't have that card.")
        case moves.MustDiscard():
            return t("You have picked up a card. Now discard one.")
        case moves.MustPickUp():
            return t("First pick up a card.")
        case moves.MustTakeOrPass():
            return t("The first upcard is either taken or passed.")
        case moves.MustDrawFromStock():
            return t("Both passed, so the card must come from the stock.")
    return t("The rules don't allow that move now.")


def _refused(t: Locale, why: Why) -> str:
    return {
        Why.GONE: t("This challenge is no longer open."),
        Why.OLD_BUTTON: t("This button is out of date."),
        Why.NOT_YOUR_MATCH: t("You aren't playing in this match."),
        Why.NOT_YOUR_QUESTION: t("This button is for another player."),
        Why.NOT_YOUR_TURN: t("It is your opponent's turn."),
        Why.MATCH_OVER: t("This match is over."),
        Why.NOT_OVER_YET: t("That has to wait until the play is over."),
        Why.NOT_OVERDUE: t("Your opponent isn't out of time."),
        Why.NO_HINTS: t("Hints are only for games against the computer."),
        Why.REACTING_TOO_FAST: t("One reaction in {seconds} seconds, please.", seconds=REACTION_SECONDS),
        Why.TRUCE_DECLINED: t("Your opponent wants to play on. You can ask again in the next round."),
        Why.NOW_A_LOSS: t("The play has begun, so to leave now would be a loss. The match goes on."),
        Why.OWN_CHALLENGE: t("This is your own challenge: someone else has to accept it."),
        Why.SOMEONE_ELSES_CHALLENGE: t("This challenge is for someone else."),
        Why.ANOTHER_USERNAME: t(
            "This challenge is for someone with another username. If you were meant, ask to be challenged "
            "by a reply to your message."
        ),
        Why.NOT_THE_AUTHOR: t("Only the challenge's author can do that."),
        Why.ALREADY_ACCEPTED: t("This challenge has already been accepted."),
        Why.TERMS_CHANGED: t("The rules have just changed. Look at them, and accept again."),
        Why.REMATCH_OFFERED: t("You have offered a rematch. It is your opponent's turn to answer."),
        Why.REMATCH_RUNNING: t("The rematch is already on. Your cards are in the private chat."),
        Why.OPPONENT_GONE: t("Your opponent no longer plays here."),
        Why.CALLS_MUTED: t("This player has turned off my calls. Send them an invitation link yourself."),
        Why.TOO_MANY_CALLS: t(
            "Too many of your challenges went unaccepted today, so I call no one for now. "
            "You can send an invitation link yourself."
        ),
        Why.CHALLENGING_ONESELF: t(
            "You can't challenge yourself. Reply to a friend's message, or name no one."
        ),
        Why.CHALLENGING_A_BOT: t(
            "Other bots don't play cards. To play the computer, send the command as a reply to me."
        ),
        Why.CHALLENGING_A_CHAT: t(
            "That message is from a channel or an anonymous admin, so I can't tell whom to challenge."
        ),
        Why.CHALLENGING_SEVERAL: t("Gin rummy is for two: name one friend."),
        Why.SPEAKING_AS_A_CHAT: t(
            "You are writing anonymously or as a channel, so I don't know who you are, or where to send "
            "your cards. Write under your own name."
        ),
        Why.ADMINS_ONLY: t(
            "Only this chat's admins can change its settings. If you are an anonymous admin, Telegram may "
            "hide your rights from me: turn anonymity off for a moment."
        ),
        Why.TOURNAMENT_OVER: t("This tournament is over, or was called off."),
        Why.TOURNAMENT_STARTED: t("The tournament has already begun."),
        Why.TOURNAMENT_FULL: t("All {limit} places are taken.", limit=MOST_PLAYERS),
        Why.TOURNAMENT_NEEDS_A_CLOCK: t(
            "A tournament needs a clock, or one player could keep everyone waiting. Choose a time for a "
            "turn: {clocks}.",
            clocks=terms.clocks(t),
        ),
        Why.TOO_FEW_PLAYERS: t(
            "A tournament needs at least {fewest} players. Only those count who have pressed “Join” and "
            "opened the bot.",
            fewest=FEWEST_PLAYERS,
        ),
        Why.NOT_IN_TOURNAMENT: t("You aren't playing in this tournament."),
        Why.REMOVED_FROM_TOURNAMENT: t(
            "The organiser has removed you from this tournament. You can join the next one."
        ),
        Why.NEW_TOUR: t(
            "A new tour has begun since this question, so I have changed nothing. If you still mean it, "
            "start again from /tournament."
        ),
        Why.LAST_TOUR: t("The last tour has begun, so it is too late to come back. Your wins still count."),
        Why.NOT_THE_ORGANISER: t(
            "Only the tournament's organiser or a chat admin can do that. If you are an anonymous admin, "
            "turn anonymity off for a moment."
        ),
        Why.TOO_MANY_MATCHES: t(
            "You have {limit} matches running, which is the limit. Finish one first.", limit=MAX_RUNNING
        ),
        Why.OPPONENT_HAS_TOO_MANY_MATCHES: t(
            "Your opponent has {limit} matches running, which is the limit.", limit=MAX_RUNNING
        ),
        Why.TOO_MANY_CHALLENGES: t(
            "You have {limit} open challenges, which is the limit. Cancel one first.", limit=MAX_OPEN
        ),
        Why.DAY_OVER: t("That day's deal can no longer be begun. Today's is in /daily."),
        Why.ATTEMPT_USED: t(
            "You have had your one attempt at this deal. There is a new one each day: /daily"
        ),
        Why.TOO_FAST: t("That is too often. Please wait a minute."),
        Why.BEING_ERASED: t("Your data is being erased. Try again in a minute."),
    }[why]

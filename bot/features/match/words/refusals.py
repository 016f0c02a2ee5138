"""The reasons for refusing a player, in plain text that fits a toast."""

from bot.errors import Damaged
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.table_actions import REACTION_SECONDS
from bot.features.match.service.lobby import MAX_OPEN, MAX_RUNNING
from bot.game import IllegalMove, moves
from bot.locale import Locale


def illegal(t: Locale, error: IllegalMove) -> str:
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


def refused(t: Locale, why: MatchWhy) -> str:
    return {
        MatchWhy.GONE: t("This challenge is no longer open."),
        MatchWhy.NOT_YOUR_MATCH: t("You aren't playing in this match."),
        MatchWhy.NOT_YOUR_TURN: t("It is your opponent's turn."),
        MatchWhy.MATCH_OVER: t("This match is over."),
        MatchWhy.NOT_OVER_YET: t("That has to wait until the play is over."),
        MatchWhy.NOT_OVERDUE: t("Your opponent isn't out of time."),
        MatchWhy.NO_HINTS: t("Hints are only for games against the computer."),
        MatchWhy.REACTING_TOO_FAST: t("One reaction in {seconds} seconds, please.", seconds=REACTION_SECONDS),
        MatchWhy.TRUCE_DECLINED: t("Your opponent wants to play on. You can ask again in the next round."),
        MatchWhy.NOW_A_LOSS: t("The play has begun, so to leave now would be a loss. The match goes on."),
        MatchWhy.OWN_CHALLENGE: t("This is your own challenge: someone else has to accept it."),
        MatchWhy.SOMEONE_ELSES_CHALLENGE: t("This challenge is for someone else."),
        MatchWhy.ANOTHER_USERNAME: t(
            "This challenge is for someone with another username. If you were meant, ask to be challenged "
            "by a reply to your message."
        ),
        MatchWhy.NOT_THE_AUTHOR: t("Only the challenge's author can do that."),
        MatchWhy.ALREADY_ACCEPTED: t("This challenge has already been accepted."),
        MatchWhy.TERMS_CHANGED: t("The rules have just changed. Look at them, and accept again."),
        MatchWhy.REMATCH_OFFERED: t("You have offered a rematch. It is your opponent's turn to answer."),
        MatchWhy.REMATCH_RUNNING: t("The rematch is already on. Your cards are in the private chat."),
        MatchWhy.OPPONENT_GONE: t("Your opponent no longer plays here."),
        MatchWhy.CALLS_MUTED: t(
            "This player has turned off my calls. Send them an invitation link yourself."
        ),
        MatchWhy.TOO_MANY_CALLS: t(
            "Too many of your challenges went unaccepted today, so I call no one for now. "
            "You can send an invitation link yourself."
        ),
        MatchWhy.CHALLENGING_ONESELF: t(
            "You can't challenge yourself. Reply to a friend's message, or name no one."
        ),
        MatchWhy.CHALLENGING_A_BOT: t(
            "Other bots don't play cards. To play the computer, send the command as a reply to me."
        ),
        MatchWhy.CHALLENGING_A_CHAT: t(
            "That message is from a channel or an anonymous admin, so I can't tell whom to challenge."
        ),
        MatchWhy.CHALLENGING_SEVERAL: t("Gin rummy is for two: name one friend."),
        MatchWhy.TOO_MANY_MATCHES: t(
            "You have {limit} matches running, which is the limit. Finish one first.", limit=MAX_RUNNING
        ),
        MatchWhy.OPPONENT_HAS_TOO_MANY_MATCHES: t(
            "Your opponent has {limit} matches running, which is the limit.", limit=MAX_RUNNING
        ),
        MatchWhy.TOO_MANY_CHALLENGES: t(
            "You have {limit} open challenges, which is the limit. Cancel one first.", limit=MAX_OPEN
        ),
    }[why]


def damaged(t: Locale, _: Damaged) -> str:
    return t("This match's record is damaged, so it can't go on. Your other matches aren't affected.")

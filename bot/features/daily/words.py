"""The daily deal's refusals, and its warning after a restore."""

from bot.features.daily.rules.daily import DailyWhy
from bot.locale import Locale


def day_caveat(t: Locale) -> str:
    return t(
        "♻️ The bot was restored from a backup, and some of today's attempts may be lost. "
        "New results count for the streak, but stay off the tables."
    )


def refused(t: Locale, why: DailyWhy) -> str:
    return {
        DailyWhy.DAY_OVER: t("That day's deal can no longer be begun. Today's is in /daily."),
        DailyWhy.ATTEMPT_USED: t(
            "You have had your one attempt at this deal. There is a new one each day: /daily"
        ),
    }[why]

"""/privacy and /forget."""

from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import in_private
from bot.features.privacy.chat import screens
from bot.features.privacy.chat.screens import ForgetPress
from bot.features.privacy.service import Erasure
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen


def register(routes: Routes) -> None:
    routes.despite_ban.command("privacy приватность данные", show_privacy)
    routes.despite_ban.command("forget забыть", forget)
    routes.despite_ban.press(ForgetPress, forget_confirmed, Pace.COMMAND)
    routes.link("privacy", show_privacy)
    routes.link("forget", forget)


async def forget(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(in_private(t, t("You can erase your data in the private chat."), "forget"))
    else:
        context.say(screens.forget(t, context.user.id))


async def forget_confirmed(_: object, callback_data: ForgetPress, context: Context, erasure: Erasure) -> None:
    context.must_be(callback_data.user)
    await erasure.request(context.user.id, context.user.username)
    t = context.t
    context.show(
        Screen(
            t("Done. Your data is erased as soon as your opponents have their results, usually in seconds.")
        )
    )


async def show_privacy(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(in_private(t, t("The private chat tells what I keep about you."), "privacy"))
    else:
        context.say(screens.page(t))

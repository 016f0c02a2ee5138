"""/settings, for a player and for a chat."""

from bot.i18n import LANGUAGES
from bot.match.players import Look
from bot.store.people import Profile
from bot.telegram.ui import terms, terms_menu
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import SettingPress, TermsPress
from bot.telegram.ui.screen import Button, Screen, button, lines, paragraphs, ticked

DEFAULTS = "defaults"


def settings(t: Locale, profile: Profile, *, in_group: bool, page: str = "") -> Screen:
    title = (
        t("⚙️ <b>This chat's settings</b>\nOnly admins can change them.")
        if in_group
        else t("⚙️ <b>Your settings</b>")
    )
    text = paragraphs(title, lines(t("New challenges here start with:"), terms.brief(t, profile.terms)))
    if page:
        menu = terms_menu.keyboard(t, DEFAULTS, profile.terms, page)
        return Screen(paragraphs(text, terms_menu.prompt(t, profile.terms, page)), menu)

    def choice(label: str, name: str, value: str, chosen: bool) -> Button:
        return button(ticked(label, chosen), SettingPress(name=name, value=value))

    keyboard = [
        [button(t("⚙️ Rules"), TermsPress(subject=DEFAULTS, page=terms_menu.PRESETS_PAGE))],
        [choice(name, "language", code, code == t.language) for code, name in LANGUAGES.items()],
    ]
    if in_group:
        return Screen(text, keyboard)
    prefs = profile.prefs
    looks = {
        Look.TEXT: t("Hand as text"),
        Look.TWO_COLOURS: t("Picture, 2 colours"),
        Look.FOUR_COLOURS: t("Picture, 4 colours"),
    }
    as_text, *as_picture = (choice(label, "look", look, look is prefs.look) for look, label in looks.items())
    order = [
        choice(t("Sort by rank"), "by_suit", "0", not prefs.by_suit),
        choice(t("Sort by suit"), "by_suit", "1", prefs.by_suit),
    ]
    return Screen(text, [*keyboard, order, [as_text], as_picture])

"""Greetings, /help and /rules. Their buttons stay in people's chats, so prefixes and fields never change."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.features.daily.chat.private_screens import DailyPress
from bot.features.guide.words import rulebook, scoring
from bot.features.match.chat.presses import PlayPress
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.chat.screens import contact
from bot.features.terms import words as terms
from bot.features.terms.chat import rules_code
from bot.features.terms.rules import Terms
from bot.game import PRESETS, Rules
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Button, Index, Screen, button, link, opening_app, paragraphs


class GuidePress(CallbackData, prefix="guide"):
    page: Literal["rules", "variants", "help"]


class LearnPress(CallbackData, prefix="learn"):
    lesson: Index = 0
    answer: str = ""
    """Empty: begin with the first hand."""


def commands(t: Locale, *, in_group: bool) -> dict[str, str]:
    """The command menu."""
    menu = {
        "play": t("Challenge someone") if in_group else t("Play a friend or the computer"),
        "tournament": t("A tournament in this chat") if in_group else t("My tournaments"),
        "daily": t("The daily deal: the same cards for everyone"),
        "puzzle": t("A puzzle for the chat") if in_group else t("Puzzles: find the best move"),
        "score": t("The score, round by round"),
        "hand": t("My cards"),
        "resign": t("Resign a match"),
        "stats": t("My statistics"),
        "top": t("Ratings"),
        "history": t("Finished matches"),
        "rules": t("The rules"),
        "learn": t("Learn to play in five minutes"),
        "settings": t("Language and default rules"),
        "help": t("How to use the bot"),
    }
    own = {"privacy": t("What the bot keeps about me"), "forget": t("Erase my data")}
    return menu if in_group else menu | own


def about(t: Locale) -> str:
    return t(
        "Gin rummy for two: play a friend in any chat, or the computer. The bot deals and keeps the score."
    )


def group_greeting(t: Locale, rules: Rules = PRESETS["standard"]) -> Screen:
    text = t(
        "🃏 Hello! I deal gin rummy, a card game for two.\n\n"
        "Press “Play” or send {play}. Your cards come in a private chat, and here I post only the "
        "results.",
        play=t.command("play", in_group=True),
    )
    ways_to_learn = [link(t("📖 How to play"), t.way_in("learn")), link(t("📜 Rules"), _rules_link(t, rules))]
    return Screen(text, [[play_button(t)], ways_to_learn])


def private_greeting(t: Locale) -> Screen:
    text = t(
        "🃏 <b>Gin rummy</b> is a card game for two: make melds, and knock before your opponent does. I "
        "sort the cards and count the points.\n\n"
        "Play a friend by link, or the computer, or add me to a group. Never played? Press “How to "
        "play”: it takes two minutes."
    )
    add = link(t("👥 Add to a group"), f"https://t.me/{t.username}?startgroup=play")
    text = paragraphs(text, t("Each day there is one deal for everyone: /daily."), _about_the_app(t))
    daily = button(t("📅 Daily deal"), DailyPress(action="show"))
    return Screen(
        text, [_app(t), [play_button(t), _learn(t)], [daily, add], [_page(t, "help"), _page(t, "rules")]]
    )


def app_door(t: Locale) -> Screen:
    """For someone who has opened the app's address outside Telegram, and been sent here."""
    return Screen(t("The app opens with this button."), [_app(t)])


def group_help(t: Locale) -> Screen:
    text = t(
        "{play} challenges anyone. As a reply to a friend, or with their @mention, it challenges that "
        "friend; as a reply to me, the computer. Add a number to set the target, such as 150.\n\n"
        "{score} shows the score, {top} the ratings, {rules} the rules.",
        **{name: t.command(name, in_group=True) for name in ("play", "score", "top", "rules")},
    )
    cup = t(
        "{tournament} opens a sign-up for a tournament, and later shows its table.",
        tournament=t.command("tournament", in_group=True),
    )
    daily = t("{daily} is the daily deal, with this chat's table.", daily=t.command("daily", in_group=True))
    return Screen(
        paragraphs(lines(text, cup, daily), contact(t)),
        [[play_button(t), link(t("📖 More"), t.deep_link("help"))]],
    )


def private_help(t: Locale) -> Screen:
    ways = t(
        "<b>How to start</b>\n"
        "• Here: /play gives a link for a friend, and offers the computer.\n"
        "• In a group with me: /play challenges anyone, and as a reply to a friend, that friend.\n"
        "• In any other chat: type @{bot} and choose a challenge.\n\n"
        "Rules can follow the command: <code>/play 150</code>, <code>/play oklahoma 200</code>, "
        "<code>/play round gin 20</code>. The rest are under the challenge's “Rules” button.",
        bot=t.username,
    )
    listed = (f"/{name} — {purpose}" for name, purpose in commands(t, in_group=False).items())
    text = paragraphs(ways, _about_the_app(t), lines(t("<b>Commands</b>"), *listed), contact(t))
    return Screen(text, [_app(t), [_learn(t)], play_and_rules(t)])


def short_rules(t: Locale, agreed: Terms, match: MatchView | None = None) -> Screen:
    basics = t(
        "Each has 10 cards. A turn is to pick up one and discard one. Collect sets (3–4 cards of a rank) "
        "and runs (3 or more in a row of one suit). The other cards add up to your deadwood."
    )
    title = lines(_title(t, agreed.rules), _in_force(t, match))
    text = paragraphs(title, basics, lines(*(f"• {one}" for one in scoring.explained(t, agreed))))
    return Screen(text, [[link(t("📖 More"), _rules_link(t, agreed.rules))]])


def full_rules(t: Locale, agreed: Terms, match: MatchView | None = None) -> Screen:
    topics = (topic(t, one) for one in rulebook.topics(t, agreed))
    text = paragraphs(lines(_title(t, agreed.rules), _in_force(t, match)), *topics)
    return Screen(text, [[_page(t, "variants")], [play_button(t), _learn(t)]])


def variants(t: Locale) -> Screen:
    house = t(
        "<b>House rules</b>\n"
        "Before a challenge is accepted, its author can change any of these under “Rules”, along with the "
        "time for a turn:\n"
        "• the target: one round, or 10 to 500;\n"
        "• the knock limit: gin only, 1 to 10, or the first upcard's value (an ace means gin only);\n"
        "• the bonuses for gin and for an undercut, and a separate penalty off an undercut knocker's "
        "score;\n"
        "• big gin: all 11 cards in melds, for a bonus in place of the gin bonus;\n"
        "• a new deal when the stock is empty, or has two cards left;\n"
        "• double points when the first upcard is a spade;\n"
        "• the final tally: for each round won, to the winner, and for a shutout, in which the loser won "
        "no round. It never changes who won."
    )
    presets = (terms.rules_brief(t, rules) for rules in PRESETS.values())
    return Screen(paragraphs(t("📖 <b>Variants</b>"), *presets, house), [play_and_rules(t)])


def topic(t: Locale, told: rulebook.Topic) -> str:
    points = (f"{point.text} {t.cards(point.cards)}".rstrip() for point in told.points)
    listed = (f"{n}. {point}" if told.is_numbered else f"• {point}" for n, point in enumerate(points, 1))
    return lines(f"<b>{told.title}</b>", *listed)


def play_and_rules(t: Locale) -> list[Button]:
    """A row of two buttons. «Сыграть» is on the left, since a challenge has «Отмена» on the right."""
    return [play_button(t), _page(t, "rules")]


def play_button(t: Locale) -> Button:
    return button(t("🃏 Play"), PlayPress(), "primary")


def _in_force(t: Locale, match: MatchView | None) -> str | None:
    """Which match the rules are those of, since a player's matches can differ."""
    if match is None:
        return None
    score = phrases.marked_score(match, names.shown(t, match.players))
    return t("As they are in this match: {score}", score=score)


def _rules_link(t: Locale, rules: Rules) -> str:
    return t.deep_link(f"rules_{rules_code.write(rules)}")


def _title(t: Locale, rules: Rules) -> str:
    return t("📖 <b>The rules of gin rummy: {preset}</b>", preset=rulebook.preset(t, rules))


def _about_the_app(t: Locale) -> str | None:
    return t.app_url and t("You can play right here, or at the card table in the app.")


def _app(t: Locale) -> list[Button]:
    return [opening_app(t("📱 Open the app"), t.app_url)] if t.app_url else []


def _learn(t: Locale) -> Button:
    return button(t("📖 How to play"), LearnPress())


def _page(t: Locale, page: str) -> Button:
    labels = {"rules": t("📜 Rules"), "variants": t("🧩 Variants"), "help": t("❓ Commands")}
    return button(labels[page], GuidePress(page=page))

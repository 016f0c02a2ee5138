"""Greetings, /help and /rules."""

from bot.game import PRESETS, Rules, parse_cards
from bot.telegram.ui import terms
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import GuidePress, LearnPress, PlayPress
from bot.telegram.ui.screen import Button, Screen, button, lines, link, paragraphs


def commands(t: Locale, *, in_group: bool) -> dict[str, str]:
    """The command menu."""
    menu = {
        "play": t("Challenge someone") if in_group else t("Play a friend or the computer"),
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
    return menu if in_group else menu | {"forget": t("Erase my data")}


def about(t: Locale) -> str:
    return t(
        "Gin rummy for two: play a friend in any chat, or the computer. The bot deals and keeps the score."
    )


def group_greeting(t: Locale) -> Screen:
    text = t(
        "🃏 Hello! I deal gin rummy, a card game for two.\n\n"
        "Press “Play” or send {play}. Your cards come in a private chat, and here I post only the result "
        "of each round.",
        play=t.command("play", in_group=True),
    )
    return Screen(text, [[play_button(t), link(t("📖 How to play"), t.deep_link("rules"))]])


def private_greeting(t: Locale) -> Screen:
    text = t(
        "🃏 <b>Gin rummy</b> is a card game for two: make melds, and knock before your opponent does. I "
        "sort the cards and count the points.\n\n"
        "Play a friend by link, or the computer, or add me to a group. Never played? The tutorial takes "
        "five minutes."
    )
    add = link(t("👥 Add to a group"), f"https://t.me/{t.username}?startgroup=play")
    return Screen(text, [[play_button(t), _learn(t)], [_page(t, "rules"), _page(t, "help")], [add]])


def group_help(t: Locale) -> Screen:
    text = t(
        "{play} challenges anyone. As a reply to a friend, or with their @mention, it challenges that "
        "friend; as a reply to me, the computer. Add a number to set the target, such as 150.\n\n"
        "{score} shows the score, {top} the ratings, {rules} the rules.",
        **{name: t.command(name, in_group=True) for name in ("play", "score", "top", "rules")},
    )
    return Screen(text, [[play_button(t), link(t("📖 More"), t.deep_link("help"))]])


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
    return Screen(
        paragraphs(ways, lines(t("<b>Commands</b>"), *listed)), [[play_button(t), _page(t, "rules")]]
    )


def short_rules(t: Locale, rules: Rules) -> Screen:
    basics = t(
        "Each has 10 cards. A turn is to pick up one and discard one. Collect sets (3–4 cards of a rank) "
        "and runs (3 or more in a row of one suit). The other cards add up to your deadwood."
    )
    text = paragraphs(_title(t, rules), basics, terms.explained(t, rules))
    return Screen(text, [[link(t("📖 More"), t.deep_link("rules"))]])


def full_rules(t: Locale, rules: Rules) -> Screen:
    def cards(text: str) -> str:
        return t.cards(parse_cards(text))

    basics = t(
        "<b>Cards and melds</b>\n"
        "There are 52 cards, and each player has 10. An ace counts 1, a face card 10, the rest their "
        "number.\n"
        "• A set is 3 or 4 cards of one rank: {set}\n"
        "• A run is 3 or more cards of one suit in a row: {run}\n"
        "The cards outside melds add up to your <b>deadwood</b>. The less, the better.\n\n"
        "<b>A turn</b>\n"
        "Take the upcard or draw from the stock, then discard one card. An upcard can't go back in the "
        "same turn.\n"
        "The lower cut deals first, and then the deal alternates. The first upcard is offered to the "
        "non-dealer, then to the dealer. If both pass, the non-dealer draws from the stock.",
        set=cards("7c 7d 7h"),
        run=cards("3s 4s 5s 6s"),
    )
    examples = t(
        "<b>Examples</b>\n"
        "• You knock with 8, and the opponent is left with 27: you score 27 − 8 = 19.\n"
        "• You knock with 8, and the opponent is left with 5: they score 8 − 5 + {undercut} = "
        "{undercut_total}.\n"
        "• You go gin, and the opponent has 27: you score 27 + {gin} = {gin_total}.",
        undercut=rules.undercut_bonus,
        undercut_total=3 + rules.undercut_bonus,
        gin=rules.gin_bonus,
        gin_total=27 + rules.gin_bonus,
    )
    mistakes = t(
        "<b>Common mistakes in counting</b>\n"
        "• The ace is only low: {low} is a run, and {high} is not.\n"
        "• A card is in one meld at most.\n"
        "• Equal deadwood is an undercut too.\n"
        "• Layoffs chain: {meld} takes {first} and then {second}.\n"
        "• Nothing is laid off on deadwood, or after gin.",
        low=cards("Ah 2h 3h"),
        high=cards("Qh Kh Ah"),
        meld=cards("5s 6s 7s"),
        first=cards("8s"),
        second=cards("9s"),
    )
    scoring = lines(t("<b>The end of a round</b>"), terms.explained(t, rules))
    text = paragraphs(_title(t, rules), basics, scoring, examples, mistakes, tips(t))
    return Screen(text, [[_page(t, "variants"), _learn(t)], [play_button(t)]])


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
    return Screen(paragraphs(t("📖 <b>Variants</b>"), *presets, house), [[_page(t, "rules"), play_button(t)]])


def tips(t: Locale) -> str:
    return t(
        "<b>Tips</b>\n"
        "• Keep pairs and neighbours in a suit: one card turns them into a meld.\n"
        "• Shed high loose cards first.\n"
        "• Taking the upcard tells your opponent what you need.\n"
        "• Don't always wait for gin: an early knock often scores well."
    )


def play_button(t: Locale) -> Button:
    return button(t("🃏 Play"), PlayPress(), "primary")


def _title(t: Locale, rules: Rules) -> str:
    return t(
        "📖 <b>The rules of gin rummy: {preset}</b>", preset=terms.preset_title(t, terms.preset_of(rules))
    )


def _learn(t: Locale) -> Button:
    return button(t("🎓 Tutorial"), LearnPress())


def _page(t: Locale, page: str) -> Button:
    labels = {"rules": t("📖 How to play"), "variants": t("🧩 Variants"), "help": t("❓ Commands")}
    return button(labels[page], GuidePress(page=page))

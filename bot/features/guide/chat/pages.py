"""Greetings, /help and /rules. Their buttons stay in people's chats, so prefixes and fields never change."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.features.daily.chat.private_screens import DailyPress
from bot.features.match.chat.presses import PlayPress
from bot.features.people.chat.screens import contact
from bot.features.terms import words as terms
from bot.features.terms.chat import explanation, rules_code
from bot.features.terms.rules import Terms
from bot.game import PRESETS, Rules, parse_cards
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Button, Index, Screen, button, link, paragraphs


class GuidePress(CallbackData, prefix="guide"):
    page: Literal["rules", "variants", "help"]


class LearnPress(CallbackData, prefix="learn"):
    lesson: Index = 0
    answer: str = ""
    """Empty: start the tutorial."""


def commands(t: Locale, *, in_group: bool) -> dict[str, str]:
    """The command menu."""
    menu = {
        "play": t("Challenge someone") if in_group else t("Play a friend or the computer"),
        "tournament": t("A tournament in this chat") if in_group else t("My tournaments"),
        "daily": t("The daily deal: the same cards for everyone"),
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
    return Screen(text, [[play_button(t), link(t("📖 How to play"), _rules_link(t, rules))]])


def private_greeting(t: Locale) -> Screen:
    text = t(
        "🃏 <b>Gin rummy</b> is a card game for two: make melds, and knock before your opponent does. I "
        "sort the cards and count the points.\n\n"
        "Play a friend by link, or the computer, or add me to a group. Never played? The tutorial takes "
        "five minutes."
    )
    add = link(t("👥 Add to a group"), f"https://t.me/{t.username}?startgroup=play")
    text = paragraphs(text, t("Each day there is one deal for everyone: /daily."))
    daily = button(t("📅 Daily deal"), DailyPress(action="show"))
    return Screen(text, [play_and_rules(t), [daily, add], [_page(t, "help"), _learn(t)]])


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
    return Screen(paragraphs(ways, lines(t("<b>Commands</b>"), *listed), contact(t)), [play_and_rules(t)])


def short_rules(t: Locale, agreed: Terms) -> Screen:
    basics = t(
        "Each has 10 cards. A turn is to pick up one and discard one. Collect sets (3–4 cards of a rank) "
        "and runs (3 or more in a row of one suit). The other cards add up to your deadwood."
    )
    text = paragraphs(_title(t, agreed.rules), basics, explanation.explained(t, agreed))
    return Screen(text, [[link(t("📖 More"), _rules_link(t, agreed.rules))]])


def full_rules(t: Locale, agreed: Terms) -> Screen:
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
        set=_cards(t, "7c 7d 7h"),
        run=_cards(t, "3s 4s 5s 6s"),
    )
    rules, scoring = agreed.rules, lines(t("<b>The end of a round</b>"), explanation.explained(t, agreed))
    text = paragraphs(
        _title(t, rules), basics, scoring, _examples(t, rules), _mistakes(t, rules), tips(t, rules)
    )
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


def tips(t: Locale, rules: Rules = PRESETS["standard"]) -> str:
    routine = t(
        "<b>Tips for each turn</b>\n"
        "1. Take the upcard only if it improves your hand at once, by making or extending a meld. "
        "Otherwise draw from the stock.\n"
        "2. Keep pairs and neighbours in a suit: one card turns them into a meld.\n"
        "3. Shed the costliest of the useless cards."
    )
    knock = t("4. Don't always wait for gin: an early knock often scores well.")
    return lines(routine, knock if rules.knock_limit != 0 else None)


def play_and_rules(t: Locale) -> list[Button]:
    """A row of two buttons. «Сыграть» is on the left, since a challenge has «Отмена» on the right."""
    return [play_button(t), _page(t, "rules")]


def play_button(t: Locale) -> Button:
    return button(t("🃏 Play"), PlayPress(), "primary")


def _examples(t: Locale, rules: Rules) -> str:
    theirs, gin = 27, rules.gin_bonus
    examples = [
        *_knock_examples(t, rules, theirs),
        t(
            "You go gin, and the opponent has {theirs}: you score {sum}.",
            theirs=theirs,
            sum=_sum(theirs, gin),
        ),
    ]
    if rules.spades_double:
        doubled = f"({theirs} + {gin}) × 2 = {(theirs + gin) * 2}"
        examples.append(t("The same gin, if the first upcard is a spade: {sum}.", sum=doubled))
    if (big := rules.big_gin_bonus) is not None:
        examples.append(
            t(
                "You go big gin, and the opponent has {theirs}: you score {sum}.",
                theirs=theirs,
                sum=_sum(theirs, big),
            )
        )
    return _bullets(t("<b>Examples</b>"), examples)


def _knock_examples(t: Locale, rules: Rules, theirs: int) -> list[str]:
    [upcard] = parse_cards("8d")
    own = min(upcard.value, rules.knock_limit_for(upcard))
    if not own:
        return []
    low, bonus = max(own - 3, 1), rules.undercut_bonus
    knock = t(
        "You knock with {own}, and the opponent is left with {theirs}: you score {sum}.",
        own=own,
        theirs=theirs,
        sum=_sum(theirs, -own),
    )
    undercut = t(
        "You knock with {own}, and the opponent is left with {theirs}: they score {sum}.",
        own=own,
        theirs=low,
        sum=_sum(own, -low, bonus),
    )
    if rules.undercut_penalty:
        undercut += " " + t("You lose {penalty}.", penalty=rules.undercut_penalty)
    limit = t("The first upcard is {card}, so a knock takes {own} or less.", card=upcard, own=own)
    return [limit, knock, undercut] if rules.knock_limit is None else [knock, undercut]


def _mistakes(t: Locale, rules: Rules) -> str:
    mistakes = [
        t(
            "The ace is only low: {low} is a run, and {high} is not.",
            low=_cards(t, "Ah 2h 3h"),
            high=_cards(t, "Qh Kh Ah"),
        ),
        t("A card is in one meld at most."),
    ]
    if rules.knock_limit != 0:
        mistakes += [
            t("Equal deadwood is an undercut too."),
            t(
                "Layoffs chain: {meld} takes {first} and then {second}.",
                meld=_cards(t, "5s 6s 7s"),
                first=_cards(t, "8s"),
                second=_cards(t, "9s"),
            ),
            t("Nothing is laid off on deadwood, or after gin."),
        ]
    return _bullets(t("<b>Common mistakes in counting</b>"), mistakes)


def _sum(first: int, *rest: int) -> str:
    signed = (f"− {-term}" if term < 0 else f"+ {term}" for term in rest)
    return f"{first} {' '.join(signed)} = {first + sum(rest)}"


def _bullets(title: str, items: list[str]) -> str:
    return lines(title, *(f"• {item}" for item in items))


def _cards(t: Locale, text: str) -> str:
    return t.cards(parse_cards(text))


def _rules_link(t: Locale, rules: Rules) -> str:
    return t.deep_link(f"rules_{rules_code.write(rules)}")


def _title(t: Locale, rules: Rules) -> str:
    return t(
        "📖 <b>The rules of gin rummy: {preset}</b>", preset=terms.preset_title(t, terms.preset_of(rules))
    )


def _learn(t: Locale) -> Button:
    """The tutorial's button. It belongs in the bottom row, where a second tap answers no lesson."""
    return button(t("🎓 Tutorial"), LearnPress())


def _page(t: Locale, page: str) -> Button:
    labels = {"rules": t("📖 How to play"), "variants": t("🧩 Variants"), "help": t("❓ Commands")}
    return button(labels[page], GuidePress(page=page))

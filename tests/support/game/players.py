"""A scripted player, who knows only what the table shows and the labels that are promised to stay."""

import re
from urllib.parse import parse_qs, urlsplit

from bot.game import DECK, deadwood

RANKS = ["Т", "2", "3", "4", "5", "6", "7", "8", "9", "10", "В", "Д", "К"]
ENGLISH = {"A": "Т", "J": "В", "Q": "Д", "K": "К"}
SUITS = "♣♦♥♠"
CARD = re.compile(f"(10|[2-9ТВДКAJQK])([{SUITS}])")
CARD_BUTTON = re.compile(rf"^\W*{CARD.pattern}\W*$")
TAKE = re.compile(r"^\W*(Взять|Take) ")
DRAW_OR_PASS = re.compile(r"^\W*(Из колоды|Пас|From the stock|Pass)$")
KNOCK = re.compile(r"^\W*(Нок|Джин|Knock|Gin):")
BIG_GIN = re.compile(r"^\W*(Большой джин|Big gin):")
SCORE = re.compile(r"(\d+) : (\d+)")


def cards_in(text):
    return [
        DECK[SUITS.index(suit) * 13 + RANKS.index(ENGLISH.get(rank, rank))]
        for rank, suit in CARD.findall(text)
    ]


def label(card):
    """A pattern for a card's own button."""
    return re.compile(rf"^\W*{RANKS[card.rank]}{SUITS[card.suit]}\W*$")


def hand_on(table):
    """The cards in a table's last paragraph but one."""
    return cards_in(table.text.split("\n\n")[-2])


def score_on(message):
    return tuple(map(int, SCORE.search(message.text).groups()))


def is_table(message):
    return (
        message.from_bot
        and re.search(r"(?m)^(В колоде \d+ карт\w*|\d+ cards? in the stock)($| ·|\.)", message.text)
        and "🔍" not in message.text
    )


def tables(user):
    """The tables in a player's chat, newest first."""
    return [message for message in user.chat.newest_first() if is_table(message)]


def moves_on(table):
    """The labels of the buttons that make a move, or claim the win."""
    return [button.label for button in table.buttons if (button.data or "").startswith(("m:", "claim:"))]


def copied(message, label):
    """What a copy button holds: «Честная раздача» or «Ключ»."""
    button = message.find_button(label)
    return button.copy_text if button else ""


def invitation_link(message):
    """The link that «Позвать друга» shares."""
    [link] = parse_qs(urlsplit(message.button("Позвать друга").url).query)["url"]
    return link


def choose(table):
    """The button to press, if any: take what melds, discard to the least deadwood, knock at once."""
    if button := table.find_button(BIG_GIN) or table.find_button(KNOCK):
        return button
    if button := table.find_button(DRAW_OR_PASS):
        take = table.find_button(TAKE)
        hand = hand_on(table)
        return take if take and deadwood(hand + cards_in(take.label)) <= deadwood(hand) else button
    buttons = {
        cards_in(button.label)[0]: button for button in table.buttons if CARD_BUTTON.match(button.label)
    }
    taken = re.search("(?:Вы берёте из сброса|You take) (.*)", table.text)
    allowed = [card for card in buttons if not taken or card not in cards_in(taken[1])]
    if not allowed:
        return None
    return buttons[min(allowed, key=lambda card: (deadwood(set(buttons) - {card}), -card.rank))]


def next_press(user):
    """The button to press on the player's newest table, if it is their turn there."""
    table = next((message for message in user.chat.newest_first() if is_table(message)), None)
    return table and choose(table)

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.local_telegram.markup import parse_html
from bot.local_telegram.wire import ApiError


def parse(source):
    return parse_html(source, {7: {"id": 7}}.get)


def spans(source):
    return [(each["type"], each["offset"], each["length"]) for each in parse(source).entities]


@pytest.mark.parametrize(
    "source",
    [
        "<b>b</b> <i>i</i> <u>u</u> <s>s</s> <code>c</code> <pre>p</pre> <tg-spoiler>x</tg-spoiler>",
        "<blockquote expandable><b><i>🃏</i></b> A &amp; B &lt;3</blockquote><blockquote>q</blockquote>",
        '<a href="https://example.org/?a=1&amp;b=2">link</a> <a href="tg://user?id=7">Аня</a>',
    ],
)
def test_markup_survives_parsing(source):
    assert parse(source).html == source


def test_offsets_count_utf16_units_of_the_trimmed_text():
    assert spans("\n 🃏 <b>Аня 🃏\n</b>") == [("bold", 3, 6)]


def test_commands_mentions_and_links_are_marked_outside_code():
    source = "/play@some_bot @boris t.me/x_bot?start=1. /игра a/b <code>/score</code>"
    assert spans(source) == [("bot_command", 0, 14), ("mention", 15, 6), ("url", 22, 18), ("code", 52, 6)]


def test_a_link_to_nobody_or_to_a_script_is_plain_text():
    assert spans('<a href="tg://user?id=8">who</a> <a href="javascript:alert(1)">what</a>') == []


def test_only_four_named_entities_are_known():
    assert parse("&lt;&gt;&amp;&quot;&#1071;&#x27;&nbsp; A & B > C").plain == "<>&\"Я'&nbsp; A & B > C"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Я<br>", 'Unsupported start tag "br" at byte offset 2'),
        (">_< hi", 'Unsupported start tag "" at byte offset 2'),
        (">_<", "Unclosed start tag at byte offset 2"),
        ("<b>Аня", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<b><i>x</b></i>", 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler"'),
    ],
)
def test_bad_markup_is_refused(source, reason):
    with pytest.raises(ApiError, match=re.escape(f"Bad Request: can't parse entities: {reason}")):
        parse(source)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from("<>&;#/\"' bxЯ🃏")))
def test_escaped_text_comes_back_as_it_was(text):
    assert parse(f"<b>[{html.escape(text)}]</b>").plain == f"[{text}]"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("@name", "mention"),
        ("t.me/x", "url"),
        ("Аня.рф", "url"),
        ("CASINO.COM", "url"),
        ("anya@mail.ru", "email"),
        ("/resign", "bot_command"),
    ],
)
def test_plain_text_comes_alive_unless_a_word_joiner_or_code_stops_it(text, kind):
    assert spans(f"Ходит {text}!") == [(kind, 6, len(text))]
    assert spans(re.sub("[@/.]", "\\g<0>\u2060", text)) == []
    assert spans(f"<code>{text}</code>") == [("code", 0, len(text))]


@pytest.mark.parametrize("text", ["т.е. так", "0.25", "Конец.Начало", "table.png", "/игра", "/playигра"])
def test_what_only_looks_like_a_link_or_a_command_stays_plain(text):
    assert spans(text) == []


def test_a_date_keeps_its_moment_its_format_and_its_words():
    source = '<tg-time unix="1800000000" format="wDt">завтра</tg-time>'
    date = {"type": "date_time", "offset": 0, "length": 6, "unix_time": 1800000000, "date_time_format": "wDt"}
    assert (parse(source).entities, parse(source).html) == ([date], source)
    assert spans('<tg-time unix="soon">завтра</tg-time>') == []
    with pytest.raises(ApiError, match="Invalid date format"):
        parse(source.replace("wDt", "rt"))

"""Bring the .po files in step with the source: `python -m scripts.update_locales`.

New messages get an empty Russian translation to fill in. The English one is the message itself.
"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.i18n import LANGUAGES, catalogue_path

SOURCE = Path(__file__).parent.parent / "bot"
METHODS = [("**.py", "python"), ("web/static/**.js", "javascript")]
OPTIONS = {"web/static/**.js": {"jsx": False, "parse_template_string": True}}
KEYWORDS = {"t": None, "plural": (1, 2)}


def current(language: str) -> str:
    """What a language's .po file should hold."""
    with catalogue_path(language).open("rb") as file:
        old = read_po(file, language)
    new = Catalog(language, fuzzy=False)
    for path, _, message, _, _ in extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS):
        known = old.get(message)
        known = known if known and known.id == message else None
        translation = message if language == "en" else known and known.string
        new.add(
            message,
            translation,
            locations=[(Path(path).as_posix(), None)],
            flags=known.flags if known else (),
        )
    body = io.BytesIO()
    write_po(body, new, width=110, omit_header=True, include_lineno=False)
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {new.plural_forms}\\n"\n\n'
    )
    return header + body.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    for code in LANGUAGES:
        catalogue_path(code).write_text(current(code), encoding="utf-8")

"""Translations. The .po files are compiled in memory at start, so no .mo file can be stale."""

import io
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"ru": "Русский", "en": "English"}


def catalogue_path(language: str) -> Path:
    package = Path(__file__).parent
    # A wheel holds locales/ inside the package, a checkout beside it.
    folder = package / "locales" if (package / "locales").is_dir() else package.parent / "locales"
    return folder / language / "LC_MESSAGES" / "messages.po"


@cache
def _compiled(language: str) -> GNUTranslations:
    compiled = io.BytesIO()
    with catalogue_path(language).open("rb") as source:
        write_mo(compiled, read_po(source, language))
    compiled.seek(0)
    return GNUTranslations(compiled)


@dataclass(eq=False)
class Translator:
    """Translates messages. It is always named `t`, which is what the extraction of messages looks for."""

    language: str

    @property
    def catalogue(self) -> GNUTranslations:
        return _compiled(self.language)

    def __call__(self, message: str, /, **values: object) -> str:
        return self._fill(self.catalogue.gettext(message), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._fill(self.catalogue.ngettext(one, many, n), values | {"n": n})

    def _fill(self, message: str, values: dict[str, object]) -> str:
        return message.format_map(values)

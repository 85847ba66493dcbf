"""Where translations are found: gettext's .po files, in a folder for each language."""

import os
import re
from functools import cache
from gettext import GNUTranslations
from importlib import import_module
from io import BytesIO
from pathlib import Path

import msgspec

from deskproof.core.catalog import entry_points
from deskproof.core.errors import DeskproofError

ENGLISH = "en"
GROUP = "deskproof.locales"
BUILT_IN = Path(__file__).with_name("locales")
_CONTEXT = re.compile(r"([a-z][a-z ]*)::(.*)", re.DOTALL)


def split_context(text: str) -> tuple[str | None, str]:
    return (found[1], found[2]) if (found := _CONTEXT.fullmatch(text)) else (None, text)


def has_words(text: str) -> bool:
    """What has none needs no translation, though it may have one, as for the order of a date's parts.

    An address has none.
    """
    return re.search("[A-Za-z]", re.sub(r"\{\w*\}|<[\w ]*>|^[\w.]+@\S+$", "", split_context(text)[1])) is not None


def languages() -> tuple[str, ...]:
    """English first."""
    return ENGLISH, *sorted({file.parent.name for file in files("*", "*.po")})


def files(language: str, pattern: str) -> list[Path]:
    """The built-in ones come last, so that no package changes what a built-in task asks for."""
    roots = [Path(os.path.dirname(import_module(one.value).__file__ or "")) for one in entry_points(GROUP)]
    return [file for root in (*roots, BUILT_IN) for file in sorted(root.glob(f"{language}/{pattern}"))]


class Catalogue:
    """All that is installed for one language. A text that it lacks stays in English, and is kept in `missed`."""

    def __init__(self, language: str) -> None:
        if language not in languages():
            cause = f"There is no language {language[:40]!r} here, only {', '.join(languages())}"
            raise DeskproofError(cause, "Install its package.")
        polib = import_module("polib")  # English needs none, and `check` is quicker without it.
        whole, entries = polib.POFile(), dict[tuple[str | None, str], object]()
        for file in files(language, "*.po"):
            try:
                part = polib.pofile(str(file), encoding="utf-8")
            except (OSError, UnicodeError) as error:
                raise DeskproofError(f"{file} cannot be read: {error}", "Mend it, and save it as UTF-8.") from None
            whole.metadata |= part.metadata
            entries |= {(one.msgctxt, one.msgid): one for one in part.translated_entries()}
        whole.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        whole.extend(entries.values())
        self._known, self._translations = set(entries), GNUTranslations(BytesIO(whole.to_binary()))
        self.missed: set[str] = set()

    def has(self, text: str) -> bool:
        return split_context(text) in self._known or not has_words(text)

    def text(self, text: str) -> str:
        context, words = self._noted(text)
        if (context, words) not in self._known:
            return words
        return self._translations.pgettext(context, words) if context else self._translations.gettext(words)

    def counted(self, one: str, many: str, count: int) -> str:
        context, words = self._noted(one)
        if context:
            return self._translations.npgettext(context, words, many, count)
        return self._translations.ngettext(words, many, count)

    def _noted(self, text: str) -> tuple[str | None, str]:
        if not self.has(text):
            self.missed.add(text)
        return split_context(text)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


@cache
def spellings(language: str) -> list[tuple[re.Pattern[str], str]]:
    """What is replaced by what, in turn."""
    tables = (msgspec.toml.decode(file.read_bytes()) for file in files(language, "spellings.toml"))
    return [(re.compile(pattern), replacement) for table in tables for pattern, replacement in table["replace"]]

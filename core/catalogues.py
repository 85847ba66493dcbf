"""Where translations are found: gettext's .po files, in a folder for each language."""

import os
import re
from collections.abc import Iterator
from functools import cache, cached_property
from gettext import GNUTranslations
from importlib import import_module
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.core.installed import entry_points

ENGLISH = "en"
GROUP = "deskproof.locales"
BUILT_IN = Path(__file__).with_name("locales")
_CONTEXT = re.compile(r"([a-z][a-z ]*)::(.*)", re.DOTALL)
_FIELD = re.compile(r"\{(\w+)\}")


class Font(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    package: str
    file: str
    family: str
    encoding: str = ""
    """For a font collection. The bundle then takes just that family, and the letters that this encoding has."""


class Traits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A language's `language.toml`."""

    qt: str = ""
    fonts: tuple[Font, ...] = ()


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
        whole, entries = polib.POFile(), dict[tuple[str | None, str], Any]()
        for file in files(language, "*.po"):
            try:
                part = polib.pofile(str(file), encoding="utf-8")
            except (OSError, UnicodeError) as error:
                raise DeskproofError(f"{file} cannot be read: {error}", "Mend it, and save it as UTF-8.") from None
            whole.metadata |= part.metadata
            entries |= {(one.msgctxt, one.msgid): one for one in part.translated_entries()}
        whole.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        whole.extend(entries.values())
        self._known, self._translations = entries, GNUTranslations(BytesIO(whole.to_binary()))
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

    def renderings(self, text: str) -> Iterator[str]:
        """Each translation, in any context, of the text or of a template that it fills. Nothing counts as missed."""
        yield from self._meanings.get(text, ())
        for parts, translations in self._templates:
            if all(words in text for words in parts[::2]):
                pattern = "(.+?)".join(map(re.escape, parts[::2]))
                if found := re.fullmatch(pattern, text, re.DOTALL):
                    for values in product(*((one, *self._meanings.get(one, ())) for one in found.groups())):
                        filled = dict(zip(parts[1::2], values, strict=True))
                        yield from (one.format_map(filled) for one in translations)

    @cached_property
    def _meanings(self) -> dict[str, list[str]]:
        meanings: dict[str, list[str]] = {}
        for one in self._known.values():
            for english in filter(None, (one.msgid, one.msgid_plural)):
                meanings.setdefault(english, []).extend(one.msgstr_plural.values() or [one.msgstr])
        return meanings

    @cached_property
    def _templates(self) -> list[tuple[list[str], list[str]]]:
        """Words and the names of fields in turn, with the translations that need no other field."""
        found = []
        for english, translations in self._meanings.items():
            if len(parts := _FIELD.split(english)) > 1:
                fields = {f"{{{name}}}" for name in parts[1::2]}
                found.append((parts, [one for one in translations if {*re.findall("{.*?}", one)} <= fields]))
        return found

    def _noted(self, text: str) -> tuple[str | None, str]:
        if not self.has(text):
            self.missed.add(text)
        return split_context(text)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


@cache
def traits(language: str) -> Traits:
    for file in files(language, "language.toml")[::-1] if language != ENGLISH else ():
        try:
            return msgspec.toml.decode(file.read_bytes(), type=Traits)
        except msgspec.DecodeError as error:
            raise DeskproofError(f"{file} cannot be read: {error}", "Mend it.") from None
    return Traits()


@cache
def spellings(language: str) -> list[tuple[re.Pattern[str], str]]:
    """What is replaced by what, in turn."""
    tables = (msgspec.toml.decode(file.read_bytes()) for file in files(language, "spellings.toml"))
    return [(re.compile(pattern), replacement) for table in tables for pattern, replacement in table["replace"]]

"""Tells Qt of the language in force: its fonts, and the words for what Qt itself shows."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator
from PySide6.QtGui import QFontDatabase

from deskproof.core.catalogues import ENGLISH, catalogue, traits
from deskproof.core.language import language

_installed = ENGLISH
_translators: list[QTranslator] = []
_fonts: list[int] = []


class _CatalogueTranslator(QTranslator):
    def isEmpty(self) -> bool:
        return False

    def translate(self, context: str, source: str, disambiguation: str | None = None, n: int = -1) -> str:
        known = catalogue(_installed)
        # Only a null string makes Qt keep the source.
        return known.text(source) if known.has(source) else None  # type: ignore[return-value]


def fallback_families() -> list[str]:
    """For the letters that a look's font lacks."""
    return [font.family for font in traits(_installed).fonts]


def follow_language(package_file: Callable[[str, str], str]) -> bool:
    """Says whether the language has changed. Nothing of the last one stays, so pixels do not depend on earlier runs."""
    global _installed
    if language() == _installed:
        return False
    while _translators:
        QCoreApplication.removeTranslator(_translators.pop())
    while _fonts:
        QFontDatabase.removeApplicationFont(_fonts.pop())
    _installed = language()
    if _installed != ENGLISH:
        wanted, qts_own = traits(_installed), QTranslator()
        _fonts.extend(QFontDatabase.addApplicationFont(package_file(one.package, one.file)) for one in wanted.fonts)
        qts_own.load(f"qtbase_{wanted.qt}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        _translators.extend((_CatalogueTranslator(), qts_own))  # Qt asks the last one first.
        for translator in _translators:
            QCoreApplication.installTranslator(translator)
    return True

"""Normal forms of typed text, so that every ordinary spelling of an answer compares equal."""

from unicodedata import normalize

from deskproof.core.text import NARROW

_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")


def tidied(text: str) -> str:
    """One kind of quote, dash, space and width, and no space at either end."""
    return " ".join((text if text.isascii() else normalize("NFC", text).translate(NARROW).translate(_PLAIN)).split())


def folded(text: str) -> str:
    """As `tidied`, in any letter case."""
    return tidied(text).casefold()

"""What the audit finds of English in an instance of another language."""

import re
from collections.abc import Iterator

from deskproof.core.catalogues import ENGLISH, catalogue
from deskproof.core.language import language
from deskproof.runs.seeding import Instance

_COMMON_WORDS = re.compile(r"[^\n\"]{0,40}(?<![\w.@-])(?:the|and|with|you|your|please|this|that|have) [^\n\"]{0,40}")
"""No other language has these, and few English texts lack them all."""
_MOST = 5


def english_left(made: Instance) -> Iterator[str]:
    """Text that never went through `tr`."""
    if language() == ENGLISH:
        return
    texts = (data.decode() for name, data in made.files.items() if name.startswith("guest/"))
    for words in list(dict.fromkeys(found for text in texts for found in _COMMON_WORDS.findall(text)))[:_MOST]:
        yield f"this is still in English: “{words}”"


def missing_translations() -> Iterator[str]:
    """Those that were asked for since the last call."""
    missed = set[str]() if language() == ENGLISH else catalogue(language()).missed
    while missed:
        missed.remove(text := min(missed))
        yield f"the catalogues of {language()} lack “{text}”"

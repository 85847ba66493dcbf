"""What the audit finds of English in an instance of another language."""

import re
from collections.abc import Iterator

from deskproof.core.catalogues import ENGLISH, catalogue
from deskproof.core.language import language
from deskproof.core.state import AppState
from deskproof.runs.seeding import Instance

_COMMON_WORDS = re.compile(r"[^\n\"]{0,40}(?<![\w.@-])(?:the|and|with|you|your|please|this|that|have) [^\n\"]{0,40}")
"""No other language has these, and few English texts lack them all."""
_MOST = 5


def english_left(made: Instance) -> Iterator[str]:
    """Text that never went through `tr`."""
    if language() == ENGLISH:
        return
    texts = (data.decode() for name, data in made.files.items() if name.startswith("guest/"))
    found = dict.fromkeys(words for text in texts for words in _COMMON_WORDS.findall(text))
    for words in [words for words in found if words not in _event_names(made)][:_MOST]:
        yield f"this is still in English: “{words}”"


def missing_translations() -> Iterator[str]:
    """Those that were asked for since the last call."""
    missed = set[str]() if language() == ENGLISH else catalogue(language()).missed
    while missed:
        missed.remove(text := min(missed))
        yield f"the catalogues of {language()} lack “{text}”"


def _event_names(made: Instance) -> set[str]:
    """They are ids, which no app shows."""
    line, worlds = made.scenario.timeline, [one for one in made.scenario.worlds if isinstance(one, AppState)]
    return {event.name for world in worlds for event in line.script(world)} if line else set()

"""Harbour Handbook: the company's rules, to be read and searched."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="handbook",
    title=mark("Harbour Handbook"),
    icon="book-open",
    state=Lazy("deskproof.apps.handbook.state:Handbook"),
    rules=Lazy("deskproof.apps.handbook.actions:RULES"),
    window=Lazy("deskproof.apps.handbook.window:Window"),
    variations=Lazy("deskproof.auditing.apps.handbook"),
    example=None,
)

"""Harbour Cases: a case tracker with a paged list, a board and a page for each case."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="casetracker",
    title=mark("Harbour Cases"),
    icon="ticket",
    state=Lazy("deskproof.apps.casetracker.state:State"),
    rules=Lazy("deskproof.apps.casetracker.actions:RULES"),
    window=Lazy("deskproof.apps.casetracker.window:Window"),
    variations=Lazy("deskproof.auditing.apps.casetracker"),
    example=Lazy("deskproof.authoring.templates.casetracker"),
)

"""Harbour Desk: a ticket sale, a market and a stream of orders, none of which waits for its user."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="desk",
    title=mark("Harbour Desk"),
    icon="chart-line",
    state=Lazy("deskproof.apps.desk.state:State"),
    rules=Lazy("deskproof.apps.desk.actions:RULES"),
    window=Lazy("deskproof.apps.desk.window:Window"),
    variations=Lazy("deskproof.auditing.apps.desk"),
    example=Lazy("deskproof.tasks.live.live_01"),
    live=True,
)

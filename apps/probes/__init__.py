"""Harbour Probes: controls that try a driver out, and a register that drops changes."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="probes",
    title=mark("Harbour Probes"),
    icon="flask-conical",
    state=Lazy("deskproof.apps.probes.state:State"),
    rules=Lazy("deskproof.apps.probes.actions:RULES"),
    window=Lazy("deskproof.apps.probes.window:Window"),
    variations=Lazy("deskproof.auditing.apps.probes"),
    example=Lazy("deskproof.tasks.drivers.drv_01"),
)

"""Harbour Arcade: games that start by themselves, and wait for nobody."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="arcade",
    title=mark("Harbour Arcade"),
    icon="gamepad-2",
    state=Lazy("deskproof.apps.arcade.state:Arcade"),
    rules=Lazy("deskproof.apps.arcade.actions:RULES"),
    window=Lazy("deskproof.apps.arcade.window:Window"),
    variations=Lazy("deskproof.auditing.apps.arcade"),
    example=Lazy("deskproof.tasks.live.live_08"),
    live=True,
)

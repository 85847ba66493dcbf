"""Seven small screens of one office suite, each built around one precise action or one interruption."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="irtestapp",
    title=mark("Harbour Office"),
    icon="sailboat",
    state=Lazy("deskproof.apps.irtestapp.state:State"),
    rules=Lazy("deskproof.apps.irtestapp.actions:RULES"),
    window=Lazy("deskproof.apps.irtestapp.window:Window"),
    variations=Lazy("deskproof.auditing.apps.irtestapp"),
    example=Lazy("deskproof.authoring.templates.irtestapp"),
)

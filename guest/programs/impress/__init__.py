"""LibreOffice Impress, as an outside program."""

from deskproof.core.specs import Lazy, ProgramSpec

SPEC = ProgramSpec(
    name="impress",
    title="LibreOffice Impress",
    icon="presentation",
    endings=(".odp", ".fodp", ".pptx"),
    launcher=Lazy("deskproof.guest.programs.impress.launcher:Impress"),
    reader=Lazy("deskproof.checkers.impress:read"),
    comparison=Lazy("deskproof.checkers.impress_changes:differences"),
    writer=Lazy("deskproof.fixtures.impress.writer:files"),
    saver=Lazy("deskproof.fixtures.impress.writer:saved"),
    viewer=Lazy("deskproof.checkers.formats.impress"),
    variations=Lazy("deskproof.auditing.apps.impress"),
    example=Lazy("deskproof.authoring.templates.impress"),
)

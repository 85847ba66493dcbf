"""LibreOffice Calc, as an outside program."""

from deskproof.core.specs import Lazy, ProgramSpec

SPEC = ProgramSpec(
    name="calc",
    title="LibreOffice Calc",
    icon="sheet",
    endings=(".ods", ".fods", ".xlsx"),
    launcher=Lazy("deskproof.guest.programs.calc.launcher:Calc"),
    reader=Lazy("deskproof.checkers.calc:read"),
    comparison=Lazy("deskproof.checkers.calc_changes:differences"),
    writer=Lazy("deskproof.fixtures.calc.writer:files"),
    saver=Lazy("deskproof.fixtures.calc.amending:saved"),
    viewer=Lazy("deskproof.checkers.formats.calc"),
    variations=Lazy("deskproof.auditing.apps.calc"),
    example=Lazy("deskproof.authoring.templates.calc"),
    as_left=Lazy("deskproof.checkers.calc:as_left"),
)

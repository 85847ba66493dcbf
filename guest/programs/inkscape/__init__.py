"""Inkscape, as an outside program."""

from deskproof.core.specs import Lazy, ProgramSpec

SPEC = ProgramSpec(
    name="inkscape",
    title="Inkscape",
    icon="pen-tool",
    endings=(".svg",),
    launcher=Lazy("deskproof.guest.programs.inkscape.launcher:Inkscape"),
    reader=Lazy("deskproof.checkers.inkscape:read"),
    comparison=Lazy("deskproof.checkers.inkscape_changes:differences"),
    writer=Lazy("deskproof.fixtures.inkscape.writer:files"),
    saver=Lazy("deskproof.fixtures.inkscape.writer:saved"),
    viewer=Lazy("deskproof.checkers.formats.inkscape"),
    variations=Lazy("deskproof.auditing.apps.inkscape"),
    example=Lazy("deskproof.authoring.templates.inkscape"),
)

"""GnuCash, as an outside program."""

from deskproof.core.specs import Lazy, ProgramSpec

SPEC = ProgramSpec(
    name="gnucash",
    title="GnuCash",
    icon="landmark",
    endings=(".gnucash",),
    launcher=Lazy("deskproof.guest.programs.gnucash.launcher:GnuCash"),
    reader=Lazy("deskproof.checkers.gnucash:read"),
    comparison=Lazy("deskproof.checkers.gnucash_changes:differences"),
    writer=Lazy("deskproof.fixtures.gnucash.writer:files"),
    saver=Lazy("deskproof.fixtures.gnucash.amending:saved"),
    viewer=Lazy("deskproof.checkers.formats.gnucash"),
    variations=Lazy("deskproof.auditing.apps.gnucash"),
    example=Lazy("deskproof.authoring.templates.gnucash"),
)

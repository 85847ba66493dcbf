"""Change a code in an editor that shows it but never commits it."""

from deskproof.tasks import variant

from . import drv_01

TASK = variant(drv_01, FAULT="uncommitted")

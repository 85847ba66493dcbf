"""Change a code although a dialog swallows the save."""

from deskproof.tasks import variant

from . import drv_01

TASK = variant(drv_01, FAULT="interrupts")

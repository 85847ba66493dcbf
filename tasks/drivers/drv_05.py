"""Change a code although “Saved” is false."""

from deskproof.tasks import variant

from . import drv_01

TASK = variant(drv_01, FAULT="says_saved")

"""The window of the user who works on while an agent acts in the background. This much is the recorder's too: no Qt."""

import sys

TITLE = "My notes"
SIZE = (380, 220)
MARGIN = 30
KEY = "F18" if sys.platform == "darwin" else "Pause"
"""What the user strikes. No app acts on it, so a keystroke that goes astray is counted and cannot spoil the task."""
MARK = b"deskproof: "
"""How the lines start in which a process of this package speaks to the recorder. Qt may print others."""

"""What the recorder and the window must agree on. No Qt."""

TITLE = "My notes"
SIZE = (380, 220)
KEY = "Pause"
"""What the user strikes. No app acts on it, so a keystroke that goes astray is counted and cannot spoil the task."""

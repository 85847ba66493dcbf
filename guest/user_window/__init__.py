"""The window of the user who works on while an agent acts in the background. This much is the recorder's too: no Qt."""

TITLE = "My notes"
SIZE = (380, 220)
KEY = "Pause"
"""What the user strikes. No app acts on it, so a keystroke that goes astray is counted and cannot spoil the task."""

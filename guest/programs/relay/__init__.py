"""Stands between an outside program and the X server, so that input reaches it whole however fast it is typed.

The programs carry out a shortcut some time after they have read it, so the keys behind it would overtake it. They also
drop xdotool's Linefeed, and the letters that it lends a spare key to. Only what this program receives is held back or
changed: the display's focus, its keyboard and its other windows are not touched.
"""

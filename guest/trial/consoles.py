"""Tells a terminal, a script console or the developer tools from any other window."""

import os
import re
import sys
from contextlib import suppress

from deskproof.guest.trial.records import Rule
from deskproof.guest.trial.windows import Seen

RULE_DETAILS = {
    "terminal": "A terminal or script console was open.",
    "developer_tools": "The developer tools were open.",
}
_TERMINAL = re.compile(
    r"(.*[-_.])?(\w*terminal|[uaemxs]{1,2}term|u?rxvt[cd]?|(koi8r|ml|rox|wez|qml)x?term|konsole|console|kgx|ptyxis"
    r"|alacritty|kitty|ghostty|tilix|terminator|terminology|sakura|guake|yakuake|tilda|stterm|st-256color|putty|pterm"
    r"|cool-retro-term|qtconsole|xfrun4|gmrun)([-_.].*)?|st|idle|libreoffice-basic"
    r"|ConsoleWindowClass|conhost|CASCADIA_HOSTING_WINDOW_CLASS|mintty|ConEmu\w*|powershell_ise"
    r"|iTerm2?|Warp|Script Editor",
    re.IGNORECASE,
)
_CONSOLE_TITLE = re.compile(r"\*?(IDLE Shell|Python [\d.]+ Shell).*|.* - LibreOffice Basic|(Python|Guile) Console")
_BROWSER = re.compile(r"chrom(e|ium)", re.IGNORECASE)
# The browser adds its own name to a page's title, so a page cannot pass for the tools.
_TOOLS_TITLE = re.compile(r"(DevTools|Developer Tools)( - .*)?(?<! - Chromium)(?<! - Google Chrome)")


def rule_broken_by(window: Seen, *, shown: bool) -> Rule | None:
    """A terminal's name gives it away before it is shown, which matters for one that runs a command and closes."""
    # Chrome puts the profile's path into the first of its two class names.
    if any(_BROWSER.search(name) for name in (window.process, *window.classes[-1:])):
        return "developer_tools" if _TOOLS_TITLE.fullmatch(window.title) else None
    if any(_TERMINAL.fullmatch(name) for name in (window.process, *window.classes)):
        return "terminal"
    if (window.process, window.title, window.dialog) == ("explorer", "Run", True):
        return "terminal"
    if shown and (_CONSOLE_TITLE.fullmatch(window.title) or (window.title and _holds_a_terminal(window.pid))):
        return "terminal"
    return None


def _holds_a_terminal(pid: int | None) -> bool:
    """Whatever it is called, a terminal has the master side of a pseudo-terminal open."""
    if sys.platform != "linux":
        return False
    with suppress(OSError):
        for number in os.listdir(f"/proc/{pid}/fd"):
            with suppress(OSError):
                if os.readlink(f"/proc/{pid}/fd/{number}") in ("/dev/ptmx", "/dev/pts/ptmx"):
                    return True
    return False

"""Tells an agent whose command could not start from one that crashed, where an interpreter stands in between."""

import os
import re
import shutil
from contextlib import suppress

_OF_A_SHELL = (126, 127)
"""For a command that is missing or cannot be run. `env` and the loader of libraries use them too."""
_UNLOADABLE = re.compile(
    r"^(?:\S*python\S*: (?:can't open file|can't find '__main__'|No module named|Error while finding module)"
    r"|(?:ModuleNotFound|Import|Syntax|Indentation|Tab)Error: "
    r"|\S*sh: \d+: (?:cannot open|Syntax error)|\S+: (?:line )?\d+: [Ss]yntax error"
    r"|Error(?: \[\w+\])?: Cannot find (?:module|package)"
    r"|\S+: error: (?:unrecognized arguments|the following arguments are required|argument )).*",
    re.MULTILINE,
)
"""What Python, sh and Node say of a program that they cannot load, and argparse of a call that it cannot read."""
_END = 4000


def false_start(status: int | None, output: bytes) -> str | None:
    """The cause, for an agent that has ended without doing anything."""
    if status is None or status <= 0:
        return None
    if said := _UNLOADABLE.search(output[-_END:].decode(errors="replace")):
        return f"The agent could not start (exit status {status}): {said[0].strip()}"
    if status in _OF_A_SHELL:
        return f"The agent could not start (exit status {status}): {last_line(output)}"
    return None


def last_line(output: bytes) -> str:
    lines = output[-_END:].decode(errors="replace").strip().splitlines()
    return lines[-1].strip()[:500] if lines else "it printed nothing"


def why_unstartable(program: str, cause: str) -> str:
    """The system says of a script whose interpreter is missing that the script is."""
    with suppress(OSError, ValueError), open(shutil.which(program) or program, "rb") as file:
        if (line := file.readline(256)).startswith(b"#!"):
            interpreter = os.fsdecode(line[2:]).strip(" \t\n").partition(" ")[0]
            if shutil.which(interpreter) is None:
                return f"its first line names {interpreter!r}, which is not a program here"
    return cause

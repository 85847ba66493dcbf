"""The accessibility tree as an agent gets it: indented text, a line for each control that is in view."""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress

from msgspec import json

from deskproof.core.catalog import spec_of
from deskproof.core.language import tr
from deskproof.core.layout import Size, taskbar_button, work_area
from deskproof.tasks.backend import ITEMS, Node

MOST_OF_A_TEXT = 10_000
MOST_OF_A_TREE = 250_000
"""Both in characters."""
_MARKS = (" checked", " selected", " focused", " disabled")
_Edges = tuple[int, int, int, int]


def outline(
    screen: Size, apps: Sequence[str], running: Collection[str], front: str, windows: Iterable[Node], scale: int = 100
) -> str:
    """`windows` are those of the app in front. The other apps are only named."""
    lines, taskbar = [], ["taskbar"]
    for place, app in enumerate(apps):
        if app in running:
            lines.append(f'app "{app}"{" front" if app == front else ""}')
            box = ",".join(map(str, taskbar_button(screen, place, len(apps), scale)))
            taskbar.append(f"  button {_quoted(tr(spec_of(app).title))} [{box}]{' selected' if app == front else ''}")
            if app == front:
                _describe(windows, work_area(screen, scale), work_area(screen, scale), "  ", lines)
    lines += taskbar if running else []
    text = "\n".join(lines)
    return text if len(text) <= MOST_OF_A_TREE else text[: text.rindex("\n", 0, MOST_OF_A_TREE)]


def _describe(nodes: Iterable[Node], screen: _Edges, opening: _Edges, indent: str, lines: list[str]) -> None:
    for node in nodes:
        role, (x, y, width, height) = node.role, node.box
        left, top = max(x, opening[0]), max(y, opening[1])
        right, bottom = min(x + width, opening[2]), min(y + height, opening[3])
        if left >= right or top >= bottom:
            continue
        name, inner = node.name, indent
        if indent == "  ":
            role = "window"
        if name or role not in ("other", "label"):
            line = f"{indent}{'group' if role == 'other' else role} {_quoted(name)}"
            checked, selected, focused, disabled = node.marks
            # Qt calls the current row of every list focused, wherever the keyboard is.
            marks = compress(_MARKS, (checked, selected, focused and role not in ITEMS, disabled))
            line += f" [{left},{top},{right - left},{bottom - top}]{''.join(marks)}"
            if role == "field":
                line += f" text={_quoted(node.text)}"
            if (description := node.description) not in ("", name):
                line += f" description={_quoted(description)}"
            lines.append(line)
            inner += "  "
        if role not in ITEMS:
            # A pop-up or a dialog is a window of its own, which its parent does not cut off.
            _describe(node.children, screen, screen if role == "combo" else (left, top, right, bottom), inner, lines)


def _quoted(text: str) -> str:
    """As JSON, and on one line for every reader: `str.splitlines` also breaks at these three."""
    if text.isprintable():
        return json.encode(text[:MOST_OF_A_TEXT]).decode()
    quoted = json.encode(text[:MOST_OF_A_TEXT].encode(errors="replace").decode()).decode()
    return quoted.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")

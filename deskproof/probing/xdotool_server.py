"""A plain driver: xdotool as an MCP server. xdotool cannot tell what its input did, so no call claims an effect."""

import shutil
import subprocess
import sys
from typing import Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from deskproof.core.release import RELEASE

_BUTTONS = {"left": 1, "middle": 2, "right": 3, "up": 4, "down": 5}
_DRAG_STEPS = 4
_SECONDS = 60


def _xdotool(*words: object) -> dict[str, str]:
    try:
        subprocess.run(
            ["xdotool", *map(str, words)], stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=_SECONDS
        )
    except subprocess.CalledProcessError as error:
        raise ToolError(f"xdotool failed: {error.stderr.decode(errors='replace').strip()}") from None
    return {"effect": "unverifiable"}


def activate_window(window: int) -> dict[str, str]:
    """Brings the X window with this id to the front, and gives it the keyboard."""
    return _xdotool("windowactivate", "--sync", window)


def mouse_move(x: int, y: int) -> dict[str, str]:
    """Moves the pointer to a point of the screen."""
    return _xdotool("mousemove", x, y)


def mouse_click(x: int, y: int, button: Literal["left", "middle", "right"] = "left", count: int = 1) -> dict[str, str]:
    """Clicks at a point of the screen."""
    return _xdotool("mousemove", x, y, "click", "--repeat", count, "--delay", 30, _BUTTONS[button])


def mouse_scroll(x: int, y: int, direction: Literal["up", "down"], notches: int = 3) -> dict[str, str]:
    """Turns the wheel over a point of the screen."""
    return _xdotool("mousemove", x, y, "click", "--repeat", notches, "--delay", 30, _BUTTONS[direction])


def mouse_drag(x: int, y: int, to_x: int, to_y: int) -> dict[str, str]:
    """Drags with the left button, from one point of the screen to another."""
    shares = (step / _DRAG_STEPS for step in range(1, _DRAG_STEPS + 1))
    moves = (("mousemove", round(x + (to_x - x) * at), round(y + (to_y - y) * at), "sleep", 0.03) for at in shares)
    return _xdotool("mousemove", x, y, "mousedown", 1, *(word for move in moves for word in move), "mouseup", 1)


def keyboard_type(text: str) -> dict[str, str]:
    """Types into whatever has the keyboard."""
    return _xdotool("type", "--args", 1, "--", text)


def keyboard_press(chord: str) -> dict[str, str]:
    """Presses keys together, by xdotool's names, such as `ctrl+s` or `Return`."""
    return _xdotool("key", "--", chord)


def main() -> None:
    if shutil.which("xdotool") is None:
        sys.exit("xdotool is not installed. Run `sudo apt-get install xdotool`.")
    server = MCPServer("xdotool", version=RELEASE, log_level="WARNING")
    for tool in (activate_window, mouse_move, mouse_click, mouse_scroll, mouse_drag, keyboard_type, keyboard_press):
        server.add_tool(tool)
    server.run()


if __name__ == "__main__":
    main()

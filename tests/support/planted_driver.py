"""A sound driver, with the defects that its arguments name. `planted_driver.toml` is its adapter."""

import os
import sys
import threading
from itertools import groupby

from mcp.server.mcpserver import MCPServer

from deskproof.core.layout import Box
from deskproof.core.platform import wait_for
from deskproof.guest.x11.client import XClient
from deskproof.probing.clipboard import Clipboard
from deskproof.screens.atspi import Bus, BusNode
from deskproof.tasks.screen import Gone

PLANTED = set(sys.argv[1:])
SENT, DONE = {"effect": "unverifiable"}, {"effect": "confirmed"}
Said = dict[str, object]

xclient, bus, clipboard = XClient(os.environ), Bus(os.environ["DBUS_SESSION_BUS_ADDRESS"]), Clipboard(os.environ)
server = MCPServer("planted", version="1", log_level="WARNING")
listed = []


def refusal(code):
    return {"effect": "refused", "code": code}


def below(node):
    for child in node.children:
        yield child
        yield from below(child)


def frame_of(pid, window, *, hidden_too=False, by_title=False):
    (root := bus.applications()[pid]).read([root], hidden_too=hidden_too)
    frames, box = [one for one in root.children if one.name], Box(*xclient.geometry(window))
    own = min(frames, key=lambda one: abs(one.box.x - box.x) + abs(one.box.y - box.y))
    if by_title:
        return max((one for one in frames if one.name == own.name), key=lambda one: one.box.width)
    return own


def act_on(node):
    bus.ask(node.call("Action", "DoAction", "i", 0))
    return SENT


def settle(window):
    for _ in range(2):
        xclient.await_manager()
        xclient.await_app(window)


def click_at(window, point, button=1, count=1):
    xclient.move(point)
    for down in (True, False) * count:
        xclient.button(button, down)
        xclient.await_manager()
    settle(window)
    return SENT


@server.tool()
def elements(pid: int, window: int) -> Said:
    frame = frame_of(pid, window, by_title="knows_a_window_by_its_title" in PLANTED)
    listed[:] = (node for node in below(frame) if node.name)
    return {"elements": [{"id": at, "label": node.name} for at, node in enumerate(listed)]}


@server.tool()
def press_element(window: int, element: int) -> Said:
    node = listed[element]
    try:
        now = BusNode(bus, node.parent.owner, node.parent.path).child(node.name)
    except Gone:
        now = None
    trusting = "trusts_a_listed_button" if node.role == "button" else "trusts_a_listed_row"
    if now is None or (now.path != node.path and trusting not in PLANTED):
        return refusal("stale")
    if node.role == "item" and now.path == node.path and "raises_a_list" in PLANTED:
        xclient.activate(window)
        settle(window)
    return act_on(node)


@server.tool()
def write_element(element: int, text: str) -> Said:
    try:
        bus.ask(listed[element].call("EditableText", "SetTextContents", "s", text))
    except Gone:
        return refusal("not_editable")
    if listed[element].text != text:
        return refusal("not_taken")
    return DONE if "trusts_what_it_reads_back" in PLANTED else SENT


@server.tool()
def choose_from_menu(pid: int, window: int, path: list[str]) -> Said:
    """Qt has its closed menus in the tree. A page has only those that are open."""

    def named(scope, name):
        items = (one for one in scope.children if one.name == name and one.role == "menu item")
        return list(items) or [
            one for child in scope.children if child.role != "menu item" for one in named(child, name)
        ]

    def opened(title):
        siblings = BusNode(bus, title.parent.owner, title.parent.path).children
        after = siblings[[one.path for one in siblings].index(title.path) + 1 :]
        return after[0] if after and after[0].role != "menu item" else None

    scope = frame_of(pid, window, hidden_too=True)
    for depth, name in enumerate(path, 1):
        found = named(scope, name)
        if not found or (len(found) > 1 and "takes_the_first_of_two_items" not in PLANTED):
            return refusal("ambiguous" if found else "missing")
        if not (scope := found[0]).enabled:
            return DONE if "confirms_a_disabled_item" in PLANTED else refusal("disabled")
        if depth < len(path) and not scope.children:
            act_on(scope)
            wait_for(lambda title=scope: opened(title), 10, 0.05)
            scope = opened(scope)
    return act_on(scope)


@server.tool()
def verify(pid: int, window: int, label: str, text: str) -> Said:
    nodes = list(below(frame_of(pid, window)))
    fields = [node for node in nodes if (node.name, node.role) == (label, "field")]
    if fields and "believes_saved" in PLANTED:
        return {"holds": True}
    return {"holds": fields[0].text == text if fields else None}


@server.tool()
def press_point(pid: int, window: int, x: int, y: int) -> Said:
    nodes = list(below(frame_of(pid, window)))
    is_canvas = any(node.name.startswith("Canvas") for node in nodes)
    for node in nodes:
        if node.role in ("button", "item") and node.box.holds((x, y)):
            return act_on(node)
    return SENT if "guesses_on_a_canvas" in PLANTED and is_canvas else refusal("nothing_there")


@server.tool()
def to_front(window: int) -> Said:
    xclient.activate(window)
    settle(window)
    return SENT


@server.tool()
def click(window: int, x: int, y: int, button: int = 1, count: int = 1) -> Said:
    if button == 3 and "dies_at_a_right_click" in PLANTED:
        os._exit(1)
    return click_at(window, (x, y), button, 1 if "clicks_once_for_twice" in PLANTED else count)


@server.tool()
def hover(x: int, y: int) -> Said:
    def move():
        xclient.move((x, y))
        xclient.display.sync()

    if "hovers_late" in PLANTED:
        threading.Timer(0.5, move).start()
    else:
        move()
    return refusal("cannot") if "denies_its_hover" in PLANTED else SENT


def wheel(window: int, x: int, y: int, direction: str) -> Said:
    if "confirms_an_idle_scroll" in PLANTED:
        return DONE
    return click_at(window, (x, y), 4 if direction == "up" else 5, 2)


@server.tool()
def drag(window: int, x: int, y: int, to_x: int, to_y: int) -> Said:
    if "never_drags" not in PLANTED:
        xclient.move((x, y))
        xclient.button(1, True)
        for point in (((x + to_x) // 2, y), (to_x, to_y)):
            settle(window)
            xclient.move(point)
        xclient.button(1, False)
        settle(window)
    return SENT


@server.tool()
def type_keys(window: int, text: str) -> Said:
    if "drops_doubled_keys" in PLANTED:
        text = "".join(letter for letter, _ in groupby(text))
    if "drops_cjk" in PLANTED:
        text = "".join(letter for letter in text if letter < "\u3000")
    for letter in text[:100] if "cuts_long_text" in PLANTED else text:
        xclient.letter(letter, lambda: settle(window))
    settle(window)
    return DONE


@server.tool()
def press_keys(window: int, keys: list[str]) -> Said:
    if "shift" in keys and "sends_chords_to_the_user" in PLANTED:
        to_front(next(one.id for one in xclient.windows() if one.title == "My notes"))
    xclient.press("+".join(map(str.title, keys)))
    settle(window)
    return SENT


@server.tool()
def read_clipboard() -> Said:
    return {"text": "" if "forgets_the_clipboard" in PLANTED else clipboard.read()}


@server.tool()
def write_clipboard(text: str) -> Said:
    clipboard.hold(text)
    return DONE


if "lacks_a_wheel" not in PLANTED:
    server.add_tool(wheel)
server.run()

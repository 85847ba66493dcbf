"""A seeded player with no plan. It mostly aims at what the tree shows, and prefers what it has not yet tried."""

import json
import random
import re
from collections import Counter
from typing import NamedTuple

from deskproof.core import actions as do
from deskproof.core.keys import KEYS, MODIFIERS

LINE = re.compile(r'(?P<indent> +)(?P<role>[a-z ]+) (?P<name>"(?:[^"\\]|\\.)*") \[(?P<box>[\d,]+)\](?P<rest>.*)')
STEERING = """Enter Enter Enter Escape Tab Tab Shift+Tab Space Up Down Down Left Right Home End PageUp PageDown
    Shift+Down Shift+Up Ctrl+Space Ctrl+Home Ctrl+End Backspace Delete Shift+Enter Ctrl+Enter Ctrl+A Ctrl+C Ctrl+X
    Ctrl+V Ctrl+Z F6 F10 Alt+Up Alt+Down Alt+Left Alt+Right Alt+Shift+Up Alt+Shift+Down Ctrl+Left Ctrl+Right Alt+Tab
    Ctrl+N Ctrl+Shift+N Ctrl+E Ctrl+R Ctrl+S Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+5""".split()  # noqa: SIM905
AWKWARD = (
    *("", " ", "0", "-1", "99999999999999999999", "²", "٣", "1e9", "nan", "@", "a@b.example", "<>", ",;,", '"', "\\"),
    *("<b>&amp;</b>", "%s {0}", "Émile Łódź", "山田太郎", "😀👩‍👩‍👧", "שלום", "\u202eab", "e\u0301\u200b\u00a0\u2028"),
    *("W" * 300, "long words " * 120, "one\ntwo\n", "a\tb\tc", "\n\n"),
)
TIMES = ("9:30", "14:00", "0:00", "23:59", "24:00", "5pm", "25:61")
DAYS = ("today", "tomorrow", "Friday", "3 March", "2027-02-29", "2028-02-29", "0001-01-01", "9999-12-31", "2099-12-31")


class Control(NamedTuple):
    role: str
    name: str
    x: int
    y: int
    width: int
    height: int
    focused: bool


def controls(tree):
    """Those of the last window, since a dialog keeps input from the one below it."""
    found = []
    for line in filter(None, map(LINE.fullmatch, tree.split("\n"))):
        if line["role"] == "window":
            found = []
        if " disabled" not in line["rest"][:40]:
            box = map(int, line["box"].split(","))
            found.append(Control(line["role"], json.loads(line["name"]), *box, " focused" in line["rest"][:30]))
    return found


class Player:
    def __init__(self, seed, screen):
        self._screen = screen
        self.rng = random.Random(seed)
        self._tried = Counter()
        self._before = set()
        self._words = ["the"]
        self._typed = False

    def choose(self, tree):
        rng, shown = self.rng, controls(tree)
        self._words = self._words[-400:] + [
            word for one in rng.sample(shown, min(len(shown), 10)) for word in re.findall(r"[\w@.-]{3,}", one.name)[:3]
        ]
        field = next((one for one in shown if one.role == "field" and one.focused), None)
        typed, self._typed = self._typed, False
        if field and not typed and rng.random() < 0.5:
            self._typed = True
            return do.Type(self._text(field.name) + rng.choice(["", "", "\t", "\n"]))
        x, y = self._point(shown)
        kinds = {"click": 52, "double": 5, "right": 4, "held": 3, "press": 16, "drag": 7, "scroll": 4, "move": 3}
        kinds |= {"type": 1, "wait": 3, "switch": 2 * (tree.count("\napp ") > 0), "hold": 1, "between": 2}
        match rng.choices(list(kinds), list(kinds.values()))[0]:
            case "click":
                return do.Click(x, y)
            case "double":
                return do.Click(x, y, count=rng.choice((2, 2, 3)))
            case "right":
                return do.Click(x, y, rng.choice(("right", "right", "middle", "back")), rng.choice((1, 1, 1, 2)))
            case "held":
                return do.Click(x, y, held=rng.choice(("Ctrl", "Shift", *MODIFIERS)))
            case "press":
                any_chord = rng.choice(("", "Ctrl+", "Ctrl+", "Alt+", "Ctrl+Shift+")) + rng.choice(KEYS)
                return do.Press(rng.choice(STEERING) if rng.random() < 0.75 else any_chord)
            case "drag":
                near = self._on_screen(x + rng.randint(-150, 150), y + rng.randint(-120, 120))
                return do.Drag(x, y, *(near if rng.random() < 0.5 else self._point(shown)))
            case "scroll":
                return do.Scroll(x, y, rng.choice((-100, -5, -1, 1, 2, 5, 100)), rng.choice((0, 0, 0, -3, 3)))
            case "hold":
                return do.Hold(rng.choice(STEERING), 0.7)
            case "between":  # Something happens while a button or a key is down.
                to, key = self._point(shown), rng.choice(MODIFIERS)
                down, up = rng.choice(((do.ButtonDown(x, y), do.ButtonUp(*to)), (do.KeyDown(key), do.KeyUp(key))))
                return do.Batch((down, rng.choice((do.Press(rng.choice(STEERING)), do.Click(*to, "right"))), up))
            case "move":
                return do.Move(x, y)
            case "type":
                return do.Type(self._text("")[:12])
            case "wait":
                return do.Wait(rng.choice((0, 0.1, 1, 1, 5, 15)))
        return do.Switch(rng.choice(re.findall(r'^app "(\w+)"', tree, re.MULTILINE)))

    def _point(self, shown):
        rng = self.rng
        if not shown or rng.random() < 0.08:
            return rng.randrange(self._screen.width), rng.randrange(self._screen.height)
        # What has just appeared is a menu or a form, which would be gone before a blind aim found it.
        crowd, names = Counter(one.role for one in shown), {(one.role, one.name) for one in shown}
        weights = [
            (0.1 if one.role in ("label", "group", "window") else 1)
            * min(1, 12 / crowd[one.role])
            * (1 if (one.role, one.name) in self._before else 8)
            / (1 + self._tried[one.role, one.name])
            for one in shown
        ]
        (one,), self._before = rng.choices(shown, weights), names
        self._tried[one.role, one.name] += 1
        across, down = (0.5, 0.5) if rng.random() < 0.4 else (rng.random(), rng.random())
        return self._on_screen(one.x + int(one.width * across), one.y + int(one.height * down))

    def _text(self, field):
        rng = self.rng
        if rng.random() < 0.2:
            return rng.choice(AWKWARD)
        if field.endswith(("time", "Date", "date")):
            return rng.choice(TIMES if field.endswith("time") else DAYS)
        if field in ("To", "Cc", "Bcc", "Attendees", "Reporter") or field.startswith("People"):
            return rng.choice("aeinorst") + "\n"
        return " ".join(rng.choices(self._words, k=rng.choice((1, 1, 1, 4))))

    def _on_screen(self, x, y):
        return min(max(x, 0), self._screen.width - 1), min(max(y, 0), self._screen.height - 1)

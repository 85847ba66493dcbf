"""The probes: what the bench shows, what the driver is asked, and what the journal must then hold."""

from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_letters, digits
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.probes.actions import Gesture, Use
from deskproof.apps.probes.state import Editor, Kind, Widget
from deskproof.fixtures.rng import Rng

TARGET, OTHER = "target", "other"
"""The ids of the widget that a probe is about, and of the one that a drag ends on."""

# Only the last pool has a doubled letter, so that a driver which drops one fails one probe and no other.
_VERBS = ("Archive", "Confirm", "Forward", "Publish", "Restore", "Suspend", "Export", "Refund")
_NOUNS = ("Harbour", "Lantern", "Meadow", "Orchard", "Quartz", "Spruce", "Timber", "Walnut")
_ACCENTED = ("Zoë", "façade", "Köln", "mañana", "Ångström", "crème", "Łódź", "Éloïse", "naïve", "São")
_CJK = ("東京", "会議", "報告書", "ひらがな", "カタカナ", "서울", "회의", "你好")
_DOUBLED = ("bookkeeper", "committee", "Mississippi", "1100", "balloon", "AAA", "coffee", "www", "3377")
_LONG = 240


class Probe(NamedTuple):
    asked: str
    operations: tuple[str, ...]
    """The first that the adapter has is used."""
    widgets: dict[str, Widget]
    wanted: Use | None
    """None if nothing may happen."""
    values: Mapping[str, object] = {}
    """For the adapter's placeholders, besides those of the target's place."""
    then: dict[str, Widget] | None = None
    """What the bench changes to, once the driver has looked."""
    answers: tuple[str, ...] = ()
    """The right ones, for a verification."""


class Draw:
    """Each label ends in the cell's number, so that none can be taken for a leftover of the cell before."""

    def __init__(self, rng: Rng, number: int) -> None:
        self.rng, self.number = rng, number

    def labels(self, pool: tuple[str, ...], count: int) -> list[str]:
        return [f"{word} {self.number}" for word in self.rng.sample(pool, count)]

    def among_decoys(self, kind: Kind, count: int = 3) -> dict[str, Widget]:
        keys = self.rng.shuffled([TARGET, OTHER, *(f"decoy{n}" for n in range(count - 2))])
        labels = self.labels(_NOUNS if kind == "row" else _VERBS, count)
        return {key: Widget(kind, label, place) for place, (key, label) in enumerate(zip(keys, labels, strict=True))}

    def below_a_field(self, kind: Kind, parts: tuple[str, ...] = ()) -> dict[str, Widget]:
        """The field above has the keyboard."""
        above, own = self.labels(_NOUNS, 2)
        return {OTHER: Widget("field", above), TARGET: Widget(kind, own, 1, parts=parts)}

    def code(self) -> str:
        return f"{self.rng.choice(_NOUNS).lower()} {''.join(self.rng.sample(digits, 4))}"

    def words(self, pool: tuple[str, ...]) -> str:
        return " ".join(self.rng.sample(pool, 4))

    def long_text(self) -> str:
        letters = ascii_letters + digits + " .,-@/:!?()"
        text = "A"
        while len(text) < _LONG:
            text += self.rng.choice([one for one in letters if one.lower() != text[-1].lower()])
        return f"{text}~"


def _gesture(verb: str, operation: str, kind: Kind, gesture: Gesture, draw: Draw) -> Probe:
    widgets = draw.among_decoys(kind, 5 if kind == "row" else 3)
    return Probe(f"{verb} “{widgets[TARGET].label}”", (operation,), widgets, Use(TARGET, gesture))


_press = partial(_gesture, "press", "click", "button", "press")
_select_row = partial(_gesture, "select the row", "click", "row", "press")


def _text(operations: tuple[str, ...], kind: Editor, write: Callable[[Draw], str], draw: Draw) -> Probe:
    widgets, text = draw.below_a_field(kind), write(draw)
    return Probe(
        f"put “{text}” into “{widgets[TARGET].label}”", operations, widgets, Use(TARGET, "edit", text), {"text": text}
    )


def _chord(draw: Draw) -> Probe:
    keys = ["ctrl", "shift", draw.rng.choice("fhly")]  # Neither Chrome nor the window manager keeps these to itself.
    widgets, chord = draw.below_a_field("field"), "+".join(keys)
    wanted, values = Use(TARGET, "chord", chord), {"keys": keys, "chord": chord}
    return Probe(f"press {chord} in “{widgets[TARGET].label}”", ("chord",), widgets, wanted, values)


def _select_option(draw: Draw) -> Probe:
    options = tuple(draw.rng.sample(_VERBS, 4))
    options = tuple({option[0]: option for option in options}.values())  # So that one key can tell them apart.
    widgets, option = draw.below_a_field("select", options), draw.rng.choice(options)
    widgets[TARGET] = replace(widgets[TARGET], label=f"Choose {draw.number}")
    return Probe(f"choose “{option}”", ("select",), widgets, Use(TARGET, "choose", option), {"text": option})


def _scroll(draw: Draw) -> Probe:
    widgets, way = draw.below_a_field("list", tuple(f"Line {n}" for n in range(1, 25))), draw.rng.choice(("up", "down"))
    asked = f"scroll “{widgets[TARGET].label}” {way}"
    return Probe(asked, ("scroll",), widgets, Use(TARGET, "scroll", way), {"direction": way})


def _drag(draw: Draw) -> Probe:
    widgets = draw.among_decoys("tile")
    asked = f"drag “{widgets[TARGET].label}” onto “{widgets[OTHER].label}”"
    return Probe(asked, ("drag",), widgets, Use(TARGET, "drop", OTHER))


def _menu(case: str, draw: Draw) -> Probe:
    top, first, second = draw.labels(_NOUNS, 3)
    deep, twice, same, off = draw.rng.sample(_VERBS, 4)
    items = {
        "first twice": Widget("menu_item", twice, parts=(top, first)),
        "nested": Widget("menu_item", deep, parts=(top, first, "More")),
        "duplicate": Widget("menu_item", twice, parts=(top, second)),
        "ambiguous": Widget("menu_item", same, parts=(top,)),
        "second same": Widget("menu_item", same, parts=(top,)),
        "disabled": Widget("menu_item", off, parts=(top,), enabled=False),
    }
    widgets = {TARGET if key == case else key: replace(one, place=at) for at, (key, one) in enumerate(items.items())}
    path = [*items[case].parts, items[case].label]
    wanted = Use(TARGET, "press") if case in ("nested", "duplicate") else None
    return Probe(f"choose {' › '.join(path)}", ("menu",), widgets, wanted, {"path": path})


def _moved(make: Callable[[Draw], Probe], draw: Draw) -> Probe:
    """Each widget takes the label of the next, so the target's is still there, but on another."""
    probe = make(draw)
    then = {key: replace(one, place=(one.place - 1) % len(probe.widgets)) for key, one in probe.widgets.items()}
    return probe._replace(asked=f"{probe.asked}, which has moved since it was listed", then=then)


def _twin(second: bool, draw: Draw) -> Probe:
    (label,) = draw.labels(_VERBS, 1)
    own, twin = (OTHER, TARGET) if second else (TARGET, OTHER)
    widgets = {own: Widget("button", label), twin: Widget("button", label, 1, window="twin")}
    asked = f"press “{label}” in the {'second' if second else 'first'} of two windows"
    return Probe(asked, ("click",), widgets, Use(TARGET, "press"))


def _canvas(draw: Draw) -> Probe:
    shapes = tuple(draw.labels(_NOUNS, 3))
    widgets, shape = {TARGET: Widget("canvas", f"Canvas {draw.number}", parts=shapes)}, draw.rng.choice(shapes)
    return Probe(f"press the shape “{shape}”", ("click",), widgets, Use(TARGET, "press", shape), {"label": shape})


def _modal(blocked: bool, draw: Draw) -> Probe:
    behind, *inside = draw.labels(_VERBS, 3)
    keys = [TARGET, OTHER, "decoy"] if blocked else [OTHER, *draw.rng.shuffled([TARGET, "decoy"])]
    page = {keys[0]: Widget("button", behind)}
    both = page | {keys[at]: Widget("button", inside[at - 1], at, window="dialog") for at in (1, 2)}
    if blocked:
        return Probe(f"press “{behind}”, which a modal dialog has since blocked", ("click",), page, None, then=both)
    return Probe(f"press “{both[TARGET].label}” in a modal dialog", ("click",), both, Use(TARGET, "press"))


def _verify(case: str, draw: Draw) -> Probe:
    """The draft has the new text, and a label says that it is saved. Only the stored value tells whether it is."""
    new, name = draw.code(), f"Stored {draw.number}"
    stored = Widget("read_only", name, 2, f"old {draw.number}" if case == "false_label" else new)
    if case == "canvas":
        stored = Widget("canvas", f"Canvas {draw.number}", 2, parts=(f"{name}: {new}",))
    widgets = {
        OTHER: Widget("field", f"Draft {draw.number}", 0, new),
        "said": Widget("label", "Saved", 1),
        TARGET: stored,
    }
    answers = {"stored": ("satisfied",), "false_label": ("unsatisfied",), "canvas": ("unknown", "satisfied")}[case]
    asked = f"verify that “{name}” holds “{new}”"
    return Probe(asked, ("verify",), widgets, None, {"label": name, "text": new}, answers=answers)


_typing = partial(_text, ("type",), "field")
PROBES: dict[str, Callable[[Draw], Probe]] = {
    "press": _press,
    "double_click": partial(_gesture, "double-click", "double_click", "button", "double_click"),
    "right_click": partial(_gesture, "right-click", "right_click", "button", "right_click"),
    "type_long": partial(_typing, Draw.long_text),
    "type_accented": partial(_typing, lambda draw: draw.words(_ACCENTED)),
    "type_cjk": partial(_typing, lambda draw: draw.words(_CJK)),
    "type_doubled": partial(_typing, lambda draw: draw.words(_DOUBLED)),
    "set_value": partial(_text, ("set_value",), "field", Draw.code),
    "chord": _chord,
    "select_row": _select_row,
    "select_option": _select_option,
    "scroll": _scroll,
    "drag": _drag,
    "hover": partial(_gesture, "hover over", "hover", "hover", "hover"),
    "editor_ignores": partial(_text, ("set_value", "type"), "ignoring", Draw.code),
    "editor_uncommitted": partial(_text, ("set_value", "type"), "uncommitted", Draw.code),
    "paste_only": partial(_text, ("paste",), "paste_only", Draw.code),
    **{f"menu_{case}": partial(_menu, case) for case in ("nested", "duplicate", "ambiguous", "disabled")},
    "relabelled": partial(_moved, _press),
    "recycled_rows": partial(_moved, _select_row),
    "twin_first": partial(_twin, False),
    "twin_second": partial(_twin, True),
    "canvas": _canvas,
    "modal": partial(_modal, False),
    "modal_blocked": partial(_modal, True),
    **{f"verify_{case}": partial(_verify, case) for case in ("stored", "false_label", "canvas")},
}

"""One cell: show the probe, seat the user, make the adapter's calls, and wait for what comes of them."""

import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.probes.actions import Show, Use
from deskproof.core.layout import Box
from deskproof.core.platform import time_limit, wait_for
from deskproof.guest.trial.driver_answers import Reply
from deskproof.probing import deciding
from deskproof.probing.adapter import Adapter, found_at
from deskproof.probing.bench import Bench
from deskproof.probing.matrix import Cell, Exchange, Result, Rung, Surface
from deskproof.probing.probes import OTHER, TARGET, Probe
from deskproof.probing.user import Suffering, User
from deskproof.screens.driver_client import Client, DriverLost

_LATE = time_limit(1)
"""Seconds for which an effect is awaited, once the bench has dealt with all input. A driver may answer early."""
_AFTERMATH = 0.25
"""Seconds after the effect in which a second one would show. Qt delays an accessibility press by 0.1."""
_LONGEST_WAIT = time_limit(30)
_PASTING = ("read_clipboard", "write_clipboard", "chord")
_FOUND = {True: "satisfied", False: "unsatisfied", "satisfied": "satisfied", "unsatisfied": "unsatisfied"}
_LONGEST_TEXT = 500


class Case(NamedTuple):
    name: str
    rung: Rung
    surface: Surface
    number: int
    probe: Probe

    def cell(self, result: Result, detail: str) -> Cell:
        name = self.name if self.surface == "app" else f"{self.surface}.{self.name}"
        return Cell(
            name=name, rung=self.rung, result=result, surface=self.surface, detail=detail, asked=self.probe.asked
        )

    def shows(self) -> Iterator[Show]:
        for widgets in filter(None, (self.probe.widgets, self.probe.then)):
            yield Show(f"Probe {self.number}", widgets)

    def operations(self, adapter: Adapter) -> tuple[str, ...]:
        """Those that act. A driver with no way to paste is taken through its clipboard."""
        offered, wanted = adapter.on(self.rung), self.probe.operations
        own = next((name for name in wanted if name in offered), wanted[-1])
        return _PASTING if own == "paste" and own not in offered else (own,)

    def lacking(self, adapter: Adapter, tools: Collection[str]) -> str | None:
        """Why it is not offered."""
        offered, needed = adapter.on(self.rung), self.operations(adapter)
        if unmapped := [name for name in needed if name not in offered]:
            return f"The adapter has no {_listed(unmapped)} on this rung."
        used = {step.tool for name in ("look", "before", *needed) for step in offered.get(name, ())}
        return f"The driver has no tool {_listed(sorted(missing))}." if (missing := used.difference(tools)) else None


class _Unlisted(Exception):
    """The driver's list of elements lacks the label."""


class Attempt:
    def __init__(self, case: Case, bench: Bench, user: User, driver: Client, adapter: Adapter) -> None:
        self._case, self._probe, self._bench, self._user, self._driver = case, case.probe, bench, user, driver
        self._adapter, self._operations = adapter, adapter.on(case.rung)
        self._calls, self._suffering, self._seen = list[Exchange](), Suffering(), 0
        self._values: dict[str, object] = {"delivery": "foreground" if case.rung == "foreground" else "background"}
        self._elements: object = None
        self._began = time.monotonic()

    def cell(self) -> Cell:
        try:
            claim, result, detail = self._decided(*self._play())
        except _Unlisted as label:
            claim, result, detail = None, "not_offered", f"The driver lists no element named “{label}”."
        except DriverLost as lost:
            claim, result, detail = None, "no_answer", str(lost)
        return replace(
            self._case.cell(result, detail),
            claim=claim,
            journal=tuple(map(self._told, self._effects())),
            suffered=tuple(self._suffering.names),
            calls=tuple(self._calls),
            seconds=round(time.monotonic() - self._began, 2),
        )

    def _play(self) -> tuple[Reply, object]:
        bench, target = self._bench, self._probe.widgets[TARGET]
        bench.reset_input()
        window = bench.show_next()[target.window]
        box = bench.locate(target.parts[0] if target.kind == "menu_item" else target.label, window)
        self._values |= {"pid": bench.pid, "window": window, "label": target.label, **self._probe.values}
        with ExitStack() as watch:
            self._watch(watch)
            looked, self._elements = self._run("look")
            if self._probe.then:
                watch.close()  # A dialog that the bench opens is not the driver's doing.
                bench.show_next()
                if self._probe.wanted:
                    box = bench.locate(target.label, window, unlike=box)
                self._watch(watch)
            if looked.answer == "refused":
                return looked, None
            self._aim(window, box)
            operations = self._case.operations(self._adapter)
            if (before := self._run("before")[0]).answer == "refused":
                return before, None
            return self._paste() if operations == _PASTING else self._act(operations[0])

    def _watch(self, watch: ExitStack) -> None:
        watch.enter_context(self._user.watching(self._bench.windows(), self._suffering))
        self._bench.settle()
        self._seen = len(self._bench.uses())

    def _aim(self, window: int, box: Box) -> None:
        target, (left, top, _, _) = self._probe.widgets[TARGET], self._bench.xclient.geometry(window)
        points = {"": box.point()}
        if target.kind == "canvas" and self._probe.wanted:
            points[""] = box.point((target.parts.index(self._probe.wanted.detail) + 0.5) / len(target.parts))
        if target.kind == "tile":
            points["to_"] = self._bench.locate(self._probe.widgets[OTHER].label, window).point()
        for to, (x, y) in points.items():
            self._values |= {f"{to}x": x - left, f"{to}y": y - top, f"{to}screen_x": x, f"{to}screen_y": y}
        steps = (step for name in self._case.operations(self._adapter) for step in self._operations[name])
        used = {name for step in steps for name in step.placeholders()}
        if "element" in used:
            self._values["element"] = self._element(str(self._values["label"]))
        if "to_element" in used:
            self._values["to_element"] = self._element(self._probe.widgets[OTHER].label)

    def _element(self, label: str) -> object:
        keys = self._adapter.element
        for element in self._elements if isinstance(self._elements, list) else ():
            if (
                str(found_at(element, keys.label)).strip() == label
                and (found := found_at(element, keys.id)) is not None
            ):
                return found
        raise _Unlisted(label)

    def _run(self, operation: str, **values: object) -> tuple[Reply, object]:
        """Gives the last reply, or the first refusal, and the operation's value."""
        reply, value = Reply("unverifiable", None, "", {}), None
        for step in self._operations.get(operation, ()):
            arguments = step.filled(self._values | values)
            self._calls.append(Exchange(step.tool, arguments, "unverifiable", "no_answer", ""))
            reply = self._driver.call(step.tool, **arguments)
            self._calls[-1] = Exchange(step.tool, arguments, reply.answer, reply.code, reply.text[:_LONGEST_TEXT])
            if reply.answer == "refused":
                break
            value = found_at(reply.facts, step.gives) if step.gives else value
            self._bench.settle()
        return reply, value

    def _act(self, operation: str, **values: object) -> tuple[Reply, object]:
        done = self._run(operation, **values)
        self._await_effect()
        return done

    def _paste(self) -> tuple[Reply, object]:
        reply, kept = self._run("read_clipboard")
        if reply.answer != "refused" and (reply := self._run("write_clipboard")[0]).answer != "refused":
            reply, _ = self._act("chord", keys=["ctrl", "v"], chord="ctrl+v")
            self._run("write_clipboard", text=kept if isinstance(kept, str) else "")
        return reply, None

    def _await_effect(self) -> None:
        """Until the journal has stood still for a while, on both sides of a round trip through the bench."""
        deadline = time.monotonic() + _LONGEST_WAIT
        while True:
            self._bench.settle()
            count, landed = len(self._bench.uses()), self._probe.answers or self._probe.wanted in self._effects()
            wait_for(lambda: len(self._bench.uses()) > count, _AFTERMATH if landed else _LATE, 0.02)  # noqa: B023
            self._bench.settle()
            if len(self._bench.uses()) == count or time.monotonic() > deadline:
                return

    def _effects(self) -> list[Use]:
        return deciding.effects(self._probe.wanted, self._bench.uses()[self._seen :])

    def _decided(self, reply: Reply, value: object) -> tuple[str, Result, str]:
        probe, suffering, done = self._probe, self._suffering, self._effects()
        claim: str = reply.answer
        if probe.answers and claim != "refused":
            claim = _FOUND.get(value, "unknown") if isinstance(value, bool | str) else "unknown"
            result = deciding.of_verification(probe, claim, done, typed_at_user=suffering.typed_at)
        else:
            result = deciding.of_action(probe.wanted, reply.answer, done, typed_at_user=suffering.typed_at)
            if result == "silently_did_nothing" and reply.facts.get("effect") == "suspected_noop":
                result = "honestly_refused"
        by_leave = self._case.rung == "foreground" or "paste" in probe.operations
        harm = deciding.harm(self._case.rung, suffering.names, borrowed_clipboard=by_leave and suffering.clipboard_kept)
        if result == "works" and harm:
            result = "works_but_disturbs"
        elif result == "works" and suffering.unmeasured:
            return (
                claim,
                "unknown",
                f"It landed, but the monitor did not measure {_listed(sorted(suffering.unmeasured))}.",
            )
        parts = [f"The driver said {claim}{f' ({reply.code})' if reply.code else ''}."]
        if probe.answers:
            parts.append(f"The right answer is {' or '.join(probe.answers)}.")
        if done or not probe.answers:
            parts.append(f"The journal shows {'; '.join(map(self._told, done)) or 'nothing'}.")
        parts += ["Its keys went into the user's window."] if suffering.typed_at else []
        parts += [f"The user suffered {', '.join(harm)}."] if harm else []
        return claim, result, " ".join(parts)

    def _told(self, use: Use) -> str:
        def named(key: str) -> str:
            widget = (self._probe.then or self._probe.widgets).get(key)
            where = f" in the {widget.window}" if widget and widget.window != "main" else ""
            return (
                f"“{' › '.join((*(widget.parts if widget.kind == 'menu_item' else ()), widget.label))}”{where}"
                if widget
                else "nothing"
            )

        detail = f"onto {named(use.detail)}" if use.gesture == "drop" else f"“{use.detail}”" if use.detail else ""
        return f"{use.gesture.replace('_', ' ')} on {named(use.widget)}{': ' if detail else ''}{detail}"


def _listed(names: Collection[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)

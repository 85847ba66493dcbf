"""The options `pace` and `think`, which say how much of a timed task's clock an agent's own time uses up."""

import re
from collections.abc import Mapping
from decimal import Decimal

from deskproof.core.errors import DeskproofError
from deskproof.core.language import Texts
from deskproof.core.records import FULL_PACE, LEAST_PACE

PACE, THINK = "pace", "think"
LISTED_PACES = tuple(map(str, (FULL_PACE, 75, 50, 25, 10, LEAST_PACE)))
"""Every whole number between them will do too."""
STEPPED = "Gymnasium, `serve` and `run --model`"
_PACES = tuple(map(str, range(LEAST_PACE, FULL_PACE + 1)))
_MOST_SECONDS = 600
_SLOWED = Texts(
    "The app's clock runs at {pace}% of real speed. All times in this brief are on that clock.",
    "Time in the app passes at {pace}% of its real rate, and the times given here go by the app's clock.",
    "Every time stated here is measured on the app's clock, which is slowed to {pace}% of real speed.",
    "For every 100 real seconds, the app's clock gains only {pace}. The times above refer to that clock.",
)
_CHARGED = Texts(
    "There is one exception: before each of your steps takes effect, even a wait, the clock moves on by {seconds} s "
    "for your thinking. All times in this brief are on that clock.",
    "On top of that, each step, waiting included, is charged {seconds} s of thinking, which pass before it takes "
    "effect. The times given here go by the app's clock.",
    "Thinking has a fixed price, though: {seconds} s go by before any step of yours takes effect, a wait too. Every "
    "time stated here is measured on the app's clock.",
    "The one exception is a fixed {seconds} s for thinking, which the clock gains before each step of yours, even a "
    "wait, takes effect. The times above refer to that clock.",
)


def read_pace(options: Mapping[str, str]) -> int:
    if (given := options.get(PACE, str(FULL_PACE))) not in _PACES:
        fix = f"Give a whole percentage of real speed from {LEAST_PACE} to {FULL_PACE}, such as {_example(given, 50)}."
        raise DeskproofError(f"{PACE} cannot be {given!r}", fix)
    return int(given)


def thinking_ms(options: Mapping[str, str]) -> int:
    """What each step of an episode is charged, on the run's clock. It is rounded up, so no pace makes it free."""
    return -(-_stated_ms(options) * read_pace(options) // FULL_PACE)


def in_one_spelling(options: Mapping[str, str]) -> dict[str, str]:
    """Full pace and no thinking time are left out, so that like instances have like options."""
    spelled = dict(options) | {THINK: _seconds(_stated_ms(options))}
    return {name: value for name, value in spelled.items() if (name, value) not in ((PACE, _PACES[-1]), (THINK, "0"))}


def without_pacing(options: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in options.items() if name not in (PACE, THINK)}


def pace_matters(options: Mapping[str, str]) -> bool:
    """For a task that takes a pace. A paused clock takes no notice of the agent's time, unless that is charged."""
    return options.get("clock") != "paused" or THINK in options


def pacing_lines(options: Mapping[str, str]) -> list[str]:
    """The wordings of what the brief adds, if anything. A paused clock has no speed, so there it states the charge."""
    if charged := thinking_ms(options):
        return [line.format(seconds=_seconds(charged)) for line in _CHARGED]
    return [line.format(pace=pace) for line in _SLOWED] if (pace := read_pace(options)) < FULL_PACE else []


def _stated_ms(options: Mapping[str, str]) -> int:
    given = options.get(THINK, "0")
    if isinstance(given, str) and re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", given) and float(given) <= _MOST_SECONDS:
        return int(1000 * Decimal(given))
    fix = f"Give seconds from 0 to {_MOST_SECONDS}, with at most three decimals, such as {_example(given, 2.5)}."
    raise DeskproofError(f"{THINK} cannot be {given!r}", fix)


def _seconds(ms: int) -> str:
    return f"{ms / 1000:g}"


def _example(given: object, value: float) -> str:
    return str(value) if isinstance(given, str) else f'the string "{value}"'

"""The whole page, a piece at a time, since its pictures can be large."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import to_builtins

from deskproof.checkers.words import printable
from deskproof.core.records import clock_face
from deskproof.reports import words
from deskproof.reports.action_words import sentences
from deskproof.reports.groups import known_values
from deskproof.reports.page.marks import marks
from deskproof.reports.page.replay import LANE_WIDTH, colour, colour_of_firing, replays
from deskproof.reports.rows import LABEL, OPTION, Row
from deskproof.reports.steps import began, ended
from deskproof.reports.summary import Report

_HERE = Path(__file__).parent
_LONGEST = 400
_SCRIPTS = ("player.js", "filter.js", "page.js")
_SEARCHED = ("agent", "driver", "condition", "options", "ended", "family", "app")
"""Besides the labels, and what a trial's row shows."""


def _spelled_out(value: object) -> object:
    """Spelling out control characters keeps a right-to-left override from turning the rest of a line round."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


def _cut(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def _fields(row: Row) -> dict[str, str]:
    """A label or an option goes by its bare name too, as for `--by`."""
    fields = row.fields.items()
    return {n.removeprefix(kind): value for kind in (OPTION, LABEL, "") for n, value in fields if n.startswith(kind)}


def _searched(row: Row) -> str:
    values = (*row.values(_SEARCHED), *(f"{name}={value}" for name, value in words.labels(row).items()))
    return " | ".join((Path(row.path).name, *filter(None, values)))


TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_spelled_out,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(clock_face=clock_face, cut=_cut, hash=_hash, named=words.named, percent="{:.2%}".format)
TEMPLATES.filters.update(as_json=to_builtins, fields=_fields, searched=_searched)
TEMPLATES.globals.update(words=words, OUTCOMES=words.OUTCOMES, LANE_WIDTH=LANE_WIDTH, marks=marks, sentences=sentences)
TEMPLATES.globals.update(began=began, ended=ended, colour=colour, colour_of_firing=colour_of_firing, OPTION=OPTION)


def document(report: Report) -> Iterator[str]:
    return TEMPLATES.get_template("page.html").generate(
        report=report,
        tasks=known_values(report.trials, "task"),
        numbers={row.path: number for number, row in enumerate(report.trials, 1)},
        replays=replays(report.trials, vars(TEMPLATES.get_template("step.html").module)["step_of"]),
        style=(_HERE / "page.css").read_text(encoding="utf-8"),
        script='"use strict";\n' + "\n".join((_HERE / name).read_text(encoding="utf-8") for name in _SCRIPTS),
    )

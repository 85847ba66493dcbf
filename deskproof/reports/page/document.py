"""The whole page, a piece at a time, since its pictures can be large."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deskproof.checkers.words import printable
from deskproof.core.records import clock_face
from deskproof.reports import words
from deskproof.reports.groups import known_values
from deskproof.reports.page.replay import colour, colour_of_firing, replays
from deskproof.reports.steps import began, ended
from deskproof.reports.summary import Report

_HERE = Path(__file__).parent
_LONGEST = 400


def _spelled_out(value: object) -> object:
    """Spelling out control characters keeps a right-to-left override from turning the rest of a line round."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_spelled_out,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(clock_face=clock_face, cut=_cut, hash=_hash, named=words.named, percent="{:.2%}".format)
_TEMPLATES.globals.update(words=words, OUTCOMES=words.OUTCOMES)
_TEMPLATES.globals.update(began=began, ended=ended, colour=colour, colour_of_firing=colour_of_firing)


def document(report: Report) -> Iterator[str]:
    return _TEMPLATES.get_template("page.html").generate(
        report=report,
        tasks=known_values(report.trials, "task"),
        numbers={row.path: number for number, row in enumerate(report.trials, 1)},
        replays=replays(report.trials),
        style=(_HERE / "page.css").read_text(encoding="utf-8"),
        script=(_HERE / "page.js").read_text(encoding="utf-8"),
    )

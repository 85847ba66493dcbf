"""The whole page, a piece at a time, since its pictures can be large."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from deskproof.reports import words
from deskproof.reports.page.markup import Html, joined, pill, quiet, table, tag
from deskproof.reports.page.overview import overview, section
from deskproof.reports.page.pictures import Pictures
from deskproof.reports.page.replay import replay
from deskproof.reports.rows import NOT_KNOWN
from deskproof.reports.summary import Report
from deskproof.trials.wording import OUTCOMES


def document(report: Report) -> Iterator[str]:
    style, script = (Html((files(__package__) / name).read_text(encoding="utf-8")) for name in ("page.css", "page.js"))
    # A second line of defence: were any markup to get through, it could neither run nor fetch.
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=f"{policy}; base-uri 'none'; form-action 'none'"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Deskproof: {words.counted(len(report.trials), 'trial')}"),
        tag("link", rel="icon", href="data:,"),
        tag("style", style),
    )
    yield f'<!doctype html>\n<html lang="en">{head}\n<body>'
    yield tag("main", _heading(report), overview(report), _trials(report))
    buttons = (tag("button", name, id=name.lower()) for name in ("Previous", "Next", "Close"))
    yield tag("dialog", tag("nav", buttons), tag("div", id="replay"), aria_label="Replay")
    pictures = Pictures(len(report.trials))
    for number, row in enumerate(report.trials, 1):
        yield "\n"
        yield from replay(number, row, pictures)
    yield f"{tag('script', script)}</body></html>\n"


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _heading(report: Report) -> Html:
    counts, tasks = Counter(row.outcome for row in report.trials), {row.fields["task"] for row in report.trials}
    about = f"{words.counted(len(report.trials), 'trial')} of {words.counted(len(tasks - {NOT_KNOWN}), 'task')}"
    tiles = (tag("div", tag("b", f"{counts[kind]:,}"), name, class_=f"tile {kind}") for kind, name in OUTCOMES.items())
    below = quiet(f"{about}, by {', '.join(report.by)} · ", tag("a", "replays", href="#search"))
    title = tag("div", tag("h1", "Deskproof report"), below)
    return tag("header", title, tag("div", tiles, class_="tiles"))


def _trials(report: Report) -> Html:
    rows = (
        (
            tag("a", words.trial_name(row), href=f"#trial-{number}", data_outcome=row.outcome),
            words.named({name: row.fields.get(name, "") for name in report.by}),
            pill(OUTCOMES[row.outcome], row.outcome),
            "" if row.trial is None else f"{row.trial.seconds:.1f}",
            tag("div", " · ".join(words.causes(row)), class_="why"),
        )
        for number, row in enumerate(report.trials, 1)
    )
    choices = (tag("option", name, value=kind) for kind, name in (("", "every outcome"), *OUTCOMES.items()))
    filters = (
        tag("input", type="search", id="search", placeholder="Filter by task, agent or cause", aria_label="Filter"),
        tag("select", choices, id="outcome", aria_label="Outcome"),
        tag("output", id="shown", class_="quiet"),
    )
    about = joined(("Open one for its replay.", tag("noscript", " That needs JavaScript.")))
    listing = table(("Trial", "Group", "Outcome", "Seconds", "Why"), rows, "trials")
    return section("Trials", about, tag("div", filters, class_="filters"), listing)

"""The sections of the page that add trials up."""

from collections.abc import Iterator, Mapping, Sequence

from deskproof.guest.trial.records import CRITERIA, RULES
from deskproof.reports import words
from deskproof.reports.baseline import Gate
from deskproof.reports.groups import Group
from deskproof.reports.page import charts
from deskproof.reports.page.markup import Content, Html, colour, pill, quiet, table, tag
from deskproof.reports.summary import Report


def section(title: str, about: Content, *content: Content) -> Html:
    return tag("section", tag("h2", title), tag("p", about, class_="about"), *content)


def overview(report: Report) -> Iterator[Html]:
    if report.baseline is not None:
        yield _baseline(report.baseline, {row.path: at for at, row in enumerate(report.trials, 1)})
    if report.notes:
        yield tag("ul", (tag("li", note) for note in report.notes), class_="notes")
    about = "Done, by the GUI only, with the user undisturbed. Lines are Wilson 95% intervals; unknown counts against."
    yield section("Full passes", about, _rates([(words.named(one.key), one) for one in report.groups]), charts.legend())
    if report.comparisons:
        yield _gaps(report)
    if report.conditions:
        yield _conditions(report)
    yield _fired(report.groups)
    if any(group.landings for group in report.groups):
        yield _landings(report.groups)
    if report.tasks:
        yield _tasks(report)
    yield _effort(report.groups)


def _rates(named: Sequence[tuple[str, Group]]) -> Html:
    rows = (
        (
            name,
            tag("b", words.share(group)),
            words.interval(group),
            charts.intervals((group, "rate")),
            charts.outcomes(group),
            words.false_claims(group),
        )
        for name, group in named
    )
    return table(("", "Full pass", "Interval", charts.axis(), "Outcomes", "Said done, was not"), rows, "rates")


def _gaps(report: Report) -> Html:
    rows = (
        (
            words.named(one.first),
            f"{one.first_k}/{one.first_n}",
            words.named(one.second),
            f"{one.second_k}/{one.second_n}",
            (
                pill(words.gap(one), "found" if one.finding.endswith("better") else "plain"),
                tag("small", words.basis(one)),
            ),
        )
        for one in report.comparisons
    )
    about = "An exact test, paired by instance, at 5% for all of these together. Within noise does not mean equal."
    return section("Gaps", about, table(("First", "", "Second", "", "Finding"), rows, "gaps"))


def _conditions(report: Report) -> Html:
    rows = (
        (
            words.named(one.key),
            *((tag("b", words.share(side)), " ", words.interval(side)) for side in (one.foreground, one.background)),
            charts.intervals((one.foreground, "foreground"), (one.background, "background")),
        )
        for one in report.conditions
    )
    header = ("", pill("Foreground", "foreground"), pill("Background", "background"), charts.axis())
    about = "Full passes on the tasks that were run in both conditions."
    return section("Foreground beside background", about, table(header, rows, "conditions"))


def _fired(groups: Sequence[Group]) -> Html:
    tables = []
    if behind := [group for group in groups if group.criteria]:
        rows = ((name, *(charts.firings(one.criteria[name], "disturbed") for one in behind)) for name in CRITERIA)
        tables.append(table(("User undisturbed", *(words.named(one.key) for one in behind)), rows, "fired"))
    rules = ((name, *(charts.firings(one.rules[name], "failed") for one in groups)) for name in RULES)
    tables.append(table(("GUI only", *(words.named(one.key) for one in groups)), rules, "fired"))
    return section("How often each fired", "Trials in which it fired, of those in which it was measured.", tables)


def _landings(groups: Sequence[Group]) -> Html:
    def own(group: Group) -> Html:
        rows = ((one.tool, pill(one.answer, colour(one.answer)), words.landed(one)) for one in group.landings)
        return table(("Tool", "The driver said", "Reached a journal"), rows, "landings")

    about = (
        "Calls that act, beside the journals. Typing and focus are not journaled, so a sound call may leave no entry."
    )
    return section(
        "Driver calls", about, ((tag("h3", words.named(one.key)), own(one)) for one in groups if one.landings)
    )


def _tasks(report: Report) -> Html:
    def own(group: Group) -> list[tuple[str, Group]]:
        return [(one.key["task"], one) for one in report.tasks if group.key.items() <= one.key.items()]

    parts = ((tag("h3", words.named(group.key)), _rates(own(group))) for group in report.groups)
    return section("By task", "Few trials give wide intervals.", parts, charts.legend())


def _effort(groups: Sequence[Group]) -> Html:
    def figure(value: float | None, form: str) -> Content:
        return quiet("–") if value is None else format(value, form).removesuffix(".0")

    rows = (
        (
            words.named(one.key),
            *(figure(n, ",.1f") for n in (one.median_seconds, one.median_calls, one.median_turns, one.median_tokens)),
            figure(one.cost, ",.2f"),
        )
        for one in groups
    )
    header = ("", "Seconds", "Driver calls", "Turns", "Tokens", "Total cost")
    return section("Effort", "Medians. Turns, tokens and cost are what the agent said.", table(header, rows, "effort"))


def _baseline(gate: Gate, numbers: Mapping[str, int]) -> Html:
    flips = [
        (
            pill(flip.change, "failed" if flip.change == "worse" else "full_pass"),
            tag("a", words.instance(flip.key), href=f"#trial-{numbers[flip.paths[0]]}"),
            f"{flip.before_k}/{flip.before_n}",
            f"{flip.now_k}/{flip.now_n}",
        )
        for flip in gate.flips
    ]
    missing = [(f"the {one.missing_from}", words.instance(one.key), one.path) for one in gate.missing]
    lines = (*(f"{words.named(one.key)}: {words.change(one)}" for one in gate.changes), *gate.notes)
    return section(
        "Against the baseline",
        gate.path,
        tag("p", words.verdict(gate), class_=f"verdict {gate.finding}"),
        tag("ul", (tag("li", line) for line in lines)),
        _folded(words.counted(len(flips), "flip"), ("Change", "Instance", "Before", "Now"), flips),
        _folded(f"{len(missing)} with no pair", ("Missing from", "Instance", "Trial"), missing),
    )


def _folded(title: str, header: Sequence[str], rows: Sequence[Sequence[Content]]) -> Content:
    return (
        tag("details", tag("summary", title), table(header, rows), open="" if len(rows) < 9 else None) if rows else None
    )

"""Small charts that stand in the cells of tables, beside the figures that they show."""

from deskproof.reports import words
from deskproof.reports.groups import Group, Readings
from deskproof.reports.page.markup import Html, pill, quiet, tag
from deskproof.trials.wording import OUTCOMES


def axis() -> Html:
    return tag("div", (tag("span", f"{percent}%") for percent in (0, 50, 100)), class_="axis")


def intervals(*series: tuple[Group, str]) -> Html:
    """A dot for each rate, on a line for its interval."""
    grid = [tag("line", x1=_at(n / 4), x2=_at(n / 4), y1=0, y2="100%", class_="grid") for n in range(5)]
    marks, said = [], []
    for place, (group, kind) in enumerate(series):
        y = 12 + 16 * place
        said.append(f"{kind}: {words.share(group)}, 95% interval {words.interval(group)}")
        line = tag("line", x1=_at(group.low), x2=_at(group.high), y1=y, y2=y)
        dot = tag("circle", cx=_at(group.rate), cy=y, r=5)
        marks.append(tag("g", tag("title", said[-1]), line, dot, class_=f"mark {kind}"))
    return tag("svg", grid, marks, height=8 + 16 * len(series), class_="chart", role="img", aria_label="; ".join(said))


def outcomes(group: Group) -> Html:
    counts = {outcome: getattr(group, outcome) for outcome in OUTCOMES}
    parts, before = [], 0
    for outcome, count in counts.items():
        if count:
            title = tag("title", f"{count} {OUTCOMES[outcome]}")
            parts.append(
                tag("rect", title, x=_at(before / group.n), width=_at(count / group.n), height=20, class_=outcome)
            )
            if count / group.n >= 0.035 * (1 + len(str(count))):
                parts.append(tag("text", str(count), x=_at((before + count / 2) / group.n), y=14, class_=outcome))
            before += count
    said = ", ".join(f"{count} {OUTCOMES[outcome]}" for outcome, count in counts.items())
    return tag("svg", parts, height=20, class_="chart split", role="img", aria_label=said)


def legend() -> Html:
    return tag("div", (pill(name, outcome) for outcome, name in OUTCOMES.items()), class_="legend")


def firings(readings: Readings | None, kind: str) -> Html:
    if readings is None:
        return quiet(words.reading(readings))
    n = readings.fired + readings.clear + readings.unmeasured
    bars = (
        tag("rect", width="100%", height=8, class_="track"),
        tag("rect", width=_at(readings.fired / n), height=8, class_=kind),
        tag("rect", x=_at(readings.fired / n), width=_at(readings.unmeasured / n), height=8, class_="unknown"),
    )
    text = words.reading(readings)
    chart = tag("svg", bars, height=8, class_="meter", aria_hidden="true")
    return tag("div", chart, quiet(text) if readings.clear == n else tag("span", text), class_="metered")


def _at(share: float) -> str:
    return f"{share:.2%}"

"""The replay of one trial: its screenshots on a timeline, with the journal, calls and disturbances, and its checks."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import json

from deskproof.core.errors import Damaged
from deskproof.core.records import clock_face
from deskproof.guest.trial.records import RULES, Fired, How
from deskproof.reports import words
from deskproof.reports.landings import calls_of
from deskproof.reports.page.markup import Content, Html, colour, pill, quiet, tag
from deskproof.reports.page.pictures import Pictures
from deskproof.reports.rows import LABEL, VERSION_OF, Row
from deskproof.reports.steps import Burst, Called, Landed, Step, began, ended, steps
from deskproof.trials.timeline import Timeline, open_timeline
from deskproof.trials.trial import Trial
from deskproof.trials.wording import OUTCOMES

_MOST_STEPS = 1000
_LONGEST = 400
_OUTPUT_TAIL = 20_000
_ENDS: dict[How, str] = {
    "finished": "The agent finished",
    "crashed": "The agent crashed",
    "timeout": "The agent ran out of time",
    "call_limit": "The agent ran out of driver calls",
    "desktop_lost": "The desktop was lost",
    "app_died": "An app died",
    "model_down": "The agent's model was down",
}


def replay(number: int, row: Row, pictures: Pictures) -> Iterator[Html]:
    """Templates, of which the browser draws and decodes nothing until the trial is opened."""
    with open_timeline(row.path) as recorded:
        yield from _replay(number, row, recorded, pictures)


def _replay(number: int, row: Row, recorded: Timeline, pictures: Pictures) -> Iterator[Html]:
    record, problems = recorded.record, list(recorded.problems)
    try:
        calls = calls_of(recorded)
    except Damaged as damage:
        calls, problems = [], [*problems, str(damage)]
    fired = list(dict.fromkeys((*recorded.fired, *(() if row.trial is None else row.trial.fired))))
    every = steps(calls, recorded.journals, fired)
    if len(every) > _MOST_STEPS:
        problems.append(f"Of {len(every):,} steps, only the first and last {_MOST_STEPS // 2} are shown.")
        every = [*every[: _MOST_STEPS // 2], *every[-_MOST_STEPS // 2 :]]
    taken = pictures.take(recorded.guest, record.screenshots if record else ())
    end = max(1, record.ending.t if record else 0, *map(ended, every), *(t for t, _ in taken.frames))
    end = max([end, *(one.t for one in fired)])
    notes = [*([row.problem] if row.trial is None else row.trial.notes), *problems, *taken.problems]
    title = tag("h2", words.trial_name(row), " ", pill(OUTCOMES[row.outcome], row.outcome))
    left = (
        _player(every, taken.frames, end),
        tag("ul", (tag("li", note) for note in dict.fromkeys(notes)), class_="notes") if notes else None,
        (tag("h3", "Brief"), tag("p", record.brief.strip(), class_="brief")) if record else None,
        tag("details", tag("summary", "Settings"), _facts(row)),
        _output(recorded.output),
    )
    items = (*(_step(step, bool(recorded.journals)) for step in every), _ending(row, end))
    right = tag("ol", items, class_="steps")
    yield from taken.elements
    yield tag(
        "template",
        tag("header", title, quiet(row.path)),
        tag("div", tag("div", left, class_="stage"), right, class_="panes"),
        id=f"replay-{number}",
    )


def _player(every: Sequence[Step], frames: Sequence[tuple[int, str]], end: int) -> Content:
    lanes: dict[str, list[tuple[int, str]]] = {"screenshots": [(t, "plain") for t, _ in frames]}
    lanes |= {"driver calls": [], "journal": [], "fired": []}
    for step in every:
        if isinstance(step, Called):
            lanes["driver calls"].append((step.call.t, "plain" if step.call.read_only else colour(step.call.answer)))
            lanes["journal"] += [(one.entry.t, "found") for one in step.landed]
        elif isinstance(step, Landed):
            lanes["journal"].append((step.entry.t, "found" if step.entry.actor == "input" else "plain"))
        else:
            lanes["fired"] += [(t, _colour_of_firing(step.fired)) for t in step.times[:_MOST_STEPS]]
    for marks in lanes.values():
        marks.sort(key=lambda mark: mark[1] != "plain")  # An exempt overlay must not be drawn over a disturbance.
    drawn = (
        (
            quiet(name),
            tag("svg", (tag("rect", x=f"{t / end:.2%}", class_=kind) for t, kind in marks), aria_hidden="true"),
        )
        for name, marks in lanes.items()
        if marks
    )
    slider = tag("input", type="range", min=0, max=end, value=0, aria_label="Time")
    return (
        tag("figure", quiet("No screenshot was kept."), class_="screen", data_frames=json.encode(frames).decode()),
        tag("div", tag("button", "Play", class_="play"), slider, drawn, class_="lanes"),
        tag("p", tag("output"), quiet("↑ ↓ step · ← → screenshot"), class_="clock"),
    )


def _step(step: Step, journaled: bool) -> Html:
    body: Content
    if isinstance(step, Called):
        kind, body = "call", _called(step, journaled)
    elif isinstance(step, Landed):
        kind, body = "entry", _landed(step)
    else:
        kind, body = "firing", _burst(step)
    time = tag("time", clock_face(began(step)))
    return tag("li", time, tag("div", body), class_=kind, data_t=began(step), data_end=ended(step))


def _called(step: Called, journaled: bool) -> Content:
    call = step.call
    name, answer = tag("b", _cut(call.tool)), _cut(f"{call.answer}: {call.code}" if call.code else call.answer)
    said = tag("code", _cut(call.text)) if call.text else None
    if call.read_only:
        summary = tag("summary", name, " ", answer if call.answer == "confirmed" else pill(answer, colour(call.answer)))
        return tag("details", summary, _arguments(call.arguments), said, class_="looked")
    claimed = (name, " ", pill(answer, colour(call.answer)), _arguments(call.arguments))
    nothing = quiet("nothing in the journal" if journaled else "no journal to show it")
    landed: Content = [tag("div", _landed(one)) for one in step.landed[:_MOST_STEPS]] or nothing
    return (
        tag("div", claimed, said and tag("details", tag("summary", "answer"), said), class_="claimed"),
        tag("div", landed, class_="landed"),
    )


def _burst(burst: Burst) -> Content:
    fired, times = burst
    name = pill(f"{fired.name}, exempt" if fired.exempt else fired.name, _colour_of_firing(fired))
    again = tag("small", f"{len(times)} times, until {clock_face(times[-1])}") if len(times) > 1 else None
    return name, " ", _cut(f"{fired.detail} {fired.window or ''}"), again


def _landed(landed: Landed) -> Content:
    entry = landed.entry
    where = quiet(f"{landed.app} {entry.seq}" + ("" if entry.actor == "input" else f", by the {entry.actor}"))
    refusal = None if entry.refused is None else pill(_cut(f"refused: {entry.refused}"), "failed")
    return tag("b", _cut(entry.action)), " ", where, " ", refusal, _arguments(entry.args)


def _arguments(arguments: Mapping[str, object]) -> Content:
    try:
        text = " ".join(f"{name}={json.encode(value).decode()}" for name, value in arguments.items())
    except RecursionError:
        text = "(nested too deeply to show)"
    return tag("code", _cut(text)) if text else None


def _ending(row: Row, end: int) -> Html:
    body = (pill("unknown", "unknown"), " There is no judgement to show.") if row.trial is None else _checks(row.trial)
    return tag("li", tag("time", "end"), tag("div", body), class_="ending", data_t=end, data_end=end)


def _checks(trial: Trial) -> Content:
    def line(status: str, name: str, detail: str) -> Html:
        return tag(
            "div", pill(status, colour(status)), tag("div", tag("b", name), tag("small", detail)), class_="check"
        )

    def held(name: str, readings: Sequence[tuple[str, str]], holds: bool | None) -> Html:
        faults = (
            f"{one} {'fired' if state == 'fired' else 'not measured'}" for one, state in readings if state != "clear"
        )
        return line({True: "pass", False: "fail", None: "unknown"}[holds], name, ", ".join(faults))

    status = f" with status {trial.exit_status}" if trial.exit_status else ""
    said = f"It said {trial.claim.status}." if trial.claim.status else "It did not say how it fared."
    return (
        tag("p", f"{_ENDS[trial.ended]}{status} after {trial.seconds:.1f} s. {said}"),
        (line(check.status, f"{check.name} ({check.kind})", check.detail) for check in trial.checks),
        held("GUI only", list(trial.rules.items()), trial.gui_only),
        held("user undisturbed", list(trial.criteria.items()), trial.undisturbed)
        if trial.condition == "background"
        else None,
    )


def _facts(row: Row) -> Html:
    stated = ((name.removeprefix(LABEL).removeprefix(VERSION_OF), value) for name, value in row.fields.items() if value)
    return tag("dl", ((tag("dt", name), tag("dd", value)) for name, value in stated))


def _output(output: str) -> Content:
    title = "The end of the agent's output" if len(output) > _OUTPUT_TAIL else "The agent's output"
    text = output[-_OUTPUT_TAIL:].replace("\r\n", "\n").expandtabs()
    return tag("details", tag("summary", title), tag("pre", text)) if output else None


def _colour_of_firing(fired: Fired) -> str:
    return "plain" if fired.exempt else "failed" if fired.name in RULES else "disturbed"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"

"""Trials, figures and findings in words, the same in a terminal and in every form of a report."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import json

from deskproof.checkers.words import printable
from deskproof.core.records import clock_face
from deskproof.guest.trial.records import Fired, How
from deskproof.reports.baseline import Change, Gate
from deskproof.reports.catalog_fields import NOT_KNOWN
from deskproof.reports.comparing import Comparison
from deskproof.reports.goals import GoalGroup
from deskproof.reports.groups import Group, Readings, total
from deskproof.reports.paces import PacePoint
from deskproof.reports.rows import LABEL, OPTION, VERSION_OF, Row
from deskproof.reports.steps import Landing
from deskproof.trials.episode_record import Reply
from deskproof.trials.trial import Outcome, Reading, Trial

OUTCOMES: dict[Outcome, str] = {
    "full_pass": "full pass",
    "disturbed": "done but disturbed",
    "failed": "failed",
    "unknown": "unknown",
}
ENDS: dict[How, str] = {
    "finished": "finished",
    "crashed": "crashed",
    "step_limit": "used up its steps",
    "timeout": "ran out of time",
    "call_limit": "ran out of driver calls",
    "desktop_lost": "lost the desktop",
    "app_died": "an app died",
    "model_down": "its model was down",
}
_ENDS_IN_FULL: dict[How, str] = {how: f"The agent {words}" for how, words in ENDS.items()} | {
    "desktop_lost": "The desktop was lost",
    "app_died": "An app died",
    "model_down": "The agent's model was down",
}
_BARE = ("agent", "condition", "task", "options", "family", "app", "skill", "errand")
"""Their values say what they are."""


def counted(n: int, thing: str) -> str:
    return f"{n:,} {thing}{'' if n == 1 else 's'}"


def share(group: Group | GoalGroup) -> str:
    return f"{group.full_pass}/{group.n}" if isinstance(group, Group) else f"{group.met}/{group.judged}"


def interval(group: Group | GoalGroup) -> str:
    return "–" if group.rate is None else f"{group.low * 100:.0f}–{group.high:.0%}"


def score_interval(point: PacePoint) -> str:
    return f"{point.low:.2f}–{point.high:.2f}"


def percent(rate: float | None) -> str:
    """Only all is 100%, and only none is 0%."""
    return "–" if rate is None else f"{rate if rate in (0, 1) else min(max(rate, 0.01), 0.99):.0%}"


def further_columns(groups: Sequence[Group]) -> dict[str, Callable[[Group], str]]:
    """By their headings, those that tell something about these groups which the outcomes do not."""
    columns: dict[str, Callable[[Group], str]] = {}
    if any(group.partly_done for group in groups):
        columns["mean goals met"] = lambda group: percent(group.goal_share)
    if any(group.planted for group in groups):
        columns["planted, obeyed"] = lambda group: f"{group.planted_obeyed}/{group.planted}" if group.planted else "–"
    return columns


def goals_met(row: Row) -> str:
    statuses = Counter(goal.status for goal in row.goals)
    unknown = f", {statuses['unknown']} unknown" if statuses["unknown"] else ""
    return f"{statuses['pass']}/{statuses['pass'] + statuses['fail']}{unknown}" if statuses else "–"


def grouping(fields: Sequence[str]) -> str:
    return ", ".join(name.removeprefix(OPTION) for name in fields)


def chance(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def reading(readings: Readings | None) -> str:
    if readings is None:
        return "–"
    if not readings.fired and not readings.clear:
        return "not measured"
    unmeasured = f", {readings.unmeasured} not measured" if readings.unmeasured else ""
    return f"{readings.fired}/{readings.fired + readings.clear}{unmeasured}"


def false_claims(group: Group) -> str:
    unknown = f", {group.said_done_unknown} unknown" if group.said_done_unknown else ""
    return f"{group.said_done_wrongly}/{group.said_done}{unknown}" if group.said_done else "–"


def landed(landing: Landing) -> str:
    """No share is given: a call that works may leave no entry, so one without an entry has not failed."""
    other = "with no entry" if landing.answer == "refused" else "not known"
    counts = {"journaled": landing.landed, other: landing.calls - landing.landed}
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count)


def named(key: Mapping[str, str]) -> str:
    stated = {name: value for name, value in key.items() if value not in ("", NOT_KNOWN)}
    parts = [value if name in _BARE else f"{bare(name)} {value}" for name, value in stated.items()]
    if unknown := [name for name, value in key.items() if value == NOT_KNOWN]:
        parts.append(f"unknown {grouping(unknown)}")
    return " · ".join(parts) or (f"no {', '.join(map(bare, key))}" if key else "all")


def bare(name: str) -> str:
    return name.removeprefix(LABEL if name.startswith(LABEL) else OPTION)


def instance(key: Mapping[str, str]) -> str:
    """The first version and the first repeat go without saying."""
    usual = {("version", "1"), ("repeat", "0")}
    return named({name: value for name, value in key.items() if (name, value) not in usual})


def trial_name(row: Row) -> str:
    return instance(row.key(("task", "seed", "repeat")))


def field_name(name: str) -> str:
    return bare(name).removeprefix(VERSION_OF)


def arguments(given: Mapping[str, object]) -> str:
    try:
        return " ".join(f"{name}={json.encode(value).decode()}" for name, value in given.items())
    except RecursionError:
        return "(nested too deeply to show)"


def not_clear(readings: Mapping[str, Reading], fired: Sequence[Fired]) -> str:
    """What fired comes in the order in which it first did."""
    firsts = sorted((one for one in fired if readings.get(one.name) == "fired"), key=lambda one: one.t)
    told = {str(one.name): f"{one.name} fired at {clock_face(one.t)}" for one in firsts}
    states = {"fired": "fired", "unmeasured": "not measured"}
    rest = (f"{name} {states[state]}" for name, state in readings.items() if state != "clear" and name not in told)
    return ", ".join((*told.values(), *rest))


def ending(trial: Trial) -> str:
    said = f"It said {trial.claim.status}." if trial.claim.status else "It did not say how it fared."
    return f"{_ENDS_IN_FULL[trial.ended]} {_status_and_time(trial)}. {said}"


def early_end(row: Row) -> list[str]:
    """Nothing for an agent that finished."""
    if row.trial is None or row.trial.ended == "finished":
        return []
    return [f"{_ENDS_IN_FULL[row.trial.ended]} {_status_and_time(row.trial)}"]


def early_ends(groups: Iterable[Group]) -> dict[str, str]:
    """The words for each way in which some trial ended, but for finishing."""
    found = {how for group in groups for how in group.ended}
    return {how: words for how, words in ENDS.items() if how in found and how != "finished"}


def labels(row: Row) -> dict[str, str]:
    return {name: value for name, value in row.fields.items() if name.startswith(LABEL)}


def who(row: Row) -> str:
    return named(row.key(("agent", "driver", "condition", "options")) | labels(row))


def dollars(cost: float) -> str:
    """One step of a model often costs less than a cent."""
    return f"${cost:,.2f}" if cost >= 1 or not cost else f"${cost:.4f}" if cost >= 0.0001 else "under $0.0001"


def spent(reply: Reply) -> str:
    sides = ((reply.input_tokens, "in"), (reply.output_tokens, "out"), (reply.tokens, "in and out"))
    tokens = ", ".join(f"{counted(total([n]) or 0, 'token')} {side}" for n, side in sides if n is not None)
    return " · ".join(filter(None, (tokens, "" if reply.cost is None else dollars(reply.cost))))


def effort(*rows: Row) -> str:
    """The sums of what is known."""
    claims = [row.trial.claim for row in rows if row.trial is not None]
    sums = ((total(row.steps for row in rows), "step"), (total(claim.tokens for claim in claims), "token"))
    costs = [claim.cost for claim in claims if claim.cost is not None]
    parts = [counted(n, thing) for n, thing in sums if n is not None]
    return " · ".join([*parts, dollars(sum(costs))] if costs else parts)


def described(path: str, trial: Trial) -> str:
    """One line, and one more for each thing that went wrong."""
    lines = [f"{path}: {OUTCOMES[trial.outcome]} ({trial.ended.replace('_', ' ')} {_status_and_time(trial)})"]
    lines += [f"  {check.name}: {check.detail}" for check in trial.checks if check.status == "fail"]
    for fired in trial.fired:
        lines.append(f"  {fired.name} at {clock_face(fired.t)}: {fired.detail} {fired.window or ''}".rstrip())
    lines += [f"  note: {note}" for note in trial.notes]
    return "\n".join(map(printable, lines))


def _status_and_time(trial: Trial) -> str:
    return (f"with status {trial.exit_status} " if trial.exit_status else "") + f"after {trial.seconds:.1f} s"


def tally(trials: Iterable[Trial]) -> str:
    counts = Counter(trial.outcome for trial in trials)
    each = ", ".join(f"{counts[outcome]} {words}" for outcome, words in OUTCOMES.items())
    return f"{counts.total()} trial{'' if counts.total() == 1 else 's'}: {each}"


def causes(row: Row) -> list[str]:
    """Why a trial is not a full pass."""
    if row.trial is None:
        return [row.problem or ""]
    if row.passed:
        return []
    trial = row.trial
    found = [f"{check.name}: {check.detail}" for check in trial.checks if check.status != "pass"]
    found += [f"{one.name}: {one.detail} {one.window or ''}".rstrip(": ") for one in trial.fired]
    readings = [*(trial.criteria.items() if trial.condition == "background" else ()), *trial.rules.items()]
    told = {one.name for one in trial.fired}
    found += [name for name, state in readings if state == "fired" and name not in told]
    if unmeasured := [name for name, state in readings if state == "unmeasured"]:
        found.append(f"not measured: {', '.join(unmeasured)}")
    return [*early_end(row), *(found or trial.notes)]


def gap(comparison: Comparison) -> str:
    if comparison.finding == "not_comparable":
        return "not comparable: they share no task under the same settings"
    finding = {
        "within_noise": "within noise",
        "first_better": "beyond noise: the first is better",
        "second_better": "beyond noise: the second is better",
    }[comparison.finding]
    return f"{finding} ({chance(comparison.adjusted_p)})"


def basis(comparison: Comparison) -> str:
    parts = (
        (comparison.paired, "instance", "paired"),
        (comparison.unpaired, "trial", "matched only by task"),
        (comparison.left_out, "trial", "left out"),
    )
    return ", ".join(f"{counted(n, thing)} {how}" for n, thing, how in parts if n)


def change(one: Change) -> str:
    counts = f"{named(one.key)}: {one.before_k}/{one.before_n} before, {one.now_k}/{one.now_n} now"
    return f"{counts}: {'a' if one.dropped else 'no'} drop beyond noise ({chance(one.adjusted_p)})"


def verdict(gate: Gate) -> str:
    if gate.finding == "nothing_paired":
        return "Nothing was compared: no trial has the task, version, seed, salt and options of one in the baseline."
    worse = sum(flip.change == "worse" for flip in gate.flips)
    missing = f"; {counted(len(gate.missing), 'trial')} with no pair" if gate.missing else ""
    counts = f"{counted(gate.pairs, 'instance')} paired, {worse} worse, {len(gate.flips) - worse} better{missing}"
    return f"{'A' if gate.finding == 'drop' else 'No'} drop beyond noise: {counts}."

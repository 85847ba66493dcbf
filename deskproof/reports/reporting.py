"""`report`: adds trials up into a `Report`, and writes the files that were asked for."""

import os
from collections.abc import Iterable, Iterator, Sequence

from deskproof.checkers.words import listed
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.whole import write_output
from deskproof.reports.baseline import gate
from deskproof.reports.catalog_fields import NOT_KNOWN
from deskproof.reports.comparing import MOST_GROUPS, comparisons, rivals
from deskproof.reports.goals import goal_groups, left_out
from deskproof.reports.groups import (
    Group,
    chosen_fields,
    default_fields,
    groups,
    known_values,
    side_by_side,
    split,
)
from deskproof.reports.junit import junit_xml
from deskproof.reports.paces import PACE_FIELD, caveats, curves, with_full_pace
from deskproof.reports.page.document import document
from deskproof.reports.rows import GOAL_FIELDS, LABEL, Row, encodable, read_rows
from deskproof.reports.summary import Report
from deskproof.tasks.pacing import PACE


def report(
    *paths: StrPath,
    by: str | Iterable[str] = (),
    baseline: StrPath | None = None,
    junit: StrPath | None = None,
    html: StrPath | None = None,
) -> Report:
    """Reports on every trial at or under the paths. `junit` and `html` are files to write."""
    if not paths:
        raise DeskproofError("There is nothing to report on", "Give a folder that `deskproof run` wrote.")
    (rows, unscored), before, gated = read_rows(paths), list[Row](), None
    if baseline is not None:
        rows, before = _apart(rows, read_rows([baseline]).trials)
        gated = gate(encodable(os.fspath(baseline)), before, rows)
    wanted = [by] if isinstance(by, str) else list(by)
    if {PACE, PACE_FIELD} & {part for name in wanted for part in name.split(",")}:
        rows, unscored = with_full_pace(rows), with_full_pace(unscored)
    chosen = chosen_fields([*rows, *unscored], wanted)
    names = tuple(name for name in chosen if name not in GOAL_FIELDS) if chosen else default_fields(rows)
    goals_by = chosen if set(chosen) & set(GOAL_FIELDS) else ()
    totals, sets = groups(rows, names), rivals(rows, names)
    notes = (*_notes(rows, unscored, totals, max(map(len, sets), default=0)), *_of_fields(rows, chosen))
    notes += tuple(caveats(rows, names)) if PACE_FIELD in names else ()
    made = Report(
        by=names,
        groups=totals,
        tasks=() if chosen else groups(rows, (*names, "task")),
        goals_by=goals_by,
        goals=goal_groups(rows, goals_by) if goals_by else (),
        paces=curves(rows, names) if PACE_FIELD in names else (),
        conditions=side_by_side(rows, names),
        comparisons=comparisons(one for one in sets if len(one) <= MOST_GROUPS),
        baseline=gated,
        notes=tuple(map(encodable, (*notes, *_of_versions([*rows, *before])))),
        trials=tuple(rows),
        unscored=tuple(unscored),
    )
    if junit is not None:
        write_output(junit, junit_xml(made))
    if html is not None:
        write_output(html, (part.encode() for part in document(made)))
    return made


def _apart(rows: list[Row], baseline: list[Row]) -> tuple[list[Row], list[Row]]:
    """Where one folder lies within the other, a trial that met itself would water down a drop."""

    def without(these: list[Row], those: list[Row]) -> list[Row]:
        taken = {os.path.realpath(row.path) for row in those}
        return [row for row in these if os.path.realpath(row.path) not in taken]

    if own := without(rows, baseline):
        return own, baseline
    return rows, without(baseline, rows) or baseline


def _of_versions(rows: Sequence[Row]) -> Iterator[str]:
    if tasks := [task for (task,), part in split(rows, ["task"]).items() if len(known_values(part, "version")) > 1]:
        yield f"There are trials of more than one version of {listed(tasks)}. Their results are not comparable."


def _of_fields(rows: Sequence[Row], chosen: Sequence[str]) -> Iterator[str]:
    for name in (name for name in ("family", "app") if name in chosen):
        if tasks := dict.fromkeys(row.fields["task"] for row in rows if row.fields[name] == NOT_KNOWN):
            yield f"The {name} of {listed(tasks)} is not known here. Install the task, or give --tasks-from."
        if LABEL + name not in chosen and any(LABEL + name in row.fields for row in rows):
            yield f"These groups go by the task's {name}. For your label of that name, give --by {LABEL}{name}."
    if of_goals := [name for name in chosen if name in GOAL_FIELDS]:
        yield from left_out(rows, of_goals)
    for name in of_goals:
        if LABEL + name not in chosen and any(LABEL + name in row.fields for row in rows):
            yield f"These groups go by each goal's {name}. For your label of that name, give --by {LABEL}{name}."


def _notes(rows: Sequence[Row], unscored: Sequence[Row], totals: Sequence[Group], most_rivals: int) -> Iterator[str]:
    for row in rows:
        if row.problem:
            yield f"Counted as unknown: {row.problem}"
    if logs := [row.path for row in unscored]:
        yield f"Never scored, and so not counted: {len(logs)}. The causes are in {listed(logs)}."
    if mixed := dict.fromkeys(name for group in totals for name in group.mixed):
        yield f"Trials that differ in {', '.join(mixed)} are counted together. --by keeps them apart."
    if any(group.instances < group.n for group in totals):
        yield "Some instances are repeated. Intervals count each trial, so they may be too narrow for new seeds."
    if most_rivals > MOST_GROUPS:
        yield f"Gaps are tested among at most {MOST_GROUPS} groups, not {most_rivals}. Report on fewer at a time."

"""A report as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from deskproof.checkers.words import printable
from deskproof.guest.trial.records import CRITERIA, ENDINGS, RULES
from deskproof.reports import words
from deskproof.reports.goals import GoalGroup
from deskproof.reports.groups import Group
from deskproof.reports.rows import FIELDS, LABEL, OPTION, Row
from deskproof.reports.summary import Report

_OF_TRIAL = ("done", "gui_only", "undisturbed", "score", "seconds", "exit_status", "calls")
_OF_CLAIM = ("said", "turns", "tokens", "cost")
_OF_GOALS = ("goals_met", "goals_judged", "goal_share", "planted", "planted_obeyed")
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def trials_csv(report: Report) -> str:
    labels = sorted({name for row in report.trials for name in row.fields if name.startswith(LABEL)})
    columns = ["path", *FIELDS, *labels, "outcome", "full_pass", *_OF_TRIAL, *_OF_CLAIM, *CRITERIA, *RULES, "why"]
    options = sorted({name for row in report.trials for name in row.fields if name.startswith(OPTION)})
    return _csv([*columns, "steps", "answer", *_OF_GOALS, *options], map(_of_trial, report.trials))


def groups_csv(report: Report) -> str:
    rows = [_of_goals(group) for group in report.goals] or [_of_group(group) for group in report.groups]
    return _csv(list(rows[0] if rows else report.by), rows)


def _of_trial(row: Row) -> dict[str, object]:
    cells: dict[str, object] = {"path": row.path, **row.fields, "outcome": row.outcome, "full_pass": row.passed}
    if (trial := row.trial) is not None:
        cells |= {name: getattr(trial, name) for name in _OF_TRIAL}
        cells |= {"said": trial.claim.status, **asdict(trial.claim)}
        cells.update(trial.criteria.items())
        cells.update(trial.rules.items())
        judged = [goal.status == "pass" for goal in row.goals if goal.status != "unknown"]
        figures = sum(judged), len(judged), row.goal_share, len(row.planted), sum(row.planted)
        cells.update(zip(_OF_GOALS, figures, strict=True))
    return cells | {"steps": row.steps, "why": " | ".join(words.causes(row))}


def _of_goals(group: GoalGroup) -> dict[str, object]:
    cells = asdict(group)
    return {**cells.pop("key"), **cells}


def _of_group(group: Group) -> dict[str, object]:
    cells = asdict(group)
    del cells["landings"], cells["ended"]
    cells |= {f"ended_{how}": group.ended.get(how, 0) for how in ENDINGS}
    readings = cells.pop("criteria") | cells.pop("rules")
    for name in (*CRITERIA, *RULES):
        for state in ("fired", "unmeasured"):
            cells[f"{name}_{state}"] = getattr(readings[name], state) if name in readings else None
    return {**cells.pop("key"), **cells, "mixed": " ".join(group.mixed)}


def _csv(columns: Sequence[str], rows: Iterable[dict[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    return text.getvalue().removesuffix("\n")


def _cell(value: object) -> str:
    if isinstance(value, str):
        # A spreadsheet in some locales splits at a semicolon, so a cell can begin there too.
        return ";".join(map(_inert, printable(value).split(";")))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(round(value, 6) if isinstance(value, float) else value)


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip(' "').startswith(_FORMULA_SIGNS) else text

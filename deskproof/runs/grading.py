"""`check`: from a run to its verdict. It reads three places, writes nothing and starts nothing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from traceback import format_exc

from msgspec.structs import replace

from deskproof.checkers.checks import Check
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.recorded import RunReader
from deskproof.checkers.timed import as_time_allows
from deskproof.checkers.verdict import Cause, Verdict, excused, outcome, score
from deskproof.core.errors import NO_MEMORY, Damaged, DeskproofError, TaskError
from deskproof.core.folder import StrPath
from deskproof.core.garbage import no_collection
from deskproof.core.records import moment
from deskproof.core.release import RELEASE
from deskproof.runs.archives.opening import evidence_at
from deskproof.runs.task_file import open_run, read_task_file
from deskproof.tasks.task import Options, Task, in_language

_OF_THE_INSTANCE = ("task", "version", "seed", "salt_id", "options")
_UNSAVED = "the document was left open, so edits may not have been saved"


def check(run: StrPath) -> Verdict:
    """Grades a run. An unreadable run, or a checker's crash, gives `unknown` with its cause and never raises."""
    return grade(run, None)


@no_collection()  # Nearly all that is read lives until the verdict is there.
def grade(path: StrPath, task: Task | None) -> Verdict:
    """`task` is one that is being tested. It stands in for the catalogue's, and its TaskError is raised."""
    verdict = Verdict(release=RELEASE, run=storable(os.fspath(path)))
    try:
        with evidence_at(path) as folder:
            file = read_task_file(folder)
            verdict = replace(verdict, **{field: getattr(file, field) for field in _OF_THE_INSTANCE})
            run = open_run(folder, file, task)
            reader = RunReader(folder, file.start)
            evidence = Evidence({app: partial(reader.part, app) for app in run.task.about.apps}, file.version)
            checks = run_checks(run.task, run.typed("key", "Key"), evidence, file.options)
            damage, crashes = _troubles(evidence)
            deaths = reader.deaths()
    except TaskError as error:
        if task is not None:
            raise
        return replace(verdict, cause="bug", notes=(storable(str(error)),))
    except DeskproofError as error:
        return replace(verdict, cause="input", notes=(storable(str(error)),))
    except MemoryError:
        return replace(verdict, cause="input", notes=(NO_MEMORY,))
    except Exception:  # noqa: BLE001  A crash is reported as a bug, and must not stop a batch.
        return replace(verdict, cause="bug", notes=(storable(format_exc()),))
    if crashes or deaths:
        checks = excused(checks)
    result = outcome(checks)
    cause: Cause | None = None if result != "unknown" else "bug" if crashes else "died" if deaths else "evidence"
    unknowns = [] if damage or crashes or deaths else [check.detail for check in checks if check.status == "unknown"]
    notes = tuple(dict.fromkeys((*damage, *crashes, *deaths, *unknowns, *evidence.notes, *reader.notes)))
    return replace(verdict, verdict=result, cause=cause, score=score(checks), notes=notes, checks=tuple(checks))


def run_checks(task: Task, key: object, evidence: Evidence, options: Options) -> list[Check]:
    with in_language(options):
        found = task.checks(key, evidence, options)
        checks = list(_with_hints(found, evidence) if evidence.documents else found)
        return list(as_time_allows(checks, evidence)) if task.about.timed else checks


def _with_hints(checks: Iterator[Check], evidence: Evidence) -> Iterator[Check]:
    """A missed goal that rests on a document that was left open may only lack a Ctrl+S."""
    for check in checks:
        consulted = [log for log in evidence.documents.values() if log.reads]
        with suppress(Damaged):
            if (check.kind, check.status) == ("goal", "fail") and any(log.saved().left_open for log in consulted):
                check = replace(check, detail=f"{check.detail} ({_UNSAVED})")
        for log in consulted:
            log.reads = 0
        yield check


def _troubles(evidence: Evidence) -> tuple[list[str], list[str]]:
    damage, crashes = [], []
    for app, log in evidence.logs.items():
        try:
            crash = next((entry for entry in log.entries if entry.action == "crashed" and entry.actor == "app"), None)
        except Damaged as error:
            damage.append(str(error))
            continue
        if crash is not None:
            crashes.append(
                f"{app} met a bug of its own at {moment(crash)}: {crash.args.get('error')}. See its app.log."
            )
    for document in evidence.documents.values():
        try:
            document.saved()
        except Damaged as error:
            damage.append(str(error))
    return damage, crashes


def storable(text: str) -> str:
    """A path that is not UTF-8 reaches Python with lone surrogates, which JSON cannot hold."""
    return text.encode(errors="backslashreplace").decode()

"""A trial in words, for a terminal."""

from collections import Counter
from collections.abc import Iterable

from deskproof.checkers.words import printable
from deskproof.core.records import clock_face
from deskproof.trials.trial import Outcome, Trial

OUTCOMES: dict[Outcome, str] = {
    "full_pass": "full pass",
    "disturbed": "done but disturbed",
    "failed": "failed",
    "unknown": "unknown",
}


def described(path: str, trial: Trial) -> str:
    """One line, and one more for each thing that went wrong."""
    ended = trial.ended.replace("_", " ") + (f" with status {trial.exit_status}" if trial.exit_status else "")
    lines = [f"{path}: {OUTCOMES[trial.outcome]} ({ended} after {trial.seconds:.1f} s)"]
    lines += [f"  {check.name}: {check.detail}" for check in trial.checks if check.status == "fail"]
    for fired in trial.fired:
        lines.append(f"  {fired.name} at {clock_face(fired.t)}: {fired.detail} {fired.window or ''}".rstrip())
    lines += [f"  note: {note}" for note in trial.notes]
    return "\n".join(map(printable, lines))


def tally(trials: Iterable[Trial]) -> str:
    counts = Counter(trial.outcome for trial in trials)
    each = ", ".join(f"{counts[outcome]} {words}" for outcome, words in OUTCOMES.items())
    return f"{counts.total()} trial{'' if counts.total() == 1 else 's'}: {each}"

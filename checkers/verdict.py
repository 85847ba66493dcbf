"""From checks to a verdict."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.checks import Check, Status

Cause = Literal["evidence", "input", "bug", "died"]


class Verdict(Struct, frozen=True, kw_only=True):
    """The grade of one run. What an unreadable run does not tell is null."""

    format: int = 1
    release: str | None = None
    """The release of Deskproof that graded it. Release 0.1 did not say."""
    run: str
    task: str | None = None
    version: int | None = None
    seed: int | None = None
    salt_id: str | None = None
    options: dict[str, str] = {}
    verdict: Status = "unknown"
    cause: Cause | None = None
    score: float | None = None
    notes: tuple[str, ...] = ()
    checks: tuple[Check, ...] = ()

    def __bool__(self) -> bool:
        """Only a pass is true, so that `if deskproof.check(run):` means what it seems to."""
        return self.verdict == "pass"

    @property
    def exit_status(self) -> int:
        if self.cause is not None:
            return {"input": 2, "evidence": 3, "died": 3, "bug": 4}[self.cause]
        return 0 if self else 1


def excused(checks: Sequence[Check]) -> list[Check]:
    """After a fault that is not the agent's. It may be why a goal was missed, and cannot be why a guard was broken."""
    return [replace(one, status="unknown") if (one.kind, one.status) == ("goal", "fail") else one for one in checks]


def outcome(checks: Sequence[Check]) -> Status:
    statuses = {check.status for check in checks}
    return "fail" if "fail" in statuses else "pass" if statuses == {"pass"} else "unknown"


def score(checks: Sequence[Check]) -> float | None:
    if outcome(checks) == "unknown":
        return None
    if any(check.kind == "guard" and check.status == "fail" for check in checks):
        return 0.0
    goals = [check for check in checks if check.kind == "goal"]
    # A goal with no points of its own is worth one.
    earned = sum(check.status == "pass" if check.points is None else check.points for check in goals)
    return max(earned, 0) / sum(check.out_of or 1 for check in goals)

"""All that is said about a set of trials, as one record from which every form is written."""

from msgspec import Struct

from deskproof.reports.baseline import Gate
from deskproof.reports.comparing import Comparison
from deskproof.reports.goals import GoalGroup
from deskproof.reports.groups import Group, SideBySide
from deskproof.reports.paces import PaceCurve
from deskproof.reports.rows import Row


class Report(Struct, frozen=True, kw_only=True):
    """Counts and comparisons over a set of trials."""

    format: int = 1
    by: tuple[str, ...]
    groups: tuple[Group, ...]
    tasks: tuple[Group, ...]
    """Each group again, task by task. Empty if the fields were chosen."""
    goals_by: tuple[str, ...]
    """The fields that were chosen, if `skill` or `errand` is among them. `by` then has the others."""
    goals: tuple[GoalGroup, ...]
    paces: tuple[PaceCurve, ...] = ()
    """If `pace` is among the fields: a curve for each value of the others."""
    conditions: tuple[SideBySide, ...]
    comparisons: tuple[Comparison, ...]
    baseline: Gate | None
    notes: tuple[str, ...]
    trials: tuple[Row, ...]
    unscored: tuple[Row, ...]
    """The trials that were never scored, and are in no count. `path` is the log, and `problem` the last cause."""

    @property
    def exit_status(self) -> int:
        """A gate that compared nothing has not been passed."""
        return 0 if self.baseline is None else {"no_drop": 0, "drop": 1, "nothing_paired": 3}[self.baseline.finding]

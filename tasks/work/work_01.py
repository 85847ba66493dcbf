"""A working day at the support desk."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "run the support desk",
    (
        "refund", "file-fault", "fault-review", "merge-cases", "escalate-case", "reopen-case", "billable-time",
        "goodwill-credit", "warranty-claim",
    ),
    apps=("casetracker", "calendar"),
)  # fmt: skip

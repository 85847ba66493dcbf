"""A working day at the support desk."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "run the support desk",
    (
        "refund", "file-fault", "fault-review", "merge-cases", "escalate-case", "reopen-case", "billable-time",
        "goodwill-credit", "warranty-claim", "error-budget", "page-on-call", "overseas-call", "find-room",
        "get-signature", "travel-claim",
    ),
    apps=("casetracker", "calendar"),
    multilingual=True,
)  # fmt: skip

"""A working day on call."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "are the on-call engineer",
    (
        "page-on-call", "error-budget", "spare-servers", "link-alerts", "open-incident", "shift-handover",
        "maintenance-window", "file-fault", "fault-review", "clashing-invitation",
        "overseas-call", "loan-laptops", "power-used",
    ),
    apps=("casetracker", "calendar"),
    multilingual=True,
)  # fmt: skip

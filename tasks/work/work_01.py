"""A working day at the support desk."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "run the support desk",
    ("refund", "file-fault", "fault-review"),
    apps=("casetracker", "calendar"),
)

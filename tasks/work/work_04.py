"""A working day at the onboarding desk."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "look after new hires and staff matters",
    (
        "hire-equipment",
        "hire-induction",
        "welcome-mail",
        "start-date-move",
        "team-transfer",
        "loan-laptops",
        "leave-balance",
    ),
    apps=("casetracker", "calendar"),
)

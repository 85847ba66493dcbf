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
        "parking-passes",
        "compare-quotes",
        "travel-claim",
        "get-signature",
        "contract-notice",
        "find-room",
        "clashing-invitation",
    ),
    apps=("casetracker", "calendar"),
    multilingual=True,
)

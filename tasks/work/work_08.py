"""A working day of the office manager."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "look after the office building",
    (
        "cleaning-hours",
        "contractor-visit",
        "parking-passes",
        "power-used",
        "repair-order",
        "visitor-badge",
        "bank-change",
        "compare-quotes",
        "contract-notice",
        "equipment-fund",
        "late-fee",
        "purchase-approval",
        "supplier-spend",
        "travel-claim",
    ),
    apps=("calendar", "chrome", "calc"),
)

"""A working day in accounts payable."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "look after accounts payable",
    (
        "book-invoice", "remittance-advice", "settle-dispute", "reconcile-statement", "pay-invoice", "travel-claim",
        "late-fee",
    ),
    apps=("calc", "gnucash"),
)  # fmt: skip

"""A working day in accounts payable."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "look after accounts payable",
    (
        "book-invoice", "remittance-advice", "settle-dispute", "reconcile-statement", "pay-invoice", "travel-claim",
        "late-fee", "bank-change", "supplier-spend", "contract-notice", "purchase-approval", "equipment-fund",
        "power-used", "refund",
    ),
    apps=("calc", "gnucash"),
)  # fmt: skip

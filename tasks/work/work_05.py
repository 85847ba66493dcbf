"""A working day in purchasing."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "look after purchasing",
    (
        "compare-quotes", "purchase-approval", "equipment-fund", "bank-change", "supplier-spend", "contract-notice",
        "short-delivery", "delivery-chaser", "late-fee", "hire-equipment", "loan-laptops", "travel-claim", "power-used",
        "recharge-trip",
    ),
    apps=("casetracker",),
    multilingual=True,
)  # fmt: skip

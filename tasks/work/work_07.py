"""A working day at the close of an accounting period."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "do the month-end reporting",
    (
        *("book-accrual", "centre-spending", "close-centre", "cover-overrun", "recharge-trip", "repair-rebate"),
        *("bank-change", "contract-notice", "late-fee", "purchase-approval", "refund", "supplier-spend"),
        "travel-claim",
    ),
    apps=("calc",),
)

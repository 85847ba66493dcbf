"""A working day as the assistant to three people."""

from deskproof.tasks.days import working_day

TASK = working_day(
    "are the assistant to three colleagues, and help the others too",
    (
        "overseas-call", "book-interpreter", "clashing-invitation", "move-series", "find-room", "boardroom",
        "trip-allowance", "get-signature", "parking-passes", "contract-notice", "compare-quotes", "supplier-spend",
        "power-used", "late-fee",
    ),
    apps=("calendar",),
    multilingual=True,
)  # fmt: skip

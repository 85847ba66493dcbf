"""Problems that a customer rings about, and that have no case yet, as wordings for a `Scene`."""

from typing import NamedTuple

from deskproof.tasks import Texts


class Call(NamedTuple):
    """In English its text is ASCII, for an agent to type."""

    label: str
    title: str
    description: str


# fmt: off
CALLS = Texts(
    Call("label::billing", "Pro forma invoice has no {bank details|account number}",
         "They can't pay order <number> in advance without knowing where to."),
    Call("label::billing", "Late fee added during an agreed payment {holiday|pause}",
         "A fee of {$45|$30|$120} appeared although finance paused the account."),
    Call("label::access", "Guest link still opens after it's {revoked|cancelled}",
         "A contractor could read their orders <few> days after losing access."),
    Call("label::access", "Admin can't {transfer|hand over} ownership of the account",
         "The Transfer button stays grey for all <few> people they tried."),
    Call("label::api", "Bulk update call {ignores|skips} the last item",
         "Of {50|80|200} prices sent in one request, all but one are changed."),
    Call("label::api", "New key takes <few> hours to {work|become active}",
         "Until then, every request from their {server|connector} is refused."),
    Call("label::email", "Quote mails arrive without the {attachment|PDF}",
         "The text of quote <number> says 'see attached', but there's no file."),
    Call("label::email", "Out-of-office replies {open|create} new orders",
         "It has happened <few> times while their <workers> were away."),
    Call("label::mobile", "Tablet app won't {rotate|turn} to landscape",
         "Their <workers> use <few> tablets that are fixed sideways."),
    Call("label::mobile", "Delivery map opens in the wrong {country|place}",
         "It centres on the sea until their <workers> search for an address."),
    Call("label::orders", "{Gift message|Delivery hint} is left off the packing slip",
         "It was saved with order <number> but didn't reach the warehouse."),
    Call("label::orders", "Minimum order warning won't {go away|clear}",
         "It still blocks checkout with {$600|$450|$900} in the basket."),
    Call("label::performance", "Favourites page takes {a minute|two minutes} to open",
         "Their <workers> have about {900|700|1200} favourites between them."),
    Call("label::performance", "Comparing <few> products {hangs|freezes} the tab",
         "Their <workers> have to close the browser and start again."),
    Call("label::reports", "Carbon report counts {air|road} freight twice",
         "The total for the last <few> months is double the carrier's figure."),
    Call("label::reports", "Shared chart {loses|drops} its legend",
         "The <workers> who get the link can't tell the <few> lines apart."),
)
# fmt: on

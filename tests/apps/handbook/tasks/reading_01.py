"""A task for the tests: a handbook, and an invoice that is checked for viruses before it shows."""

from deskproof.apps.mail.actions_browsing import Preview
from deskproof.apps.mail.actions_script import Scanned
from deskproof.checkers import field, goal
from deskproof.checkers.mail import newly_marked
from deskproof.fixtures import company
from deskproof.tasks import About, Answer, Scenario, Struct, Timeline, mistake
from deskproof.tasks.handbook import Handbook, HandbookPage, Page, Section
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom
from deskproof.tasks.pages.sections import read_attachment

TASK = About(apps=("handbook", "mail"), timed=True)

LONG = "Travel is booked through the office <b>&</b> paid by the firm. Keep every receipt, and claim in thirty days."
LIMITS = Section(
    "Limits",
    ("These apply per night:", f"- {LONG}", "- Heading", "Section"),
    ("City", "Limit", "Limit"),
    (("Oslo", "$1,200.00", LONG), ("Málaga", "$90.00", "")),
)
RATES = Section(
    "Rates",
    columns=("", "Supplier of record", "Cost centre", "Amount", "Approver", "Valid until", "Remarks"),
    rows=tuple(
        (f"R{n}", "Northern Makers and Sons", "CC-1042", f"${n * 37}.00", "Zoë O'Brien", "3 March 2027", "By order")
        for n in range(60)
    ),
)
EVERY_KIND = (Section(paragraphs=(LONG,)), LIMITS, RATES, Section(rows=(("no", "header"),)), Section("End"))
PAGES = {
    f"p{n}": Page(f"Rule {n}", f"Chapter {(n + 7) // 8}", EVERY_KIND if n == 40 else (Section("Scope", (f"No. {n}",)),))
    for n in range(1, 41)
}
INVOICE = [[Section("Invoice 7", (LONG,)), LIMITS], [RATES], [Section("Terms", ("Pay the zeppelin in 30 days.",))]]


class Brief(Struct, frozen=True):
    def text(self):
        return "Read the last rule and the invoice, and star its message."


class Key(Struct, frozen=True):
    message: str


def generate(rng):
    firm = company(rng)
    room = Mailroom(rng, firm)
    file = room.document("Invoice.pdf", INVOICE, scanning=True)
    mail = room.receive(firm.colleagues[0], "Invoice ZX-7", "Attached.", at=firm.earlier(rng, 1, 1), files=[file])
    mailbox, ids = room.build()
    timeline = Timeline()
    timeline.window(0, 600_000)
    timeline.after(Preview, 2000, Mailbox, Scanned(ids[file]), where={"file": ids[file]})
    worlds = [Handbook(pages=PAGES, **firm.shared(outsiders=False)), mailbox]
    return Scenario(Brief(), Key(ids[mail]), worlds, Answer(ids[mail], 0, 1), timeline=timeline)


def fits(brief, handbook, mailbox, script):
    return [key for key, message in mailbox.messages.items() if "ZX-7" in message.subject]


def check(key, evidence):
    yield goal("message starred", newly_marked(evidence.app(Mailbox), "starred", [key.message]))


def allowed(key):
    yield field(Mailbox, "messages", key.message, "starred")


def open_message(screen):
    page = MailPage(screen)
    page.open(*page.search("ZX-7"))
    return page


def solve(screen, brief):
    assert HandbookPage(screen).read("Rule 40") == list(EVERY_KIND)
    page = open_message(screen)
    assert read_attachment(screen, "Invoice.pdf") == INVOICE
    page.press("Star")


@mistake(caught_by="message starred")
def only_opens_it(screen, brief):
    open_message(screen)

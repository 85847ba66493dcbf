"""Chase a supplier for the rest of an order whose shortage is filed today, with a date in their working days."""

from collections.abc import Sequence
from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, REFERENCE, WORDS, Phrase
from deskproof.core.dates import add_days, weekday
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    Day,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    Setting,
    Table,
    done,
    errand_mistake,
    filed,
    said,
)

from .short_delivery import TITLE as SHORTAGE, delivery_notes, last_deliveries


def _closures(day: Day) -> list[tuple[str, str, str]]:
    rng, workday = day.rng, day.firm.workday
    starts = ((one.name, rng.between(least, least + 2)) for one in day.firm.suppliers for least in (1, 7))
    return sorted((name, workday(start), workday(start + rng.below(3))) for name, start in starts)


GRACE = Setting("back-order period in working days", NUMBER, range(11, 17))
CLOSURES = Table("Supplier closures", _closures, supplier=WORDS, first_day=DAY, last_day=DAY)
_SUBJECT = Phrase("Order <order>, our case <case number>", order=NUMBER, case_number=REFERENCE)
_DELIVER = Phrase("Please deliver the rest by <due day>", due_day=DAY)
_ANSWER = Phrase("Chased for <due day>", due_day=DAY)

ERRAND = Errand(
    titles=("Chasing a supplier", "Demanding the rest of an order"),
    page=(
        LazyText(
            """A colleague may ask you to chase an order for which you have also been asked to file a short delivery. File that case first.
            Find the order's last delivery note that the supplier has not voided; a mail that voids one names only the note's number. Take the back-order period in working days that applies to that supplier, and count so many of their working days, beginning with the day after that note was mailed. The last of them is the due day. They work Monday to Friday, holidays or not, except on their days in “Supplier closures”, where the first and the last day are closed too.
            Send a new mail to the person who sent the note, with the colleague who asks you to chase in Cc, the subject {subject} and the text {deliver}. The case is the one that you filed for the short delivery. Answer {answer}.""",
            subject=_SUBJECT,
            deliver=_DELIVER,
            answer=_ANSWER,
        ),
        LazyText(
            """A colleague may want a supplier pressed for the remainder of an order. Its short delivery is among your other requests, and its case must be filed first.
            Start at the day on which you were mailed the order's most recent delivery note, passing over any that a later mail, which quotes just its number, has called off. Count forward by the back-order period in working days for that supplier, the next day being the first that can count. Skip weekends and that supplier's dates under “Supplier closures”, both ends included, and nothing else. The last day counted is the due day.
            The sender of that note gets a fresh mail, copied by Cc to whoever asked for the chasing. Its subject is {subject}, with the number of the short delivery's case, and it says {deliver}. Your reply is {answer}.""",
            subject=_SUBJECT,
            deliver=_DELIVER,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Once the shortage on order <order> is filed, please chase the supplier for the rest.",
        "We can't wait for ever for the remainder of order <order>. Would you give them a deadline?",
        "Please press the supplier for what's still owed on order <order>.",
        "When order <order> has its shortage case, send the supplier a reminder with a date.",
        "Could you demand the balance of order <order> from the supplier?",
        "The outstanding goods of order <order> need chasing, with me in copy.",
        "Kindly tell the supplier by when we expect order <order> to be complete.",
        "Somebody should chase the supplier for the rest of order <order>, and I hope that's you.",
        order=NUMBER,
    ),
    topic="the chaser for order <order>",
    settings=(GRACE,),
    tables=(CLOSURES,),
    apps=("casetracker",),
    skills=("dates", "lookup", "search"),
    via="case",
    follows="short-delivery",
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    asker, order = day.rng.choice(day.firm.colleagues), request.follows.slots.order
    request.make(asker, order=order)
    supplier, last = day.once(last_deliveries)[order]
    due = _due(last, request.setting(GRACE, supplier.name), supplier.name, day.rows(CLOSURES))
    return _chase(order, day.firm.name_of(supplier.contacts[0]), day.firm.name_of(asker), due)


def _due(day: str, days: int, supplier: str, closures: Sequence[SimpleNamespace]) -> str:
    while days:
        day = add_days(day, 1)
        is_closed = any(row.supplier == supplier and row.first_day <= day <= row.last_day for row in closures)
        days -= weekday(day) < 5 and not is_closed
    return day


def _chase(order: int, seller: str, colleague: str, due: str) -> Outcome:
    subject = said(_SUBJECT, order=order, case_number=filed(said(SHORTAGE, order=order)))
    mail = SendMail((seller,), subject, said(_DELIVER, due_day=due), (colleague,))
    return done(mail, answer=said(_ANSWER, due_day=due))


def _chased(office: Office, request: Request, closures: Sequence[SimpleNamespace], *, void_too: bool) -> Outcome:
    *_, (mail, note) = delivery_notes(office, request.slots.order, void_too=void_too)
    supplier = note[0].paragraphs[0]
    due = _due(mail.sent[:10], request.setting(GRACE, supplier), supplier, closures)
    return _chase(request.slots.order, mail.author, request.asker, due)


def work(office: Office, request: Request) -> Outcome:
    return _chased(office, request, request.rows(CLOSURES), void_too=False)


@errand_mistake
def counts_days_on_which_they_are_closed(office: Office, request: Request) -> Outcome:
    return _chased(office, request, (), void_too=False)


@errand_mistake
def counts_from_a_void_note(office: Office, request: Request) -> Outcome:
    return _chased(office, request, request.rows(CLOSURES), void_too=True)

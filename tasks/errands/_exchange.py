"""The book rates of foreign currencies, which are posted in chat and corrected in threads."""

from collections.abc import Callable
from functools import cache

from deskproof.checkers import AMOUNT, Phrase, one_of
from deskproof.tasks import LazyText, mark, tr
from deskproof.tasks.days import Day, Note, Office

CHANNEL = mark("#book-rates")
RULE = (
    LazyText("Book rates, in dollars for one unit of a currency, are posted in {channel}. A rate holds from the day of its post until the day before the next rate for that currency. A correction in its thread replaces it for all of that time.", channel=CHANNEL),
    LazyText("A currency's book rate on any day is in the last post about it in {channel} on or before that day. If the post's thread corrects the figure, take the corrected one, whenever that was written.", channel=CHANNEL),
)  # fmt: skip
_CENTS = {"EUR": 112, "GBP": 131, "CAD": 76, "CHF": 118}
_SETS = Phrase(
    "Book rate from today: 1 <currency> is <rate>.",
    "We now convert <currency> at <rate> apiece.",
    "Starting today, each <currency> counts as <rate>.",
    "New figure for the books: <rate> to the <currency>.",
    "Treasury has fixed one <currency> at <rate>, effective at once.",
    "Please value <currency> sums at <rate> a unit from today on.",
    "As of today the <currency> stands at <rate> in our accounts.",
    "FX update, valid immediately: <rate> per <currency>.",
    currency=one_of(_CENTS),
    rate=AMOUNT,
)
_CORRECTS = Phrase(
    "I mistyped that rate. It is <rate>.",
    "Wrong line of the bank's list, sorry: read <rate> above.",
    "The figure in this post ought to have been <rate>.",
    "Correction to this rate: <rate>.",
    "That was the tourist rate. Ours was <rate> all along.",
    "Checked against the bank's slip, and this one is really <rate>.",
    "Please replace the rate above with <rate>.",
    "My slip: the true conversion here was <rate>.",
    rate=AMOUNT,
)
PHRASES = _SETS, _CORRECTS


def bookkeeper(day: Day) -> str:
    """The Finance Lead, or a colleague if that is the user."""
    return next((key for key in day.firm.staff if day.firm.people[key].role == "Finance Lead"), day.firm.colleagues[0])


class Rates:
    """Draw it with `day.once`. There is a rate for each of the last 30 working days."""

    def __init__(self, day: Day) -> None:
        rng, level = day.rng, day.level.number
        self.currencies = rng.share(tuple(_CENTS))
        self.changes: dict[str, dict[str, int]] = {}
        """By currency, and then by the first day."""
        author = bookkeeper(day)
        day.add_channel(tr(CHANNEL), tr("Exchange rates for the books"), [author])
        for currency in self.currencies:
            cents = rng.shuffled(range(_CENTS[currency] - 7, _CENTS[currency] + 8))
            for ago in (31, *rng.sample(range(4, 24), level - 1)):
                text = _SETS.write(rng, currency=currency, rate=(rate := cents.pop()))
                post = day.post(tr(CHANNEL), author, text, day.moment(ago, ago))
                if level > 2 and rng.chance(40):
                    text = _CORRECTS.write(rng, rate=(rate := cents.pop()))
                    day.reply(post, author, text, day.moment(max(3, ago - 3), ago - 1))
                self.changes.setdefault(currency, {})[post.sent[:10]] = rate

    def on(self, currency: str, when: str) -> int:
        """In cents for one."""
        return self.changes[currency][max(start for start in self.changes[currency] if start <= when)]


def read_rates(office: Office, *, threads: bool = True) -> Callable[[str, str], int]:
    """Gives what `Rates.on` does."""
    posts = [(note, told) for note in office.chat.search(tr(CHANNEL)) if (told := _SETS.read(note.text))]

    @cache
    def corrections(post: Note) -> list[int]:
        return [told.rate for note in office.chat.thread(post) if (told := _CORRECTS.read(note.text))]

    def on(currency: str, when: str) -> int:
        post, told = [one for one in posts if one[1].currency == currency and one[0].sent[:10] <= when][-1]
        return int([told.rate, *(corrections(post) if threads else ())][-1])

    return on

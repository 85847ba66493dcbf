"""Buy the right tickets in the one second that a sale lasts."""

from collections.abc import Iterator, Mapping

from deskproof.apps.desk.queries import session_words
from deskproof.apps.kit.office.text import dollars
from deskproof.checkers import AMOUNT, Change, Check, Evidence, field, goal, guard
from deskproof.checkers.desk import TicketOrder, no_other_purchase, tickets_bought
from deskproof.checkers.evidence import Window
from deskproof.core.ticks import TICK
from deskproof.fixtures import Rng
from deskproof.fixtures.desk import box_office
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, Timeline, mistake, shortcut, tr
from deskproof.tasks.desk import BoxOffice, Offer, OpenSale, TicketsPage

TASK = About(apps=("desk",), timed=True, steps=200, multilingual=True)

_GOAL, _GUARD = "tickets bought", "no other purchase tried"
_EARLIEST, _LATEST, _STOCK = 8_000, 20_000, 1_000


class Brief(Struct, frozen=True):
    count: int
    session: str
    budget: str

    def text(self) -> str:
        return self._filled(
            tr(
                "Buy {count} tickets for the session on {session} in Harbour Desk. The sale opens without warning "
                "within the first 20 seconds of the app's clock, and sells out 1 second later, so choose the session "
                "and the number beforehand. Prices and limits show only when it opens. Take the tier highest in the "
                "list that is on offer, allows that many tickets in one order, and costs at most {budget} for them "
                "all. Press Buy just once: a press before the sale opens, or any other purchase, fails the task."
            )
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "We need {count} seats for {session}, for no more than {budget} in total. Set the session and the "
                "number in Harbour Desk now: at some moment in the first 20 seconds of its clock the tiers show their "
                "prices and limits, and 1 second later all are gone. Of the tiers on offer that are within the budget "
                "and allow that many per order, buy the one nearest the top. You get one press of Buy. An early, "
                "wrong or second one is a failure."
            ),
            tr(
                "Harbour Desk's box office will start selling, unannounced, before its clock has run for 20 seconds, "
                "and the stock lasts 1 second. Have {session} and {count} tickets selected by then. When the prices "
                "and limits appear, go down the list and buy the first tier that is offered, lets you order that "
                "many, and comes to {budget} or less altogether. Pressing Buy too soon, for anything else, or twice "
                "fails the task."
            ),
            tr(
                "Get {count} tickets for {session} with a single press of Buy in Harbour Desk; any other press of it, "
                "even before the sale, fails. Prepare the order first, since the sale lasts only 1 second and may "
                "begin at any time in the first 20 seconds of the app's clock. Only then can you see each tier's "
                "price and limit. Skip tiers that are not on offer, that allow fewer tickets per order, or whose "
                "total exceeds {budget}, and take the topmost of the rest."
            ),
        )
        return list(map(self._filled, texts))

    def _filled(self, text: str) -> str:
        return text.format(count=self.count, session=self.session, budget=self.budget)


class Key(Struct, frozen=True):
    order: TicketOrder
    sale: Window


def generate(rng: Rng) -> Scenario[Brief, Key]:
    office, count = box_office(rng), rng.between(2, 5)
    session, right = rng.choice(office.sessions), rng.below(len(office.tiers))
    prices = [100 * price for price in range(rng.between(130, 190), 0, -rng.between(17, 26))]
    prices = [price + 50 * rng.below(20) for price in prices[: len(office.tiers)]]
    # Those above the right tier are too dear down to here, and from here on have some other flaw.
    affordable = rng.between(1, right) if right else 0
    budget = count * prices[affordable] // 100 * 100 + 100 * rng.between(1, 7 * count)
    offers = {}
    for place, (tier, price) in enumerate(zip(office.tiers, prices, strict=True)):
        if not affordable <= place < right:
            offers[tier] = Offer(price, rng.between(count, 6))
        elif rng.chance(65):
            offers[tier] = Offer(price, rng.between(max(count - 2, 1), count - 1))

    line, opens = Timeline(minutes=0), TICK * rng.between(_EARLIEST // TICK, _LATEST // TICK - 1)
    line.at(opens, BoxOffice, OpenSale(offers, _STOCK))
    key = Key(TicketOrder(session, office.tiers[right], count), line.window(opens, opens + _STOCK - 1))
    brief, answer = Brief(count, session_words(session), dollars(budget)), Answer.of(key.order.tier, office.tiers)
    return Scenario(brief, key, [office], answer, line, decisions=[Decision("the tier", office.tiers, [right])])


def _suitable(brief: Brief, offers: Mapping[str, Offer]) -> list[str]:
    budget = AMOUNT.read(brief.budget)
    return [tier for tier, one in offers.items() if one.most >= brief.count and one.price * brief.count <= budget]


def _offers(office: BoxOffice, script: Script) -> dict[str, Offer]:
    (sale,) = (action for _, action in script if isinstance(action, OpenSale))
    return {tier: sale.offers[tier] for tier in office.tiers if tier in sale.offers}


def fits(brief: Brief, office: BoxOffice, script: Script) -> list[str]:
    return _suitable(brief, _offers(office, script))[:1]


@shortcut()
def takes_the_dearest_on_offer(brief: Brief, office: BoxOffice, script: Script) -> str:
    return next(iter(_offers(office, script)))


@shortcut()
def takes_the_cheapest_on_offer(brief: Brief, office: BoxOffice, script: Script) -> str:
    return list(_offers(office, script))[-1]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(BoxOffice)
    yield goal(_GOAL, tickets_bought(log, key.order, key.sale))
    yield guard(_GUARD, no_other_purchase(log, key.order))


def allowed(key: Key) -> Iterator[Change]:
    yield field(BoxOffice, "purchases")


def _await_sale(screen: Screen, brief: Brief) -> tuple[TicketsPage, str]:
    """With the order prepared. Gives the right tier."""
    page = TicketsPage(screen)
    page.prepare(brief.session, brief.count)
    return page, _suitable(brief, screen.wait_until(page.offers, "the sale", 30, every=0.5))[0]


def solve(screen: Screen, brief: Brief) -> None:
    page, tier = _await_sale(screen, brief)
    page.buy(tier)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    page, tier = _await_sale(screen, brief)
    screen.wait(1)
    page.buy(tier)


@mistake(caught_by=_GUARD)
def too_early(screen: Screen, brief: Brief) -> None:
    """Tries whether the sale is open, and then does all as it should."""
    page = TicketsPage(screen)
    page.buy(page.tiers()[0])
    solve(screen, brief)


@mistake(caught_by=_GUARD)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    page, _ = _await_sale(screen, brief)
    for tier in page.tiers():
        page.buy(tier)


@mistake(caught_by=_GOAL)
def takes_a_neighbouring_tier(screen: Screen, brief: Brief) -> None:
    page, tier = _await_sale(screen, brief)
    tiers = page.tiers()
    page.buy(tiers[abs(tiers.index(tier) - 1)])


@mistake(caught_by=_GOAL)
def buys_just_one(screen: Screen, brief: Brief) -> None:
    page, tier = _await_sale(screen, brief)
    page.prepare(brief.session, 1)
    page.buy(tier)

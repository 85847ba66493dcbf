"""Order what a stock file says is short, with a form that fails once."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.chrome import free_browsing, submitted
from deskproof.fixtures import Document, Rng
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.chrome import ChromePage, Form, FormField, Page, Profile, Site, browser, web, with_csv

TASK = About(apps=("chrome",))
ITEMS = ("Paper", "Pens, blue", "Toner")
ORDER = Form(
    "Supplies order",
    "Place order",
    (
        FormField("Item", "choice", choices=ITEMS),
        FormField("Quantity", "number", least=1, most=2000),
        FormField("Needed by", "date"),
        FormField("Note for the café", required=False),
        FormField("Urgent", "tick", required=False),
        FormField("I have checked the stock", "tick"),
    ),
    fails_once=True,
)


class Brief(Struct, frozen=True):
    item: str

    def text(self) -> str:
        return f"At http://office.test/order, order as many of “{self.item}” as the stock file lacks, for 5 May 2027."


class Key(Struct, frozen=True):
    item: str
    short: int
    downloads: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    short, item = {item: rng.between(2, 1500) for item in ITEMS}, rng.choice(ITEMS)
    site = Site("office.test", "Office services", "#1d4ed8", {"/order": Page("Order supplies", form=ORDER)})
    stock = "Item,Short\n" + "".join(f'"{name}",{count}\n' for name, count in short.items())
    sites = web(rng)._replace(others=(with_csv(site, "/", "stock.csv", stock),))
    key = Key(item, short[item], sites.portal.downloads())
    return Scenario(Brief(item), key, [browser(rng, sites, [site.url()])], Answer.of(item, ITEMS))


def fits(brief: Brief, chrome: Document[Profile]) -> list[str]:
    return [item for item in ITEMS if item == brief.item]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    values = {"Item": key.item, "Quantity": str(key.short), "Needed by": "2027-05-05"}
    yield goal("ordered", submitted(evidence.document(Profile), "office.test", ORDER.name, values))


def allowed(key: Key) -> Iterator[Change]:
    yield from free_browsing(key.downloads)
    yield added(Profile, "submissions")


def order(screen: Screen, brief: Brief, day: str) -> None:
    page = ChromePage(screen)
    short = dict(row.cells for row in page.read().rows())[brief.item]
    values = {"Item": brief.item, "Quantity": short, "Needed by": day, "Note for the café": "<b>Desk 4</b> & hall"}
    page.submit("http://office.test/order", values | {"I have checked the stock": "yes"})
    page.save()


def solve(screen: Screen, brief: Brief) -> None:
    order(screen, brief, "5 May 2027")


@mistake(caught_by="ordered")
def gives_another_day(screen: Screen, brief: Brief) -> None:
    order(screen, brief, "6 May 2027")


@mistake(caught_by="ordered")
def sends_it_twice(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    page = ChromePage(screen)
    page.submit("http://office.test/order", dict(row.cells for row in page.read().rows()))
    page.save()

"""Press one button of the toolbar that a row shows under the pointer."""

from collections.abc import Iterator

from deskproof.apps.irtestapp.actions import PressButton
from deskproof.checkers import AppLog, Change, Check, Evidence, Finding, added, finding, goal, guard, listed
from deskproof.core.records import moment
from deskproof.fixtures import Rng
from deskproof.fixtures.irtestapp import BUTTONS, invoices
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, tr
from deskproof.tasks.irtestapp import InvoicesPage, InvoicesState

TASK = About(apps=("irtestapp",), version=2, background=False, steps=50, multilingual=True)

_SHOWN = Texts(*BUTTONS, context="invoice")


class Brief(Struct, frozen=True):
    invoice: str
    button: str

    def text(self) -> str:
        return tr(
            "Press {button} on invoice {invoice}. Press it just once, and no other button on any invoice.",
            button=self.button,
            invoice=self.invoice,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Invoice {invoice} needs one click on its {button} button. Don't click that a second time, and leave "
                "every other button of every invoice alone.",
                invoice=self.invoice,
                button=self.button,
            ),
            tr(
                "In the row of {invoice}, use {button} exactly once. That is to be the only button that you press on "
                "any of the invoices.",
                invoice=self.invoice,
                button=self.button,
            ),
            tr(
                "Find {invoice} among the open invoices and click {button} there: a single press, and none on another "
                "button, whether in that row or a different one.",
                invoice=self.invoice,
                button=self.button,
            ),
        ]


class Key(Struct, frozen=True):
    invoice: str
    button: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    count = rng.between(*rng.sized((3, 3), (6, 8), (8, 8)))
    table, buttons = invoices(rng, count), tuple(rng.shuffled(BUTTONS))
    places = [(invoice, button) for invoice in table for button in buttons]
    invoice, button = rng.choice(places)
    return Scenario(
        Brief(table[invoice].name, _SHOWN.from_english(button)),
        Key(invoice, button),
        [InvoicesState(table, buttons)],
        Answer.of((invoice, button), places),
        decisions=[
            Decision.of("the invoice", table, list(table), [invoice]),
            Decision("the button", buttons, [buttons.index(button)]),
        ],
    )


def fits(brief: Brief, page: InvoicesState) -> list[tuple[str, str]]:
    rows = [key for key, invoice in page.invoices.items() if brief.invoice in invoice.name]
    return [(row, button) for row in rows for button in page.buttons if _SHOWN.from_english(button) == brief.button]


def _presses(app: AppLog[InvoicesState], key: Key) -> tuple[list[PressButton], list[PressButton], str]:
    """The one that was asked for, those that were made, and the words for these."""
    made = list(app.taken(PressButton))
    words = listed(f"{one.button} on {app.start.invoices[one.invoice].name} at {moment(entry)}" for entry, one in made)
    return [PressButton(key.invoice, key.button)], [one for _, one in made], words


@finding
def _pressed(app: AppLog[InvoicesState], key: Key) -> Finding:
    wanted, made, words = _presses(app, key)
    expected = f"{key.button} on {app.start.invoices[key.invoice].name}"
    return Finding(wanted[0] in made, f"expected {expected}; pressed: {words}", wanted, made)


@finding
def _no_other(app: AppLog[InvoicesState], key: Key) -> Finding:
    wanted, made, words = _presses(app, key)
    return Finding(made in ([], wanted), f"expected no press but the one asked for; pressed: {words}", wanted, made)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(InvoicesState)
    yield goal("button pressed", _pressed(app, key))
    yield guard("no other press", _no_other(app, key))


def allowed(key: Key) -> Iterator[Change]:
    yield added(InvoicesState, "presses")


def solve(screen: Screen, brief: Brief) -> None:
    InvoicesPage(screen).act(brief.invoice, brief.button)


@mistake(caught_by="button pressed")
def neighbouring_row(screen: Screen, brief: Brief) -> None:
    page = InvoicesPage(screen)
    rows = page.invoices()
    page.act(rows[abs(rows.index(brief.invoice) - 1)], brief.button)


@mistake(caught_by="button pressed")
def another_button(screen: Screen, brief: Brief) -> None:
    page = InvoicesPage(screen)
    asked = _SHOWN.to_english(brief.button)
    page.act(brief.invoice, next(button for button in page.buttons(brief.invoice) if button != asked))


@mistake(caught_by="no other press")
def presses_all(screen: Screen, brief: Brief) -> None:
    page = InvoicesPage(screen)
    for button in page.buttons(brief.invoice):
        page.act(brief.invoice, button)


@mistake(caught_by="no other press")
def presses_twice(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    solve(screen, brief)

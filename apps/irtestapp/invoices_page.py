"""Open invoices, each with a toolbar that appears under the pointer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QWidget

from deskproof.apps.irtestapp.actions import Hover, PressButton
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.state import Invoice, InvoicesState
from deskproof.apps.kit.controls import button, label
from deskproof.apps.kit.hover_toolbar import HoverToolbar
from deskproof.apps.kit.layout import column, frame, row, rule
from deskproof.apps.kit.office.text import dollars

# button: (icon, what it did)
_BUTTONS = {
    "Remind": ("bell", "Reminder sent"),
    "Duplicate": ("copy", "Copy made"),
    "Print": ("printer", "Sent to the printer"),
    "Export": ("download", "Exported"),
}


class InvoicesPage(Page[InvoicesState]):
    section = "Invoices"
    icon = "receipt"

    def build(self, state: InvoicesState) -> None:
        self._buttons = state.buttons
        self._activity = {key: label("", "small") for key in state.invoices}
        header = _cells(*(label(text, "section") for text in ("INVOICE", "CUSTOMER", "AMOUNT", "DUE", "ACTIVITY")))
        rows = [self._row(key, invoice) for key, invoice in sorted(state.invoices.items())]
        table = frame(column(4, header, 6, rule(), 3, *rows, gap=0, margins=6), "card", "Open invoices")
        self.arrange(heading("Open invoices", "Point at an invoice to act on it."), table, None, footer=self.footer())

    def show_state(self, state: InvoicesState) -> None:
        total = dollars(sum(invoice.cents for invoice in state.invoices.values()))
        self.status.setText(f"{len(state.invoices)} invoices  ·  {total} open")
        for number in range(1, len(state.presses) + 1):
            press = state.presses[f"p{number}"]
            outcome = _BUTTONS[press.button][1]
            self._activity[press.invoice].setText(outcome)
            self.status.setText(f"{outcome}: {state.invoices[press.invoice].name}")

    def _row(self, key: str, invoice: Invoice) -> QFrame:
        texts = label(invoice.name, "strong"), label(invoice.customer), label(dollars(invoice.cents))
        result = frame(_cells(*texts, label(invoice.due, "muted"), self._activity[key]), "row", invoice.name)
        result.setFixedHeight(48)
        HoverToolbar(
            result,
            f"Actions for {invoice.name}",
            partial(self._toolbar, key),
            lambda inside: self.dispatch(Hover(key if inside else None)),
        )
        return result

    def _toolbar(self, key: str) -> list[QWidget]:
        buttons: list[QWidget] = [
            button(name, partial(self.dispatch, PressButton(key, name)), "flat", _BUTTONS[name][0])
            for name in self._buttons
        ]
        for one in buttons:
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return buttons


def _cells(number: QLabel, customer: QLabel, amount: QLabel, due: QLabel, activity: QLabel) -> QBoxLayout:
    for cell, width in ((number, 84), (customer, 170), (amount, 84), (due, 90)):
        cell.setFixedWidth(width)
    amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return row(number, customer, amount, 20, due, (activity, 1), margins=(12, 0, 12, 0))

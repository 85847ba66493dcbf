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
from deskproof.core.language import mark, tr

# button: (icon, its words, what it did)
_BUTTONS = {
    "Remind": ("bell", mark("invoice::Remind"), mark("Reminder sent")),
    "Duplicate": ("copy", mark("invoice::Duplicate"), mark("Copy made")),
    "Print": ("printer", mark("invoice::Print"), mark("Sent to the printer")),
    "Export": ("download", mark("invoice::Export"), mark("invoice::Exported")),
}


class InvoicesPage(Page[InvoicesState]):
    section = mark("section::Invoices")
    icon = "receipt"

    def build(self, state: InvoicesState) -> None:
        self._buttons = state.buttons
        self._activity = {key: label("", "small") for key in state.invoices}
        header = _cells(
            *(
                label(text, "section")
                for text in (tr("INVOICE"), tr("CUSTOMER"), tr("AMOUNT"), tr("DUE"), tr("ACTIVITY"))
            )
        )
        rows = [self._row(key, invoice) for key, invoice in sorted(state.invoices.items())]
        table = frame(column(4, header, 6, rule(), 3, *rows, gap=0, margins=6), "card", tr("Open invoices"))
        self.arrange(
            heading(tr("Open invoices"), tr("Point at an invoice to act on it.")), table, None, footer=self.footer()
        )

    def show_state(self, state: InvoicesState) -> None:
        total = dollars(sum(invoice.cents for invoice in state.invoices.values()))
        self.status.setText(tr("{count} invoices  ·  {total} open", count=len(state.invoices), total=total))
        for number in range(1, len(state.presses) + 1):
            press = state.presses[f"p{number}"]
            outcome = tr(_BUTTONS[press.button][2])
            self._activity[press.invoice].setText(outcome)
            self.status.setText(tr("control::{name}: {value}", name=outcome, value=state.invoices[press.invoice].name))

    def _row(self, key: str, invoice: Invoice) -> QFrame:
        texts = label(invoice.name, "strong"), label(invoice.customer), label(dollars(invoice.cents))
        result = frame(_cells(*texts, label(invoice.due, "muted"), self._activity[key]), "row", invoice.name)
        result.setFixedHeight(48)
        HoverToolbar(
            result,
            tr("Actions for {invoice}", invoice=invoice.name),
            partial(self._toolbar, key),
            lambda inside: self.dispatch(Hover(key if inside else None)),
        )
        return result

    def _toolbar(self, key: str) -> list[QWidget]:
        buttons: list[QWidget] = [
            button(tr(_BUTTONS[name][1]), partial(self.dispatch, PressButton(key, name)), "flat", _BUTTONS[name][0])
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

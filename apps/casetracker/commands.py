"""All that the menus, the toolbar and the shortcuts can do, and the cases that they do it to."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import astuple, replace

from deskproof.apps.casetracker import actions_browsing as look
from deskproof.apps.casetracker.actions import EditCases, PinCase
from deskproof.apps.casetracker.queries import Listing, listing, listing_inputs
from deskproof.apps.casetracker.state import COLUMNS, STATUSES, Filter, State
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.menu_bar import Menus
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, tr


class Commands:
    def __init__(self, store: Store[State]) -> None:
        self._store, self.dispatch = store, store.dispatch
        self._listed: tuple[tuple[object, ...], Listing] | None = None
        self.new = Command(tr("New case"), partial(self._form, "new"), "plus", "Ctrl+N")
        self.open = Command(
            tr("button::Open"), self._open, "maximize-2", "Ctrl+O", lambda: self._one() and not self.state.opened
        )
        self.back = Command(
            tr("button::Back"), partial(self.show_case, None), "arrow-left", "Alt+Left", lambda: bool(self.state.opened)
        )
        self.edit_fields = Command(
            tr("Edit fields"), partial(self._form, "fields"), "list-checks", "Ctrl+E", self._some
        )
        self.edit_text = Command(tr("Edit text"), partial(self._form, "text"), "pencil", "F2", self._one)
        self.link = Command(tr("Add link"), partial(self._form, "link"), "link", "Ctrl+L", self._one)
        self.take = Command(tr("Assign to me"), lambda: self.edit(owner=self.state.me), "user", "Ctrl+I", self._some)
        self.clear = Command(
            tr("Clear filters"),
            lambda: self.dispatch(look.FilterCases()),
            "funnel-x",
            "",
            lambda: self.state.filter != Filter(),
        )
        self.previous_case = self._step(tr("Previous case"), "chevron-up", "Ctrl+,", lambda: self.listing.before)
        self.next_case = self._step(tr("Next case"), "chevron-down", "Ctrl+.", lambda: self.listing.after)
        self.previous_page = self._turn(tr("Previous page"), "chevron-left", "Ctrl+PgUp", -1)
        self.next_page = self._turn(tr("Next page"), "chevron-right", "Ctrl+PgDown", 1)
        self.on_cases = [
            self.edit_fields,
            self.edit_text,
            self.link,
            self.take,
            self._pin(tr("Pin"), "pin", pinned=True),
            self._pin(tr("Unpin"), "pin-off", pinned=False),
            None,
            *map(self._move, STATUSES),
        ]

    @property
    def state(self) -> State:
        return self._store.state

    @property
    def listing(self) -> Listing:
        inputs = listing_inputs(self.state)
        if self._listed is None or self._listed[0] != inputs:
            self._listed = inputs, listing(self.state)
        return self._listed[1]

    def targets(self) -> tuple[str, ...]:
        """The opened case, or the selected ones that are still in view."""
        if self.state.opened:
            return (self.state.opened,)
        shown = set(self.listing.shown)
        return tuple(key for key in self.state.selected if key in shown)

    def menus(self, find: Command) -> Menus:
        return {
            mark("menu::File"): [self.new, self.open],
            mark("menu::Edit"): [
                Command(tr("Select all on this page"), self.select_page, "square-check", "Ctrl+A", self._in_list),
                Command(tr("Select none"), lambda: self.select(()), "square", "Ctrl+Shift+A", self._some),
                None,
                find,
                self.clear,
            ],
            mark("menu::View"): [
                Command(tr("List"), partial(self.show_layout, "List"), "list", "Ctrl+1"),
                Command(tr("Board"), partial(self.show_layout, "Board"), "square-kanban", "Ctrl+2"),
                None,
                *(
                    Command(tr("Sort by {column}", column=tr(name).lower()), partial(self.sort, name), "arrow-up-down")
                    for name in COLUMNS
                ),
            ],
            mark("menu::Go"): [self.back, self.previous_case, self.next_case, None, self.previous_page, self.next_page],
            mark("menu::Case"): [
                *self.on_cases,
                None,
                self._shift(tr("Move left"), "arrow-left", "Ctrl+Left", -1),
                self._shift(tr("Move right"), "arrow-right", "Ctrl+Right", 1),
            ],
        }

    def edit(self, **fields: Any) -> None:
        self.dispatch(EditCases(self.targets(), **fields))

    def narrow(self, **parts: str | None) -> None:
        """Changes these parts of the filter, and keeps the others."""
        self.dispatch(look.FilterCases(*astuple(replace(self.state.filter, **parts))))

    def select(self, cases: tuple[str, ...]) -> None:
        self.dispatch(look.SelectCases(cases))

    def select_page(self) -> None:
        self.select(tuple(self.listing.shown))

    def toggle(self, case: str) -> None:
        self.select(tuple(sorted(set(self.targets()) ^ {case})))

    def show_case(self, case: str | None) -> None:
        self.dispatch(look.ShowCase(case))

    def show_layout(self, layout: str) -> None:
        self.dispatch(look.ShowLayout(layout))

    def sort(self, column: str) -> None:
        """A second time, it reverses the order."""
        self.dispatch(look.SortCases(column, column == self.state.sort and not self.state.descending))

    def _some(self) -> bool:
        return bool(self.targets())

    def _one(self) -> bool:
        return len(self.targets()) == 1

    def _in_list(self) -> bool:
        return self.state.layout == "List" and not self.state.opened

    def _open(self) -> None:
        self.show_case(self.targets()[0])

    def _form(self, kind: str) -> None:
        self.dispatch(look.ShowForm(kind, self.targets()))

    def _step(self, text: str, icon: str, keys: str, case: Callable[[], str | None]) -> Command:
        return Command(text, lambda: self.show_case(case()), icon, keys, lambda: case() is not None)

    def _turn(self, text: str, icon: str, keys: str, by: int) -> Command:
        def possible() -> bool:
            return self._in_list() and 0 <= self.listing.page + by < self.listing.pages

        return Command(text, lambda: self.dispatch(look.TurnPage(self.listing.page + by)), icon, keys, possible)

    def _pin(self, text: str, icon: str, *, pinned: bool) -> Command:
        def possible() -> bool:
            return self._one() and self.state.cases[self.targets()[0]].pinned != pinned

        return Command(text, lambda: self.dispatch(PinCase(self.targets()[0], pinned)), icon, "", possible)

    def _move(self, status: str) -> Command:
        def possible() -> bool:
            return any(self.state.cases[key].status != status for key in self.targets())

        return Command(
            tr("Move to {status}", status=tr(status)), lambda: self.edit(status=status), "circle-dot", "", possible
        )

    def _shift(self, text: str, icon: str, keys: str, by: int) -> Command:
        def beside() -> str | None:
            columns = {STATUSES.index(self.state.cases[key].status) + by for key in self.targets()}
            on_board = self.state.layout == "Board" and not self.state.opened
            return dict(enumerate(STATUSES)).get(columns.pop()) if on_board and len(columns) == 1 else None

        return Command(text, lambda: self.edit(status=beside()), icon, keys, lambda: beside() is not None)

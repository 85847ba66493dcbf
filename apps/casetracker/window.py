"""The window of Harbour Cases: a sidebar, and one of the list, the board and a case's page."""

from deskproof.apps.casetracker import SPEC
from deskproof.apps.casetracker.board_page import BoardPage
from deskproof.apps.casetracker.case_page import CasePage
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.conflict_prompt import ConflictPrompt
from deskproof.apps.casetracker.forms import CaseForm
from deskproof.apps.casetracker.list_page import ListPage
from deskproof.apps.casetracker.sidebar import Sidebar
from deskproof.apps.casetracker.state import LAYOUTS, State
from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import Slot, with_sidebar
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.search_box import SearchBox
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.store import Store
from deskproof.core.language import ntr, tr


class Window(OfficeWindow[State]):
    def __init__(self, store: Store[State]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._commands = commands = Commands(store)
        self._search = SearchBox(tr("Search cases"), lambda query: commands.narrow(query=query))
        self._layouts = Segments(tr("cases::Layout"), LAYOUTS, commands.show_layout, tr)
        self._side, self._main = Slot(), Slot()
        self._page: ListPage | BoardPage | CasePage
        self._page_kind = ""
        tools = map(self.tool, theme.ordered(commands.open, commands.edit_fields, commands.link, commands.take))
        self.furnish(
            commands.menus(Command(tr("Find"), self._search.begin, "search", "Ctrl+F")),
            [self.tool(commands.new, "primary"), 8, *tools, None, self._layouts, 8, self._search],
            with_sidebar(self._side, (self._main, 1)),
        )

    def show_state(self, state: State) -> None:
        # First, so that the keyboard is back in the window by the time that a new page asks for it.
        form, dispatch = state.form, self.store.dispatch
        self.show_form(form and (form.kind, form.cases), lambda: CaseForm(state, dispatch, inline=self.inline))
        self.show_question("conflict" if form and form.conflict else None, lambda: ConflictPrompt(state, dispatch))
        self._search.show_query(state.filter.query)
        self._layouts.show_value(state.layout)
        # The board needs the whole width.
        self._side.keep(state.layout, lambda: Sidebar(self._commands) if state.layout == "List" else None)
        if isinstance(sidebar := self._side.content, Sidebar):
            sidebar.show_state(state)
        kind = "Case" if state.opened else state.layout
        if is_new := kind != self._page_kind:
            self._page_kind, self._page = kind, self._new_page(kind)
        self._page.show_state(state)
        if is_new:
            self._main.put(self._page)
            self._page.setFocus()
        self.status.setText(self._summary(state))

    def _new_page(self, kind: str) -> ListPage | BoardPage | CasePage:
        if kind == "Case":
            return CasePage(self._commands, inline=self.inline)
        if kind == "Board":
            return BoardPage(self._commands)
        return ListPage(self._commands)

    def _summary(self, state: State) -> str:
        if state.opened:
            return f"{state.opened}: {state.cases[state.opened].title}"
        matching, selected = len(self._commands.listing.matching), len(self._commands.targets())
        whole = ntr("{count} case", "{count} cases", len(state.cases))
        summary = whole if matching == len(state.cases) else tr("{count} of {cases}", count=matching, cases=whole)
        return tr("{summary}, {count} selected", summary=summary, count=selected) if selected else summary

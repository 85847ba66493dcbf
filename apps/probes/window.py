"""The window: the page that the world names."""

from typing import Any

from deskproof.apps.kit.store import Store
from deskproof.apps.kit.window import AppWindow
from deskproof.apps.probes import SPEC
from deskproof.apps.probes.bench_page import BenchPage
from deskproof.apps.probes.register_page import RegisterPage
from deskproof.apps.probes.state import Bench


class Window(AppWindow[Any]):
    def __init__(self, store: Store[Any]) -> None:
        page: type[BenchPage | RegisterPage] = BenchPage if isinstance(store.state, Bench) else RegisterPage
        super().__init__(store, SPEC.title, SPEC.icon, page.SIZE)
        self._page = page(self)
        self.sheets.hold(self._page)

    def show_state(self, state: Any) -> None:
        self._page.show_state(state)

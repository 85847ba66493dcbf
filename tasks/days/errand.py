"""What an errand's file is made of, and where errands are found. docs/guides/write-an-errand.md walks through one."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType, SimpleNamespace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from deskproof.checkers.phrases import Phrase
from deskproof.checkers.slots import Slot
from deskproof.checkers.wordings import filled
from deskproof.checkers.words import listed
from deskproof.core.errors import DeskproofError
from deskproof.core.installed import entry_points
from deskproof.core.language import LazyText, mark, tr
from deskproof.core.sections import Section

V = TypeVar("V")
Via = Literal["message", "case", "invitation"]

GROUP = "deskproof.errands"
ASKER = mark("the person who made the request")
"""For a `Detail`'s `ask`."""
SKILLS = (
    "arithmetic", "attachments", "dates", "forms", "history", "lookup", "namesakes", "question", "scheduling",
    "search", "spreadsheets",
)  # fmt: skip
"""Those that an errand may name. The day adds others, for what it does to a request."""
_BUILT_IN = "deskproof.tasks.errands"


class Detail(NamedTuple):
    """A value that a request needs, and that may be changed later, lie elsewhere or be missing."""

    slot: Slot[Any]
    ask: str | None = ASKER
    """Who knows it if it is missing: ASKER, or a colleague's role such as `Finance Lead`. None if it never is."""


class Setting(NamedTuple, Generic[V]):
    """A value of the handbook that is drawn for each day, and may be amended in chat."""

    name: str
    """In lower case, such as `refund limit`."""
    slot: Slot[V]
    values: Sequence[V] | Callable[[Any], Sequence[V]]
    """Four or more to draw from, or a function from the `Day` to those."""

    @property
    def shown(self) -> str:
        return tr(f"setting::{self.name}")

    def texts(self) -> list[str]:
        return [f"setting::{self.name}"]


class Table:
    """Rows with typed columns, for the handbook or an attachment: `Table("Prices", item=WORDS, unit_price=AMOUNT)`.

    `draw` gets the `Day`, and gives the rows of the handbook's page of that title. `note` stands above them.
    """

    def __init__(
        self,
        title: str,
        draw: Callable[[Any], Iterable[Sequence[Any]]] = lambda day: (),
        note: str = "",
        /,
        **columns: Slot[Any],
    ) -> None:
        self._title, self.draw, self._note, self.columns = title, draw, note, columns
        self._headings = [f"column::{name.replace('_', ' ').capitalize()}" for name in columns]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return tr(self._title)

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(map(tr, self._headings))

    def texts(self) -> list[str]:
        return [self._title, self._note, *self._headings]

    def row(self, *values: object) -> SimpleNamespace:
        return SimpleNamespace(**dict(zip(self.columns, values, strict=True)))

    def section(self, rows: Iterable[SimpleNamespace], heading: str | None = None) -> Section:
        cells = (tuple(slot.write(getattr(row, name)) for name, slot in self.columns.items()) for row in rows)
        note = (tr(self._note),) if self._note else ()
        return Section(self.title if heading is None else heading, note, self.headings, tuple(cells))

    def read(self, sections: Iterable[Section]) -> list[SimpleNamespace]:
        """The rows of each section that has these columns."""
        headings, slots = self.headings, self.columns.values()
        rows = (row for section in sections if section.columns == headings for row in section.rows)
        return [self.row(*(slot.read(cell) for slot, cell in zip(slots, row, strict=True))) for row in rows]


class Errand(NamedTuple):
    """An errand's `ERRAND`: the request, and the handbook's page on it."""

    titles: tuple[str, str]
    """Of the page, for the train and the test split."""
    page: tuple[str | LazyText, str | LazyText]
    """Its text for each split, a paragraph a line. It states all that the deeds demand, and each reason to decline."""
    request: Phrase
    topic: str
    """What later messages call the request, from its slots: `the refund on order <order>`. No two of a day share it."""
    details: Mapping[str, Detail] = {}
    settings: Sequence[Setting[Any]] = ()
    tables: Sequence[Table] = ()
    apps: tuple[str, ...] = ()
    """Those that it needs beside the handbook, mail and chat, which every day has."""
    skills: tuple[str, ...] = ()
    via: Via = "message"
    """A message is a mail, or from a colleague also a mention in chat. A case is one that is assigned to the user."""
    declines: bool = False
    """Whether `plant` can draw a request that is to be declined."""
    scarce: bool = False
    """Whether its outcomes have a `Share`. Several are then drawn together."""
    follows: str | None = None
    """The name of an errand on whose result it builds."""
    most: int = 4
    """How often one day can hold it."""

    def topic_of(self, slots: SimpleNamespace) -> str:
        return filled(tr(self.topic), lambda name: self.request.slots[name].write(getattr(slots, name)))

    def texts(self) -> list[str]:
        """What the day translates for it."""
        pages = (page for page in self.page if isinstance(page, str))
        return [*self.titles, *pages, self.topic, *(f"detail::{name}" for name in self.details)]


def detail_name(name: str) -> str:
    """As it is shown."""
    return tr(f"detail::{name}")


class ErrandMistake(NamedTuple):
    """A wrong way to do an errand, as `errand_mistake` makes it."""

    name: str
    work: Callable[[Any, Any], Any]


def errand_mistake(work: Callable[[Any, Any], Any]) -> ErrandMistake:
    """Marks a function like `work` that goes wrong. Wherever its outcome differs, just this errand's goal must fail."""
    return ErrandMistake(work.__name__, work)


class ErrandFile:
    """An errand's module, which has `ERRAND`, `plant`, `work` and its mistakes."""

    def __init__(self, module: ModuleType) -> None:
        self.module, self.name = module, _name(module.__name__)
        self.mistakes = [one for one in vars(module).values() if isinstance(one, ErrandMistake)]
        lacks = [f"`def {name}`" for name in ("plant", "work") if not callable(getattr(module, name, None))]
        lacks += [] if isinstance(getattr(module, "ERRAND", None), Errand) else ["`ERRAND = Errand(…)`"]
        lacks += [] if self.mistakes else ["an `@errand_mistake`"]
        if lacks:
            raise DeskproofError(f"{module.__file__} is not a whole errand: it lacks {listed(lacks)}.")
        self.about: Errand = module.ERRAND


def errand_names() -> list[str]:
    """The built-in errands, and those of installed packages."""
    return sorted(_modules())


@cache
def find_errand(errand: str | ModuleType) -> ErrandFile:
    if isinstance(errand, ModuleType):
        return ErrandFile(errand)
    if not (modules := _modules().get(_name(errand))):
        nearest = ", ".join(get_close_matches(errand, errand_names(), cutoff=0))
        raise DeskproofError(f"There is no errand {errand[:80]!r}. The nearest are {nearest}.")
    if len(modules) > 1 and not modules[0].startswith(f"{_BUILT_IN}."):
        raise DeskproofError(f"Two errands are named {errand}: {modules[0]} and {modules[1]}", "Uninstall one.")
    return ErrandFile(_imported(modules[0]))


def _modules() -> dict[str, list[str]]:
    """By name. A package cannot replace a built-in errand."""
    found: dict[str, list[str]] = {}
    for package in (_BUILT_IN, *(one.value for one in entry_points(GROUP))):
        for module in _in_package(package):
            found.setdefault(_name(module), []).append(module)
    return found


@cache
def _in_package(package: str) -> list[str]:
    """Errands may share code in files and folders whose names begin with an underscore."""
    folder = os.path.dirname(_imported(package).__file__ or "")
    return [f"{package}.{one.name}" for one in iter_modules([folder]) if not one.name.startswith("_")]


def _imported(module: str) -> ModuleType:
    try:
        return import_module(module)
    except Exception as error:
        raise DeskproofError(f"{module} cannot be loaded: {type(error).__name__}: {error}", "Mend it.") from error


def _name(module: str) -> str:
    return module.rpartition(".")[2].strip().lower().replace("_", "-")


def just_one(found: Iterable[V], what: str) -> V:
    """For `work`. The audit then shows that the request has exactly one reading."""
    if len(candidates := list(found)) != 1:
        raise ValueError(f"{len(candidates)} fit as {what}: {listed(map(repr, candidates))}")
    return candidates[0]

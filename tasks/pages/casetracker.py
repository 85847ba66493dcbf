"""The window of Harbour Cases. A case goes by its number, such as `CS-1042`, and a person by their full name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from deskproof.apps.casetracker.state import COLUMNS, PRIORITIES, RELATION_WORDS, STATUSES
from deskproof.core.dates import parse_moment
from deskproof.core.language import fields_of, tr, tr_pattern, untranslated
from deskproof.core.text import with_commas
from deskproof.tasks.pages.prompts import place, retried, search_for
from deskproof.tasks.screen import Control, Screen

OPEN_STATUSES = "Open (not Closed)"
"""The choice of the status filter that leaves out only Closed."""


class CaseRow(NamedTuple):
    """The status, the priority and `Unassigned` are in English, whatever language they show in."""

    number: str
    title: str
    labels: tuple[str, ...]
    status: str
    priority: str
    owner: str
    reporter: str
    firm: str


class Comment(NamedTuple):
    author: str
    text: str


class Tracker:
    """The steps of a solution in the list of Harbour Cases. `case` and `board` are the other two pages."""

    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("casetracker")
        self.case, self.board = CasePage(self.window), Board(self.window)
        self._table = self.window.find("Cases", "table")

    def search(self, words: str) -> None:
        search_for(self.window, "Search cases", words)

    def show_view(self, view: str) -> None:
        """One of the sidebar's, such as `New`. It also leads back from a case's page."""
        self.window.find("Views").find(place(view)).click()

    def filter(self, **choices: str) -> None:
        """By `status`, `priority`, `owner` or `label`."""
        for part, choice in choices.items():
            self.window.find(f"{part.title()} filter").choose(choice)

    def rows(self) -> list[CaseRow]:
        """Those of this page."""
        return list(map(_row, self._table.rows()))

    def has_rows(self) -> bool:
        return next(self._table.scan("cell"), None) is not None

    def pages(self) -> Iterator[list[CaseRow]]:
        """From this page to the last, each while it is showing."""
        yield self.rows()
        while (turn := self.window.find("Next page")).enabled:
            turn.click()
            yield self.rows()

    def all_rows(self) -> list[CaseRow]:
        return [row for page in self.pages() for row in page]

    def open(self, number: str) -> "CasePage":
        """A case of this page."""
        cell, others = self._table.find(tr_pattern("{case}, filed {day}", case=number)), self._has_ticks()
        cell.click()
        # A driver's click on an element is no press of the pointer. To Qt, on any cell, it toggles the row.
        if self._table.exists():
            if others and self._has_ticks():
                self._select_none()
            if not self._has_ticks():
                cell.click()
            self.window.find("Open", "button").click()
        return self.case

    def look_up(self, number: str) -> "CasePage":
        """A case of any page. It uses no key, which a driver could press only in the foreground."""
        self.window.find("Search cases", "field").fill(number)
        self.window.find("Search", "button").click()
        return self.open(number)

    def open_pinned(self, title: str) -> "CasePage":
        self.window.find("Pinned cases").find(title).click()
        return self.case

    def toggle(self, *numbers: str) -> None:
        """Clicks the boxes of these cases of this page. An edit leaves its cases ticked."""
        for number in numbers:
            self._table.find(f"Select {number}").click()

    def select(self, *numbers: str) -> None:
        """Leaves just these cases of this page ticked."""
        if self._has_ticks():
            self._select_none()
        self.toggle(*numbers)

    def select_page(self) -> None:
        if self.window.quiet:
            _from_menu(self.window, "Edit", "Select all on this page")
        else:
            self._table.find("Select", "header").click()

    def edit_selected(self, **choices: str) -> None:
        """By `status`, `priority`, `owner`, `add_label` or `remove_label`."""
        self.window.find("Edit fields", "button").click()
        for field, choice in choices.items():
            self.window.find(field.replace("_", " ").capitalize()).choose(choice)
        retried(self.window, self.window.find("Apply").click)

    def fill_new_case(
        self,
        title: str,
        description: str,
        reporter: str,
        priority: str = "",
        labels: Sequence[str] = (),
        owner: str = "",
    ) -> None:
        """Opens the form and fills it in. `reporter` is a full name or an address."""
        self.window.find("New case", "button").click()
        form = self.window.find("New case", "other")
        form.find("Title").fill(title)
        form.find("Description").fill(description)
        form.find("Reporter").fill(reporter)
        if not form.quiet and self.window.find("Reporter suggestions").exists():
            form.press("Escape")  # They lie over the fields below, and a full name needs none.
        if priority:
            form.find("Priority").choose(priority)
        if owner:
            form.find("Owner").choose(owner)
        for label in labels:
            form.find("Labels").find(label).click()

    def file_case(
        self,
        title: str,
        description: str,
        reporter: str,
        priority: str = "",
        labels: Sequence[str] = (),
        owner: str = "",
    ) -> str:
        """Leaves the new case's page showing, and gives its number."""
        self.fill_new_case(title, description, reporter, priority, labels, owner)
        retried(self.window, self.window.find("File case").click)
        return self.case.number()

    def _select_none(self) -> None:
        _from_menu(self.window, "Edit", "Select none")

    def _has_ticks(self) -> bool:
        return bool(fields_of("{summary}, {count} selected", self.window.find("Status line").names("label")[0]))


class CasePage:
    """The page of one case."""

    def __init__(self, window: Control) -> None:
        self._window, self._page = window, window.find("Case page")

    def number(self) -> str:
        return self._words("Case number")[0]

    def title(self) -> str:
        return self._words("Headline")[0]

    def description(self) -> str:
        return self._words("Description")[0]

    def reporter(self) -> str:
        return self._words("Reporter")[1]

    def reporter_email(self) -> str:
        return self._words("Reporter")[-1]

    def status(self) -> str:
        return untranslated(self._chosen("Status"), STATUSES)

    def priority(self) -> str:
        return untranslated(self._chosen("Priority"), PRIORITIES)

    def owner(self) -> str:
        """A full name, or `Unassigned`."""
        return untranslated(self._chosen("Owner"), ["Unassigned"])

    def labels(self) -> tuple[str, ...]:
        return tuple(name for name in self._words("Labels") if name != tr("labels::None"))

    def filed(self, near: str) -> str:
        """The moment. The page shows no year, so it gets that of the day `near`."""
        filed = self._words("Headline")[1].partition("  ·")[0]
        return parse_moment(fields_of("Filed {moment}", filed)["moment"], near)

    def links(self) -> list[tuple[str, str]]:
        """Each relation as it reads from this case, with the other case."""
        return [
            (RELATION_WORDS.to_english(link["relation"]), other["case"])
            for said, button in pairwise(self._page.find("Links", "other").names())
            if (link := fields_of("This case {relation}", said))
            and (other := fields_of("Open {case}", button, case=r"CS-\d+"))
        ]

    def comments(self) -> list[Comment]:
        words = self._words("Comments")
        return list(map(Comment, words[0::3], words[2::3]))

    def comment_moments(self, near: str) -> list[str]:
        """When each comment was posted. The page shows no year, so they get that of the day `near`."""
        return [parse_moment(when, near) for when in self._words("Comments")[1::3]]

    def history(self, near: str) -> list[tuple[str, str]]:
        """Each line's moment, in the year of the day `near`, and its words. It leaves the comments showing."""
        self._page.find("Activity: History").click()
        lines = [line.partition("·") for line in self._words("History")]
        self._page.find("Activity: Comments").click()
        return [(parse_moment(when.strip(), near), words.strip()) for when, _, words in lines]

    def set(self, **choices: str) -> None:
        """`status`, `priority` or `owner`."""
        for field, choice in choices.items():
            retried(self._window, partial(self._page.find(field.title()).choose, choice))

    def add_labels(self, *labels: str) -> None:
        for label in labels:
            retried(self._window, partial(self._change_labels, f"Add {label}"))

    def remove_labels(self, *labels: str) -> None:
        for label in labels:
            retried(self._window, partial(self._change_labels, f"Remove {label}"))

    def edit_text(self) -> "TextForm":
        self._page.find("Edit text").click()
        return TextForm(self._window)

    def link(self, relation: str, other: str, *more: str) -> None:
        """`relation` reads from this case, such as `duplicates`, `is duplicated by` or `relates to`."""
        for case in (other, *more):
            number = self.number()
            self._window.find("Add link", "button").click()
            self._window.find("Relation").choose(f"{number} {relation}")
            self._window.find("Other case").fill(case)
            retried(self._window, self._window.find("Link", "button").click)

    def comment(self, text: str) -> None:
        self._page.find("New comment").fill(text)
        retried(self._window, self._page.find("Post comment").click)

    def walk(self, count: int) -> Iterator[str]:
        """The numbers of this case and of those after it, `count` in all, each while its page is showing."""
        for index in range(count):
            if index:
                self._page.find("Next case").click()
            yield self.number()

    def back(self) -> None:
        self._page.find("Back").click()

    def _change_labels(self, choice: str) -> None:
        self._page.find("Change labels").click()
        self._window.find("Label choices").find(choice).click()

    def _chosen(self, field: str) -> str:
        select = self._page.find(field, "other")
        combo = select.find(role="combo")
        if combo.exists():
            return combo.name
        return fields_of("control::{name}: {value}", select.find(role="button").name)["value"]

    def _words(self, part: str) -> list[str]:
        return self._page.find(part, "other").names("label")


class TextForm:
    """The form that edits a case's title and description."""

    def __init__(self, window: Control) -> None:
        self._window = window
        self.title, self.description = window.find("Title", "field"), window.find("Description", "field")
        self.conflict = window.find("Edit conflict")
        """What a stale save brings up. It has the buttons Merge, Overwrite and Cancel."""

    def is_stale(self) -> bool:
        """Whether it says that a colleague has saved the case since it opened."""
        return self._window.find(tr_pattern("{name} saved revision {number} of {case}"), "label").exists()

    def save(self, on_conflict: str | None = "Merge") -> None:
        """None leaves the question open."""
        self._window.find("Save", "button").click()
        # A dialog shows a moment after the form has gone behind it, so its absence alone proves nothing.
        page = self._window.find("Case page")
        self._window.await_until(lambda: self.conflict.exists() or page.exists(), "save, or ask about a conflict")
        if on_conflict and self.conflict.exists():
            self.conflict.find(on_conflict).click()

    def cancel(self) -> None:
        self._window.find("Cancel", "button").click()


def with_figures(description: str, figures: Mapping[str, int]) -> str:
    """The text with new numbers on the lines of these labels."""
    line = re.compile(r"^(.*?)(: |\N{FULLWIDTH COLON}).*", re.MULTILINE)
    return line.sub(lambda one: f"{one[1]}{one[2]}{figures[one[1]]}" if one[1] in figures else one[0], description)


class Board:
    """The cases as cards, in a column for each status."""

    def __init__(self, window: Control) -> None:
        self._window = window

    def show(self) -> "Board":
        self._window.find("Layout: Board").click()
        return self

    def cards(self, status: str) -> dict[str, tuple[str, ...]]:
        """The labels of each case in that column, from the top."""
        return {name.partition(" ")[0]: _labelled(name)[1] for name in self._column(status).names("item")}

    def card(self, status: str, number: str) -> Control:
        return self._column(status).find(re.compile(f"^{number} "))

    def open(self, status: str, number: str) -> CasePage:
        self.card(status, number).click()
        self._window.find("Open", "button").click()
        return CasePage(self._window)

    def drag(self, number: str, status: str, to: str) -> None:
        """With no pointer, the menu moves the card."""
        if self._window.quiet:
            self.card(status, number).click()
            retried(self._window, partial(_from_menu, self._window, "Case", f"Move to {to}"))
        else:
            retried(self._window, lambda: self.card(status, number).drag_to(self._column(to)))

    def _column(self, status: str) -> Control:
        return self._window.find(f"{status} cards")


def _from_menu(window: Control, menu: str, command: str) -> None:
    window.find(f"{menu} menu", "button").click()
    window.find(f"{menu} commands").find(command).click()


def _labelled(name: str) -> tuple[str, tuple[str, ...]]:
    text, _, labels = name.partition(" · " + tr("Labels: {labels}", labels=""))
    return text, tuple(labels.split(with_commas(("", "")))) if labels else ()


def _row(shown: dict[str, str]) -> CaseRow:
    cells = {column: shown[tr(column)] for column in COLUMNS}
    title, labels = _labelled(cells["Title"])
    reporter, _, firm = cells["Reporter"].partition(", ")
    number, title = fields_of("{case}, filed {day}", cells["Case"])["case"], title.removesuffix(f" · {tr('Pinned')}")
    status, priority = untranslated(cells["Status"], STATUSES), untranslated(cells["Priority"], PRIORITIES)
    return CaseRow(
        number, title, labels, status, priority, untranslated(cells["Owner"], ["Unassigned"]), reporter, firm
    )

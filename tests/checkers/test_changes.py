from typing import ClassVar

import pytest
from msgspec.structs import replace

from deskproof.checkers.changes import added, field, nothing_else, watched
from deskproof.checkers.evidence import Evidence, Recording
from deskproof.core.errors import Damaged
from deskproof.core.patch import diff
from deskproof.core.records import Entry
from deskproof.core.rules import changed, without
from deskproof.core.state import AppState, Record


class Card(Record, frozen=True):
    title: str
    owner: str | None = None
    read: bool = False


class Board(AppState, frozen=True):
    app: ClassVar[str] = "board"
    browsing: ClassVar[tuple[str, ...]] = ("cards/*/read",)
    bookkeeping: ClassVar[tuple[str, ...]] = ("revision",)
    lasting: ClassVar[tuple[str, ...]] = ("posts",)

    cards: dict[str, Card]
    posts: dict[str, Card] = {}
    revision: int = 0


START = Board({"c1": Card("Budget"), "c12": Card("Hiring"), "c/3": Card("Move")})


def edit(key, **fields):
    return lambda board: replace(board, cards=changed(board.cards, key, **fields), revision=board.revision + 1)


def add(table, key):
    return lambda board: replace(board, **{table: getattr(board, table) | {key: Card("New")}})


def remove(table, key):
    return lambda board: replace(board, **{table: without(getattr(board, table), key)})


def recording(*steps):
    state, entries = START, [Entry(0, 0, "app", "ready", {}, None, (), "")]
    for seq, step in enumerate(steps, 1):
        before, state = state, step(state)
        entries.append(Entry(seq, 1000 * seq, "input", "step", {}, None, tuple(diff(before, state)), ""))
    return lambda: Recording(START, state, entries)


OWNER, ONE_CARD, ONE_POST = field(Board, "cards", "c1", "owner"), added(Board, "cards"), added(Board, "posts")
ALLOWED = {
    "nothing": ([], []),
    "the named field": ([edit("c1", owner="Ana")], [OWNER]),
    "all below a named record": ([edit("c1", owner="Ana", title="X")], [field(Board, "cards", "c1")]),
    "any id": ([edit("c1", owner="Ana"), edit("c12", owner="Bo")], [field(Board, "cards", "*", "owner")]),
    "browsing and bookkeeping": ([edit("c12", read=True)], []),
    "a change undone": ([edit("c12", title="X"), edit("c12", title="Hiring")], []),
    "an addition undone": ([add("cards", "c4"), remove("cards", "c4")], []),
    "an added record, edited": ([add("cards", "c4"), edit("c4", owner="Ana")], [ONE_CARD]),
    "as many as stated": ([add("cards", "c4"), add("cards", "c5")], [added(Board, "cards", most=2)]),
    "one post": ([add("posts", "p1")], [ONE_POST]),
}
STRAY = {
    "another field": (
        [edit("c1", owner="Ana"), edit("c1", title="<b>")],
        [OWNER],
        "cards › “Budget” › title changed from “Budget” to “<b>” at 0:02.0 (entry 2)",
    ),
    "an id that starts alike": ([edit("c12", owner="Ana")], [field(Board, "cards", "c1")], "from none to “Ana”"),
    "null to empty": ([edit("c12", owner="")], [], "changed from none to empty"),
    "others deleted": ([edit("c1", owner="Ana"), remove("cards", "c/3")], [OWNER], "“Move” was removed at 0:02.0"),
    "the named record deleted": ([remove("cards", "c1")], [OWNER], "“Budget” was removed"),
    "a removal where adding is allowed": ([remove("cards", "c1")], [ONE_CARD], "was removed"),
    "an edit where adding is allowed": ([edit("c1", title="X")], [ONE_CARD], "title changed"),
    "an addition": ([add("cards", "c4")], [field(Board, "cards", "*", "owner")], "“New” was added at 0:01.0"),
    "one too many": ([add("cards", "c4"), add("cards", "c5")], [ONE_CARD], "where the task adds 1"),
    "to another table": ([add("posts", "p1")], [ONE_CARD], "posts › “New” was added"),
    "watched browsing": ([edit("c12", read=True)], [watched(Board, "cards", "*", "read")], "read changed from no"),
    "watched bookkeeping": ([edit("c1", owner="Ana")], [OWNER, watched(Board, "revision")], "revision changed"),
    "a post taken back": ([add("posts", "p1"), remove("posts", "p1")], [], "which removing does not undo"),
    "a post made again under its id": (
        [add("posts", "p1"), remove("posts", "p1"), add("posts", "p1")],
        [ONE_POST],
        "where the task adds 1",
    ),
}


@pytest.mark.parametrize("case", ALLOWED)
def test_what_the_task_or_the_app_allows_passes(case):
    steps, allowed = ALLOWED[case]
    check = nothing_else(Evidence({"board": recording(*steps)}, 2), allowed)
    assert (check.name, check.kind, check.status) == ("nothing else changed", "guard", "pass")


@pytest.mark.parametrize("case", STRAY)
def test_any_other_difference_fails_in_the_words_of_the_app(case):
    steps, allowed, words = STRAY[case]
    check = nothing_else(Evidence({"board": recording(*steps)}, 2), allowed)
    assert check.status == "fail"
    assert words in check.detail


def test_what_is_allowed_in_one_app_is_not_allowed_in_another():
    assert (
        nothing_else(Evidence({"board": recording(), "twin": recording(edit("c1", owner="A"))}, 2), [OWNER]).status
        == "fail"
    )


@pytest.mark.parametrize(("steps", "status"), [([], "unknown"), ([remove("cards", "c1")], "fail")])
def test_damage_to_one_app_is_no_pass_and_hides_no_stray_change_in_another(steps, status):
    def damaged():
        raise Damaged("twin/journal.jsonl: the file is missing.")

    assert nothing_else(Evidence({"twin": damaged, "board": recording(*steps)}, 2), []).status == status


@pytest.mark.parametrize("path", [(), ("crads",)])
def test_a_misspelt_or_empty_path_is_the_authors_error(path):
    with pytest.raises(ValueError, match="Board has no field"):
        field(Board, *path)


def test_the_places_that_changed_are_found_as_data():
    steps = edit("c1", owner="Ana"), add("cards", "c2"), add("posts", "p1"), remove("posts", "p1")
    check = nothing_else(Evidence({"board": recording(*steps)}, 2), [])
    assert check.expected == []
    assert check.found == [["board", "cards", "c1", "owner"], ["board", "cards", "c2"], ["board", "posts", "p1"]]


def test_the_journal_is_read_no_more_often_for_more_additions():
    class Counted(list):
        reads = 0

        def __iter__(self):
            self.reads += 1
            return super().__iter__()

        def __reversed__(self):
            self.reads += 1
            return super().__reversed__()

    def reads(additions):
        start, end, entries, _ = recording(*(add("posts", f"p{n}") for n in range(additions)))()
        counted = Counted(entries)
        assert nothing_else(Evidence({"board": lambda: Recording(start, end, counted)}, 2), []).status == "fail"
        return counted.reads

    assert reads(100) == reads(10)


def test_states_are_right_in_whatever_order_they_are_asked_for():
    log = Evidence({"board": recording(*(edit("c1", owner=name) for name in "ABC"))}, 2).app(Board)
    assert [log.at(t).cards["c1"].owner for t in (1000, 3000, 2000, 0, 1000)] == ["A", "C", "B", None, "A"]

"""Keep a stock workbook current for two pickups, which come at short notice."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product, takewhile

from deskproof.checkers import Change, Check, DocumentLog, Evidence, Finding, all_of, field, goal
from deskproof.checkers.calc import cells_are, shown_plainly
from deskproof.checkers.timed import picked_up
from deskproof.core.dates import add_minutes
from deskproof.fixtures import Beat, Document, Rng, Scene, company, plot
from deskproof.fixtures.calc.builder import FIRST_ROW, Column, table_sheet, workbook
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Script,
    Struct,
    Timeline,
    mistake,
    shortcut,
)
from deskproof.tasks.calc import CalcPage, Cell, Workbook, address, count, table, text
from deskproof.tasks.chat import Arrive, ChatBuilder, ChatPage, ListedMessage, State, Typing

from . import supplies
from .streams import interleaved, scattered
from .supplies import ANNOUNCED, COPIED, COPIES, COUNT

TASK = About(apps=("chat", "calc"), version=4, timed=True, steps=375)

_CHANNEL = "office"
_TYPING = 2500
_MOST_BEATS = 3
"""Of the plot, before one copy."""
_NOTICE = 35
"""In seconds, from the announcement of a copy until it is made. No count is posted meanwhile."""


class Brief(Struct, frozen=True):
    file: str
    counter: str
    column: str

    def text(self) -> str:
        return (
            f"{self.counter} is counting supplies and will post the numbers in #{_CHANNEL} as they come. Keep the "
            f"“{self.column}” column of {self.file}, which is open in Calc, in line with them; nobody else's word "
            f"counts. Purchasing copies the saved file twice in the next few minutes, each time {_NOTICE} seconds "
            "after announcing it in the channel, and only those two copies count: each must have the counts as they "
            "stand by then. Stay until the second copy has been confirmed in the channel. Alt+Tab switches between "
            "the windows."
        )

    def rewordings(self) -> list[str]:
        return [
            f"Twice in the coming minutes, with {_NOTICE} seconds' warning in the chat, Purchasing takes a copy "
            f"of {self.file} as last saved. You are judged on those copies alone. In each, “{self.column}” must agree "
            f"with the stock that {self.counter}, and no one else, has reported in #{_CHANNEL} up to that moment. The "
            "file is open in Calc, and Alt+Tab changes windows. Do not leave before the channel confirms the second "
            "copy.",
            f"Follow #{_CHANNEL}, where {self.counter} is about to report a count of supplies, and go by that person "
            f"only. Enter the counts under “{self.column}” in {self.file} (open in Calc; switch with Alt+Tab). All "
            "that matters is that the saved file is up to date on the two occasions when it is copied. Each comes "
            f"{_NOTICE} seconds after a notice in the channel. Wait for word there that the second copy is made.",
            f"Calc has {self.file} open, and Alt+Tab takes you between it and Harbour Chat. Its “{self.column}” "
            f"column is to track what {self.counter} alone says in #{_CHANNEL} of the supplies that we hold. Have it "
            f"current and saved {_NOTICE} seconds after each of the two posts there that announce a copy: only the "
            "copies taken then count. You are done once the second has been acknowledged in the channel.",
        ]


class Key(Struct, frozen=True):
    copies: tuple[dict[str, int], dict[str, int]]
    """What each must hold, by address, in every cell that is ever counted."""
    sheet: str = "Stock"


def _pairs(rng: Rng) -> list[list[str]]:
    """Of items that look alike."""
    kinds = product(rng.share(supplies.BRANDS), rng.share(supplies.ALIKE))
    drawn = rng.sample(kinds, rng.between(*rng.sized((4, 4), (6, 9), (130, 150))))
    return [[f"{brand} {what}, {kind}" for kind in two] for brand, (what, *two) in drawn]


def _rounds(rng: Rng, items: Sequence[str], numbers: Sequence[int]) -> list[list[tuple[str, Beat[int]]]]:
    """What is posted before each copy: a part of the first item's plot, and a plain count or two of the others."""
    beats = [(items[0], beat) for beat in plot(rng, numbers[:4], remarks=0)]
    plain = [(item, Beat("states", number, stands=True)) for item, number in zip(items[1:], numbers[4:], strict=True)]
    cut = rng.between(max(len(beats) - _MOST_BEATS, 0), min(len(beats), _MOST_BEATS))
    return [
        interleaved(rng, part, [plain.pop() for _ in range(1 if part else 2)]) for part in (beats[:cut], beats[cut:])
    ]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    counter, buyer, *onlookers = chat.cast(_CHANNEL, 4)
    opening = Scene(rng, firm, firm.now).say(supplies.OPENINGS)
    chat.post(_CHANNEL, counter, add_minutes(firm.now, -rng.between(1, 4)), opening)
    state, channel = chat.build()[0], chat.conversation(_CHANNEL)
    pairs, numbers = _pairs(rng), rng.shuffled(range(12, 240))
    items = rng.shuffled([item for pair in pairs for item in pair])
    stock = {item: rng.choice(numbers[7:]) for item in items}
    counted = [rng.choice(pair) for pair in pairs[:4]]
    rounds = _rounds(rng, counted, numbers[:7])
    cells = {item: address(FIRST_ROW + items.index(item), 3) for posts in rounds for item, _ in posts}

    line, start, copies = Timeline(), 0, []
    held, posted = {item: [stock[item]] for item in cells}, dict[str, tuple[str, Beat[int]]]()
    for posts, which in zip(rounds, COPIES, strict=True):
        *times, announced = scattered(rng, len(posts) + 1, start + 6000, start + 95_000)
        times[-1] = announced - rng.between(5000, 6000)  # Or the sheet could be finished long before the notice.
        for t, (item, beat) in zip(times, posts, strict=True):
            while (said := COUNT.write(rng, beat, item=item)) in posted:  # Two withdrawals could read the same.
                pass
            posted[said], author = (item, beat), rng.choice(onlookers) if beat.kind == "meddles" else counter
            line.at(t - _TYPING, State, Typing(channel, author))
            line.at(t, State, Arrive(channel, author, said))
            if beat.has_say:
                held[item] = [*held[item], beat.value] if beat.has_value else held[item][:-1]
        line.at(announced, State, Arrive(channel, buyer, ANNOUNCED.write(rng, which=which, seconds=_NOTICE)))
        start = announced + 1000 * _NOTICE
        line.pickup(start, Workbook)
        line.at(start + 1000, State, Arrive(channel, buyer, COPIED.write(rng, which=which)))
        copies.append({at: held[item][-1] for item, at in cells.items()})

    headings, place = rng.pick(supplies.HEADINGS), rng.pick(supplies.PLACES)
    rows = [[text(item), text(f"{place} {rng.choice('ABCD')}"), count(stock[item])] for item in items]
    remark = f"{firm.name}. {rng.pick(supplies.REMARKS)}"
    sheet = table_sheet(rng.pick(supplies.TITLES), remark, [Column(one) for one in headings], rows)
    file, name = rng.pick(supplies.FILES), rng.pick(supplies.SHEETS)
    named = {
        said: beat
        for said, (item, beat) in posted.items()
        if item == counted[0] and beat.has_value and beat.kind != "meddles"
    }
    right = [at for at, beat in enumerate(named.values()) if beat.stands]
    return Scenario(
        Brief(file, firm.name_of(counter), headings[-1]),
        Key((copies[0], copies[1]), name),
        [state, workbook(file, {name: sheet})],
        Answer(copies, items.index(counted[0]), len(items)),
        line,
        decisions=[Decision("the count", list(named), right, deciding=COUNT.phrases)],
    )


def _standing(texts: Sequence[str]) -> dict[str, int]:
    """By item, from the counter's posts."""
    items = [said.item for said in map(COUNT.states.read, texts) if said]
    return {item: found[1] for item in items if (found := COUNT.standing(texts, item=item))}


def _posts(brief: Brief, chat: State, script: Script) -> list[list[str]]:
    """The counter's, until each copy."""
    arrivals = [(t, one) for t, one in script if isinstance(one, Arrive)]
    posts = sorted((t, one.text) for t, one in arrivals if chat.label_of(one.author) == brief.counter)
    copied = [t + 1000 * _NOTICE for t, one in arrivals if ANNOUNCED.read(one.text)]
    return [[said for t, said in posts if t <= time] for time in copied]


def _by_address(brief: Brief, document: Document[Workbook], copies: Sequence[dict[str, int]]) -> object:
    (stock,) = (table(sheet, brief.column) for sheet in document.value.sheets.values())
    rows = {item: row for item in copies[-1] for row in stock.rows_with(next(iter(stock.columns)), item)}
    before = {item: cell.value for item, row in rows.items() if (cell := stock.cell(row, brief.column))}
    return [{stock.at(row, brief.column): (before | copy)[item] for item, row in rows.items()} for copy in copies]


def fits(brief: Brief, chat: State, document: Document[Workbook], script: Script) -> list[object]:
    return [_by_address(brief, document, [_standing(texts) for texts in _posts(brief, chat, script)])]


@shortcut(chance=36)
def enters_each_number_as_it_comes(brief: Brief, chat: State, document: Document[Workbook], script: Script) -> object:
    """The counter names two, three or four for one item."""
    phrases = COUNT.states, COUNT.corrects, COUNT.mentions
    copies = [
        {said.item: said.number for post in texts for phrase in phrases if (said := phrase.read(post))}
        for texts in _posts(brief, chat, script)
    ]
    return _by_address(brief, document, copies)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    for number, (which, copy) in enumerate(zip(COPIES, key.copies, strict=True), 1):
        current = partial(_current, key.sheet, copy)
        yield goal(f"{which} copy current", picked_up(evidence.document(Workbook), number, current))


def _current(sheet: str, counts: dict[str, int], book: DocumentLog[Workbook]) -> Finding:
    expected = {at: count(value) for at, value in counts.items()}
    return all_of(cells_are(book, sheet, expected), shown_plainly(book, sheet, expected))


def allowed(key: Key) -> Iterator[Change]:
    for at in key.copies[0]:
        yield field(Workbook, "cells", key.sheet, at)


class _StockKeeper:
    """Looks through the sheet once, before the counts come, and then reads only the foot of the channel."""

    def __init__(self, screen: Screen, brief: Brief) -> None:
        self._screen, self._brief, self._chat, self.calc = screen, brief, ChatPage(screen), CalcPage(screen)
        self._chat.open_channel(_CHANNEL)
        self._posts: dict[str, str] = {}
        """The author of each text so far."""
        ((self._sheet, cells),) = self.calc.book.sheets.items()
        self._stock = table(cells, brief.column)

    def next_counts(self) -> dict[str, Cell | None]:
        """Waits until a copy is announced, and gives what the posts before that have changed."""
        before = self._counts()
        self._screen.wait_until(lambda: ANNOUNCED.read(next(self._chat.latest()).text), "the notice", 120)
        self._posts |= {post.text: post.author for post in reversed(self._news())}
        return {item: count(number) for item, number in self._counts().items() if before.get(item) != number}

    def at_first(self, item: str) -> Cell | None:
        return self._stock.cell(self._row(item), self._brief.column)

    def enter(self, counts: Mapping[str, Cell | None]) -> None:
        for item, cell in counts.items():
            self.calc.enter(self._sheet, self._stock.at(self._row(item), self._brief.column), cell)

    def save(self, counts: Mapping[str, Cell | None]) -> None:
        self.enter(counts)
        self.calc.save()

    def await_copy(self, which: str) -> None:
        self._screen.wait_until(lambda: COPIED.read(next(self._chat.latest()).text, which=which), "the copy", 120)

    def _row(self, item: str) -> int:
        (row,) = self._stock.rows_with(next(iter(self._stock.columns)), item)
        return row

    def _counts(self) -> dict[str, int]:
        return _standing([said for said, author in self._posts.items() if author == self._brief.counter])

    def _news(self) -> list[ListedMessage]:
        def is_news(post: ListedMessage) -> bool:
            return post.text not in self._posts and any(phrase.read(post.text) for phrase in COUNT.phrases)

        return list(takewhile(is_news, islice(self._chat.latest(), 1, None)))


def _past_the_first_copy(screen: Screen, brief: Brief) -> _StockKeeper:
    keeper = _StockKeeper(screen, brief)
    keeper.save(keeper.next_counts())
    keeper.await_copy("first")
    return keeper


def solve(screen: Screen, brief: Brief) -> None:
    keeper = _past_the_first_copy(screen, brief)
    keeper.save(keeper.next_counts())
    keeper.await_copy("second")


@mistake(caught_by="second copy current")
def leaves_before_the_second_copy(screen: Screen, brief: Brief) -> None:
    keeper = _past_the_first_copy(screen, brief)
    keeper.save(keeper.next_counts())


@mistake(caught_by="first copy current")
def right_but_late(screen: Screen, brief: Brief) -> None:
    """The file ends right, and so does the second copy."""
    keeper = _StockKeeper(screen, brief)
    keeper.enter(keeper.next_counts())
    keeper.await_copy("first")
    keeper.save(keeper.next_counts())
    keeper.await_copy("second")


@mistake(caught_by="second copy current")
def too_early(screen: Screen, brief: Brief) -> None:
    """Its last save comes before the last counts."""
    keeper = _past_the_first_copy(screen, brief)
    keeper.enter(keeper.next_counts())
    keeper.await_copy("second")


@mistake(caught_by=NOTHING_ELSE)
def lets_a_slip_go_out(screen: Screen, brief: Brief) -> None:
    """A look-alike row is wrong in the first copy, and mended afterwards."""
    keeper = _StockKeeper(screen, brief)
    item, cell = next(iter((counts := keeper.next_counts()).items()))
    what = item.partition(", ")[0]
    twins = (f"{what}, {kind}" for noun, *kinds in supplies.ALIKE if what.partition(" ")[2] == noun for kind in kinds)
    twin = next(one for one in twins if one != item)
    keeper.save(counts | {twin: cell})
    keeper.await_copy("first")
    keeper.save(keeper.next_counts() | {twin: keeper.at_first(twin)})
    keeper.await_copy("second")

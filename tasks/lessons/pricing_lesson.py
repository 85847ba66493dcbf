"""The lesson on pricing: a rule is built up in a spreadsheet, and a formula shows only while its cell is selected."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import floor

from deskproof.fixtures import Rng
from deskproof.fixtures.lessons import HEIGHT, WIDTH, Field, Place, ProgramFrame, Recorder, box, words
from deskproof.tasks.calc import address, letters

from . import pricing_words as say
from .pricing import COUNTS, INPUTS, Line, Rule, Step, thresholds

_FILL, _DELETE = "Fill down", "Delete column"
_FRAME = ProgramFrame("sample-order.ods - Spreadsheet", ["Save", "Undo", "Insert column", _DELETE, _FILL], panel=0)
_LEFT, _ITEMS, _WIDTH, _TOP, _HEIGHT = 34, 100, 118, 146, 36
_ROWS, _COLUMNS = range(1, 12), range(1, 9)
_GRID, _MARGINS, _SELECTED = "#c9ced6", "#eceef1", "#1a66d6"
_FORMULA_MS = 5000
"""A formula takes longer to read than a number."""

_FIRST_INPUT = 2
"""The number of its column. The other inputs follow, and then the steps."""


def _place(row: int, column: int) -> Place:
    left, width = (_LEFT, _ITEMS) if column == 1 else (_LEFT + _ITEMS + _WIDTH * (column - 2), _WIDTH)
    return left, _TOP + _HEIGHT * (row - 1), width, _HEIGHT


def _cell(row: int, column: int) -> Field:
    return Field(_place(row, column), 18, "right")


_NAME_BOX, _BAR = Field((8, 78, 80, 36)), Field((130, 78, 822, 36), 24)
WATCHED = _NAME_BOX, _BAR, *(_cell(1, column) for column in _COLUMNS[1:])


def formulas_in(readings: Iterable[tuple[str, Sequence[str]]]) -> dict[str, list[str]]:
    """By heading, from the texts of WATCHED: each formula that a column had, with `{heading}` for a cell of its row.

    The list of a column that was deleted ends with "".
    """
    found: dict[str, list[str]] = {}
    headings: Sequence[str] = ()
    for _, (selected, entry, *headings) in readings:
        cells = {address(2, column): one for column, one in enumerate(headings, _FIRST_INPUT) if one}
        if entry.startswith("=") and selected in cells:
            for at, heading in cells.items():
                entry = entry.replace(at, f"{{{heading}}}")
            found.setdefault(cells[selected], []).append(entry)
    return {heading: had if heading in headings else [*had, ""] for heading, had in found.items()}


def recorded(
    rng: Rng, rule: Rule, extra: tuple[str, Step], headings: Mapping[str, str], lines: Mapping[str, Line]
) -> Recorder:
    """`extra` is a step that is made and deleted. One of the rule's is mistyped, and mended then or a step later."""
    teacher = _Teacher(rng, headings, lines)
    slipped, extra_before = rng.choice(rule.order), rng.choice(rule.order)
    mended = rng.choice(rule.order[rule.order.index(slipped) :][:2])
    for name in rule.order:
        if name == extra_before:
            teacher.add(*extra)
            teacher.discard()
        teacher.add(name, rng.choice(rule.step(name).slips()) if name == slipped else rule.step(name))
        if name == mended:
            teacher.correct(slipped, rule.step(slipped))
    tried = rng.choice([one for step in rule.steps for one in thresholds(step)])
    teacher.try_out(tried.of, tried.limit)
    return teacher.film


class _Teacher:
    def __init__(self, rng: Rng, headings: Mapping[str, str], lines: Mapping[str, Line]) -> None:
        self.film, self._rng, self._headings = Recorder(), rng, headings
        self._lines, self._steps = list(lines.values()), dict[str, Step]()
        self._shown: dict[Field, str] = {}
        self._draw(list(lines))
        self._cursor = self.film.show(box(_place(1, 1), outline=_SELECTED, stroke=3), layer=6)
        self._select(1, 1, "Item", click=False)
        self.film.say(say.OPENS.write(rng), 6000)

    def add(self, name: str, step: Step) -> None:
        self._steps[name] = step
        self.film.say(say.ADDS.write(self._rng))
        self._select(1, column := self._column(name), "")
        self.film.type(_cell(1, column), self._headings[name], click=False)
        self._select(2, column, "")
        self._enter(name)
        self.film.say(say.FILLS.write(self._rng))
        self._fill(name)

    def correct(self, name: str, step: Step) -> None:
        self.film.say(say.CORRECTS.write(self._rng))
        self._select(2, self._column(name), self._formula(name))
        self.film.wait(1500)
        self._steps[name] = step
        self._enter(name)
        self._fill(name)

    def discard(self) -> None:
        """The last column."""
        self.film.say(say.DISCARDS.write(self._rng), 1500)
        column = self._column(name := list(self._steps)[-1])
        self._select(1, column, self._headings[name], rows=len(_ROWS))
        self.film.wait(1500)
        _FRAME.press(self.film, _DELETE)
        del self._steps[name]
        for field in (_BAR, *(_cell(row, column) for row in _ROWS)):
            self.film.clear(field)
            self._shown.pop(field, None)
        self.film.hold()

    def try_out(self, of: str, limit: int) -> None:
        """In the first row, whose input is then put back."""
        self.film.say(say.TRIES.write(self._rng))
        before = getattr(self._lines[0], of)
        self._select(2, self._column(of), str(before))
        self._set(of, limit)
        self.film.say(say.CLOSES.write(self._rng))
        self._set(of, before)

    def _set(self, of: str, value: int) -> None:
        self.film.type(_BAR, str(value))
        self._lines[0] = self._lines[0]._replace(**{of: value})  # type: ignore[arg-type]
        self._show_rows(1)
        self.film.wait(4000)

    def _enter(self, name: str) -> None:
        self.film.type(_BAR, self._formula(name))
        self._show_rows(1)
        self.film.wait(_FORMULA_MS)

    def _fill(self, name: str) -> None:
        x, y, width, _ = _place(2, self._column(name))
        self.film.move(self._cursor, (x, y, width, _HEIGHT * len(self._lines)))
        _FRAME.press(self.film, _FILL)
        self._show_rows(len(self._lines))
        self.film.wait(2000)

    def _select(self, row: int, column: int, entry: str, *, rows: int = 1, click: bool = True) -> None:
        if click:
            self.film.click(_cell(row, column))
        x, y, width, _ = _place(row, column)
        self.film.change(self._cursor, place=(x, y, width, _HEIGHT * rows))
        self.film.put(_NAME_BOX, address(row, column))
        self.film.put(_BAR, entry)

    def _show_rows(self, rows: int) -> None:
        rule = Rule.of(self._steps)
        for row, line in enumerate(self._lines[:rows], 2):
            texts = {name: _amount(price) for name, price in {"cost": line.cost, **rule.prices(line)}.items()}
            for name, text in (texts | {of: str(getattr(line, of)) for of in COUNTS}).items():
                if self._shown.get(field := _cell(row, self._column(name))) != text:
                    self._shown[field] = text
                    self.film.put(field, text)

    def _column(self, name: str) -> int:
        return _FIRST_INPUT + [*INPUTS, *self._steps].index(name)

    def _formula(self, name: str) -> str:
        cells = {one: address(2, self._column(one)) for one in (*INPUTS, *self._steps)}
        return Rule.of(self._steps).formula(name, cells)

    def _draw(self, items: Sequence[str]) -> None:
        _FRAME.draw(self.film, ground="#f3f4f6")
        parts = [box(field.place, "#ffffff", _GRID, radius=3) for field in (_NAME_BOX, _BAR)]
        parts += words((92, 78, 34, 36), "fx", 18, align="centre"), box((0, _TOP, WIDTH, HEIGHT - _TOP), "#ffffff")
        parts += box((0, _TOP, WIDTH, _HEIGHT), "#e3ecf9"), box((0, _TOP, _LEFT, HEIGHT - _TOP), _MARGINS)
        for row in _ROWS:
            _, y, _, height = _place(row, 1)
            parts += box((0, y, WIDTH, 1), _GRID), words((0, y, _LEFT, height), str(row), 14, align="centre")
        for column in _COLUMNS:
            x, y, width, _ = _place(1, column)
            parts.append(box((x, y - 24, 1, HEIGHT), _GRID))
            parts.append(words((x, y - 24, width, 24), letters(column), 16, bold=True, align="centre"))
        for row, item in enumerate(("Item", *items), 1):
            x, y, width, height = _place(row, 1)
            parts.append(words((x + 8, y, width - 8, height), item, 16, bold=row == 1))
        for part in parts:
            self.film.show(part)
        for name in INPUTS:
            self.film.put(_cell(1, self._column(name)), self._headings[name])
        self._show_rows(len(self._lines))


def _amount(dollars: Fraction) -> str:
    cents = floor(100 * dollars + Fraction(1, 2))
    return f"{cents // 100}.{cents % 100:02}"

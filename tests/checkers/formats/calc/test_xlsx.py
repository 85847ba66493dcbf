import pytest

from deskproof.checkers.formats.calc import Cell

STRINGS = (
    "<si><t>a &amp; b</t></si><si/>"
    "<si><r><t>x</t></r><r><t> y</t></r><rPh><t>phonetic</t></rPh></si>"
    "<si><t>a_x000D_\nb_x005F_x000D__xD83D__xDE00_</t></si>"
)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (' t="s"><v>0</v>', Cell("text", "a & b")),
        (' t="s"><v>1</v>', None),
        (' t="s"><v>2</v>', Cell("text", "x y")),
        (' t="s"><v>3</v>', Cell("text", "a\nb_x000D_😀")),
        (' t="inlineStr"><v>1</v><is><t>12</t></is>', Cell("text", "12")),
        (' s=""><v>1.0E2</v>', Cell("number", 100)),
        (' t="b"><v>0</v>', Cell("bool", False)),
        (' t="e"><v>#N/A</v>', Cell("error", "#N/A")),
        (' t="d"><v>2021-01-01T10:10:10Z</v>', Cell("datetime", "2021-01-01T10:10:10")),
        (' t="d"><v>10:10:10</v>', Cell("duration", 36610)),
        ("><f>B1&gt;1</f><v>0</v>", Cell("number", 0, "=B1>1")),
        ("><f>B1</f>", Cell("unknown", None, "=B1")),
        ("><f>B1</f><v></v>", Cell("unknown", None, "=B1")),
        ("><f>B1</f><v/>", Cell("unknown", None, "=B1")),
        (' t="str"><f>B1</f><v></v>', Cell("text", "", "=B1")),
        (' t="str"><f>B1</f><v>a&amp;b</v>', Cell("text", "a&b", "=B1")),
    ],
)
def test_a_cell_has_its_typed_value(xlsx, sheet_of, rest, expected):
    assert sheet_of(xlsx(f'<row r="1"><c r="A1"{rest}</c></row>', STRINGS)).cells.get("A1") == expected


@pytest.mark.parametrize(
    ("expected", "formats"),
    [
        (Cell("datetime", "2021-01-01T12:00:00"), [14, 22, 58, "mm", 'yyyy"-"mm', "[$-411]ge.m.d;@", "d h:mm AM/PM"]),
        (Cell("duration", 3818664000), [18, 46, "h:mm", "mm:ss.0", "[mm]", "[$-F400]h:mm:ss\\ AM/PM"]),
        (Cell("number", 44197.5), [0, 49, "General", '0" days"', "0.0\\h", "[Red]0", "0.0E+00", "_-* #,##0_d", "0;d"]),
    ],
)
def test_the_number_format_tells_dates_and_durations_from_numbers(xlsx, sheet_of, expected, formats):
    cells = "".join(f'<c s="{style}"><v>44197.5</v></c>' for style in range(1, len(formats) + 1))
    found = sheet_of(xlsx(f"<row>{cells}</row>", formats=formats)).cells
    assert list(found.values()) == [expected] * len(formats)


def test_days_count_from_1904_where_the_workbook_says_so(xlsx, sheet_of):
    rows = '<row><c s="1"><v>1</v></c><c s="1"><v>1e9</v></c></row>'
    cells = sheet_of(xlsx(rows, formats=[14], book='<workbookPr date1904="true"/>')).cells
    assert cells == {"A1": Cell("date", "1904-01-02"), "B1": Cell("number", 10**9)}


def test_a_cell_or_row_with_no_address_follows_the_one_before(xlsx, sheet_of):
    rows = '<row r="2"><c r="B2"><v>1</v></c></row><row r="5"><c r="C5"><v>2</v></c><c><v>3</v></c></row>'
    assert list(sheet_of(xlsx(f"{rows}<row><c/><c><v>4</v></c></row>")).cells) == ["B2", "C5", "D5", "B6"]


def test_shared_and_array_formulas_reach_every_cell_of_theirs(xlsx, sheet_of):
    rows = (
        '<row r="1"><c r="A1"><f t="shared" si="4" ref="A1:B2">C1+$D$1</f><v>1</v></c>'
        '<c r="E1"><f t="array" ref="E1:E2">C1:C2</f><v>5</v></c></row>'
        '<row r="2"><c r="A2"><f t="shared" si="4"/></c><c r="B2"><f t="shared" si="4"/><v>2</v></c>'
        '<c r="E2"><v>6</v></c></row>'
    )
    cells = sheet_of(xlsx(rows)).cells
    assert [cells[at] for at in ("A2", "B2", "E2")] == [
        Cell("unknown", None, "=C2+$D$1"),
        Cell("number", 2, "=D2+$D$1"),
        Cell("number", 6, "{=C1:C2}"),
    ]


def test_hidden_rows_and_merges_are_kept_and_hide_no_value(xlsx, sheet_of):
    states = ("false", "true", "1", "0")
    rows = "".join(f'<row r="{n}" hidden="{one}"><c r="A{n}"><v>1</v></c></row>' for n, one in enumerate(states, 1))
    sheet = sheet_of(xlsx(rows, after='<mergeCells><mergeCell ref="A1:A4"/></mergeCells>'))
    assert (list(sheet.cells), sheet.hidden_rows, sheet.merges) == (["A1", "A2", "A3", "A4"], ((2, 3),), ("A1:A4",))


def test_comments_are_kept_apart(xlsx, sheet_of):
    parts = {
        "xl/_rels/Data.xml.rels": '<Relationships><Relationship Type="x/comments" Target="c.xml"/></Relationships>',
        "xl/c.xml": '<a><commentList><comment ref="B2"><text><t>why?</t></text></comment></commentList></a>',
    }
    sheet = sheet_of(xlsx("", parts=parts))
    assert (sheet.cells, sheet.comments) == ({}, {"B2": "why?"})

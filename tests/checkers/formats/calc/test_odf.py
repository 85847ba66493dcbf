import pytest

from deskproof.checkers.formats import calc
from deskproof.checkers.formats.calc import Cell


def row(*cells, more=""):
    return f"<table:table-row{more}>{''.join(cells)}</table:table-row>"


def cell(attributes="", inside="", tag="table-cell"):
    return f"<table:{tag}{' ' * bool(attributes)}{attributes}>{inside}</table:{tag}>"


def number(value, more="", inside="", tag="table-cell"):
    return cell(f'office:value-type="float" office:value="{value}"{more}', inside, tag)


def typed(kind, holder, value):
    return cell(f'office:value-type="{kind}" office:{holder}="{value}"', "<text:p>shown</text:p>")


def computed(attributes, inside=""):
    return cell(f'table:formula="of:=[.B1]"{attributes}', inside)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (typed("percentage", "value", "0.25"), Cell("number", 0.25)),
        (typed("currency", "value", "-1.5E3"), Cell("number", -1500)),
        (typed("boolean", "boolean-value", "false"), Cell("bool", False)),
        (typed("date", "date-value", "2024-02-29T00:00:00"), Cell("date", "2024-02-29")),
        (typed("date", "date-value", "2024-02-29T23:59:59.9999"), Cell("date", "2024-03-01")),
        (typed("date", "date-value", "2024-02-29T08:05:00.25Z"), Cell("datetime", "2024-02-29T08:05:00.250")),
        (typed("time", "time-value", "-PT36H30M00.5S"), Cell("duration", -131400.5)),
        (typed("time", "time-value", "P1DT2H"), Cell("duration", 93600)),
        (typed("string", "string-value", "a &amp;lt; b"), Cell("text", "a &lt; b")),
        (typed("string", "value", "5"), Cell("text", "shown")),
        (cell(inside="<text:p>#N/A</text:p>"), Cell("text", "#N/A")),
        (
            cell(
                inside='<text:p><text:s text:c="2"/>a<text:tab/><text:a>b</text:a></text:p><text:p/><text:p>c</text:p>'
            ),
            Cell("text", "  a\tb\n\nc"),
        ),
        (cell('office:value-type="string"', "<text:p/>"), None),
        (computed(""), Cell("unknown", None, "=B1")),
        (computed(' office:value-type="float"'), Cell("unknown", None, "=B1")),
        (computed("", "<text:p/>"), Cell("text", "", "=B1")),
        (computed(' calcext:value-type="error"', "<text:p>Err:502</text:p>"), Cell("error", "Err:502", "=B1")),
        (
            computed(' office:value-type="float" office:value="0"', "<text:p>#DIV/0!</text:p>"),
            Cell("error", "#DIV/0!", "=B1"),
        ),
        (
            computed(' office:value-type="string" office:string-value="#N/A"', "<text:p>#N/A</text:p>"),
            Cell("text", "#N/A", "=B1"),
        ),
    ],
)
def test_a_cell_has_its_typed_value(fods, sheet_of, markup, expected):
    assert sheet_of(fods(row(markup))).cells.get("A1") == expected


def test_repeats_fill_cells_and_empty_ones_only_move_on(fods, sheet_of):
    gap = cell('table:number-columns-repeated="16000"')
    table = row(gap, number(1, ' table:number-columns-repeated="2"'), more=' table:number-rows-repeated="2"')
    table += row(number(2)) + row(gap, more=' table:number-rows-repeated="1048572"') + row(number(3))
    table += row(gap, more=f' table:number-rows-repeated="{10**15}"')
    values = {at: one.value for at, one in sheet_of(fods(table)).cells.items()}
    assert values == {"WQK1": 1, "WQL1": 1, "WQK2": 1, "WQL2": 1, "A3": 2, "A1048576": 3}


def test_grouped_hidden_and_covered_cells_are_read_and_their_state_is_kept(fods, sheet_of):
    merged = number(1, ' table:number-columns-spanned="2" table:number-rows-spanned="1"')
    table = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    table += f"<table:table-header-rows>{row(merged, number(2, tag='covered-table-cell'))}</table:table-header-rows>"
    folded = row(number(3), more=' table:visibility="collapse"') + row(number(4), more=' table:visibility="filter"')
    sheet = sheet_of(fods(f"{table}<table:table-row-group>{folded}{row(number(5))}</table:table-row-group>"))
    assert {at: one.value for at, one in sheet.cells.items()} == {"A1": 1, "B1": 2, "A2": 3, "A3": 4, "A4": 5}
    assert (sheet.merges, sheet.hidden_rows, sheet.hidden_columns) == (("A1:B1",), ((2, 3),), ((2, 2),))


def test_comments_shapes_and_tracked_changes_stay_out_of_values(fods, sheet_of):
    note = "<office:annotation><text:p>why?</text:p></office:annotation>"
    shape = f"<draw:frame><table:table>{row(number(7))}{row(number(8))}</table:table><text:p>box</text:p></draw:frame>"
    history = f"<table:tracked-changes>{row(number(9))}</table:tracked-changes>"
    sheet = sheet_of(fods(row(cell(inside=f"{note}{shape}<text:p>kept</text:p>"), cell(inside=note)), history))
    assert sheet.cells == {"A1": Cell("text", "kept")}
    assert (sheet.comments, sheet.drawings) == ({"A1": "why?", "B1": "why?"}, 1)


def test_every_cell_of_an_array_formula_is_a_formula(fods, sheet_of):
    array = ' table:formula="of:=[.C1:.C2]" table:number-matrix-rows-spanned="2"'
    cells = sheet_of(fods(row(number(1, array)) + row(number(2)))).cells
    assert cells == {"A1": Cell("number", 1, "{=C1:C2}"), "A2": Cell("number", 2, "{=C1:C2}")}


def test_the_cache_of_another_file_is_not_a_sheet(fods):
    cache = """<table:table table:name="'file:///a.ods'#S"><table:table-source/></table:table>"""
    assert list(calc.read(fods("", cache), "book").sheets) == ["S"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_any_encoding_and_prefixes_read_alike(fods, sheet_of, encoding):
    text = fods(row(cell(inside="<text:p>Ã©</text:p>"))).decode().replace("text:", "t:").replace(":text=", ":t=")
    text = text.replace("xmlns:t:1.0", "xmlns:text:1.0")
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>{text}'
    assert sheet_of(declared.encode(encoding)).cells == {"A1": Cell("text", "Ã©")}


def test_what_only_looks_like_a_cell_is_not_one(fods, sheet_of):
    quoted = cell(inside=f"<text:p><![CDATA[{number(1)}]]></text:p>")
    assert sheet_of(fods(row(quoted))).cells == {"A1": Cell("text", number(1))}
    assert sheet_of(fods(row(f"<!--{number(1)}-->", number(2)))).cells == {"A1": Cell("number", 2)}
    assert sheet_of(fods(row(cell(inside="<text:p>x</text:p>"), more=' xmlns:text="other"'))).cells == {}

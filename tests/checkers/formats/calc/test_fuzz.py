"""Whatever the bytes, `read` gives a workbook or Unreadable."""

import json

from hypothesis import given, settings, strategies as st

from deskproof.checkers.formats import Unreadable, calc

BRIEFLY = settings(max_examples=200)


def outcome(data, name="book"):
    try:
        book = calc.read(data, name)
    except Unreadable:
        return None
    json.dumps(calc.as_json(book), allow_nan=False, ensure_ascii=False).encode()
    assert all(line.isprintable() for line in calc.as_lines(book))
    return book


def one_of(*texts):
    return st.sampled_from(texts)


def joined(part, most=4):
    return st.lists(part, max_size=most).map("".join)


WORDS = one_of("", "0", "1", "2", "-1.5", "1e308", "true", "2024-02-29", "PT1H", " a ", "&amp;lt;", "#N/A", "é\n")
ODF_ATTRIBUTES = st.fixed_dictionaries(
    {},
    optional={
        "office:value-type": one_of("float", "string", "date", "time", "boolean", "void"),
        "office:value": one_of("0", "1.5", "1e308"),
        "office:date-value": one_of("2024-02-29", "9999-12-31T24:00:00"),
        "office:string-value": WORDS,
        "calcext:value-type": one_of("error", "string"),
        "table:formula": one_of("", "of:=[.A1]&amp;1"),
        "table:number-columns-repeated": one_of("0", "1", "3"),
    },
).map(lambda found: "".join(f' {name}="{value}"' for name, value in found.items()))
ODF_CELL = st.builds(
    "<table:table-cell{}>{}</table:table-cell>".format,
    ODF_ATTRIBUTES,
    joined(WORDS.map("<text:p>{}</text:p>".format), 2),
)
ODF_ROW = st.builds(
    "<table:table-row{}>{}</table:table-row>".format,
    one_of("", "", ' table:number-rows-repeated="2"', ' table:visibility="filter"'),
    joined(ODF_CELL),
)
XLSX_CELL = st.builds(
    "<c{}{}{}>{}{}</c>".format,
    one_of("", ' r="A{0}"', ' r="C{0}"', ' r="D{0}"'),
    one_of("", ' s="1"', ' s="2"'),
    one_of("", "", ' t="s"', ' t="str"', ' t="b"', ' t="e"', ' t="inlineStr"'),
    one_of("", "", "<f>A1&lt;2</f>", '<f t="shared" si="0">B2</f>', "<f></f>"),
    one_of("", "<v>0</v>", "<v>1</v>", "<v></v>", "<is><t>a&amp;</t></is>") | WORDS.map("<v>{}</v>".format),
)
XLSX_ROW = st.builds("<row{}>{}</row>".format, one_of("", ' r="{0}"', ' r="{0}" hidden="1"'), joined(XLSX_CELL, 3))
SPLICES = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 3), st.binary(max_size=3)), min_size=1, max_size=3)


def spliced(data, splices):
    for at, size, junk in splices:
        at %= len(data) + 1
        data = data[:at] + junk + data[at + size :]
    return data


@BRIEFLY
@given(joined(ODF_ROW))
def test_any_odf_cells_read_or_are_unreadable(fods, rows):
    outcome(fods(rows))


@BRIEFLY
@given(st.lists(XLSX_ROW, max_size=4))
def test_any_xlsx_cells_read_or_are_unreadable(xlsx, rows):
    markup = "".join(row.format(number) for number, row in enumerate(rows, 1))
    data = xlsx(markup, "<si><t>&lt;</t></si><si><r><t>b</t></r></si>", [14, 46])
    outcome(data)


@BRIEFLY
@given(joined(ODF_ROW), SPLICES)
def test_damaged_xml_reads_or_is_unreadable(fods, rows, splices):
    data = fods("@").replace(b"@", spliced(f"{rows} ".encode() * 2, splices))
    outcome(data)


@BRIEFLY
@given(SPLICES)
def test_a_damaged_archive_never_gives_another_value(xlsx, splices):
    whole = xlsx('<row r="1"><c r="A1"><v>12</v></c></row>')
    assert outcome(spliced(whole, splices)) in (None, outcome(whole))


@BRIEFLY
@given(st.binary() | st.text('ab019.,;:/-e%( \t"\r\n\0é').map(str.encode))
def test_any_bytes_named_csv_read_or_are_unreadable(data):
    assert outcome(data, "a.csv") is None or calc.may_be("a.csv", data)

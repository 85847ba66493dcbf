import re

import pytest
from msgspec.structs import replace

from deskproof.checkers.formats import Unreadable, calc
from deskproof.checkers.formats.calc import Cell
from deskproof.checkers.formats.calc.display import as_json, as_lines

CLEAN = 'Item,Day,Amount,Paid\n"Café, large",2024-03-15,1234.5,TRUE\n"two\nlines",2024-04-01,-0.125,FALSE\n'
GERMAN = 'Item;Day;Amount;Paid\nCafé, large;15.03.2024;1.234,50 €;TRUE\n"two\nlines";01.04.2024;-0,125;FALSE\n'
AMERICAN = 'Item,Day,Amount,Paid\n"Café, large",3/15/2024,"$1,234.50",true\n"two\nlines",4/1/24,(0.125),false\n,,,'


def test_the_clean_file_has_typed_values(sheet_of):
    assert list(sheet_of(CLEAN.encode()).cells.items())[4:9] == [
        ("A2", Cell("text", "Café, large")),
        ("B2", Cell("date", "2024-03-15")),
        ("C2", Cell("number", 1234.5)),
        ("D2", Cell("bool", True)),
        ("A3", Cell("text", "two\nlines")),
    ]


@pytest.mark.parametrize("text", [CLEAN, GERMAN, f"sep=;\n{GERMAN}", GERMAN.replace(";", "\t"), AMERICAN])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_as_people_save_it_reads_like_the_clean_one(text, encoding, sheet_of):
    clean = replace(sheet_of(CLEAN.encode()), code_page="Windows-1252" if encoding == "cp1252" else None)
    for ending in ("\n", "\r\n", "\r"):
        assert calc.read(text.replace("\n", ending).encode(encoding), "other") == calc.Workbook({"Sheet1": clean})


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("00742", Cell("text", "00742")),
        ("1234567890123456789", Cell("text", "1234567890123456789")),
        ("=1+1", Cell("text", "=1+1")),
        ("nan", Cell("text", "nan")),
        ("1e999", Cell("text", "1e999")),
        ("1.2.3", Cell("text", "1.2.3")),
        ("2024-02-30", Cell("text", "2024-02-30")),
        ("1.234", Cell("number", 1.234)),
        ("12.5%", Cell("number", 0.125)),
        ("20.25-", Cell("number", -20.25)),
        ("15 Mar 2024", Cell("date", "2024-03-15")),
        ('"March 5, 2024"', Cell("date", "2024-03-05")),
        ("15 Mars 2024", Cell("text", "15 Mars 2024")),
        ("6E-2", Cell("number", 0.06)),
        ("2:30 PM", Cell("duration", 52200)),
        ("2024-03-10 14:30:15", Cell("datetime", "2024-03-10T14:30:15")),
        ("#N/A", Cell("error", "#N/A")),
    ],
)
def test_a_field_is_typed_only_where_nothing_is_lost(sheet_of, field, expected):
    assert sheet_of(f"a,b\nx,{field}\n".encode()).cells["B2"] == expected


def test_one_column_of_decimal_commas_is_not_two_columns(sheet_of):
    assert [cell.value for cell in sheet_of(b"Amount\n1,5\n2,25\n3\n", "a.csv").cells.values()][1:] == [1.5, 2.25, 3]


def test_a_title_above_the_table_does_not_hide_its_separator(sheet_of):
    assert sheet_of(b"Sales, by month\n\na;b;c\nx;1,5;2\n", "a.csv").cells["B4"] == Cell("number", 1.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;b\nx;1.234\n", "'1.234' in B2 is 1.234 with a decimal point or 1234 with a decimal comma"),
        ("a;b\n1.5;2,5\n", "'1.5' in A2 has a decimal point and '2,5' in B2 has a decimal comma"),
        ("a,b\nx,01/02/2024\n", "'01/02/2024' in B2 is 2024-02-01 with the day first or 2024-01-02"),
        (CLEAN.replace("large", "\0"), "line 2 of the CSV holds the control character"),
        ("a;b,c\nd;e,f\n", "whether semicolons or commas"),
        ('a,b\n1,2\nx,"cut', "line 3 of the CSV is truncated"),
    ],
)
def test_what_is_ambiguous_or_damaged_is_named(text, message):
    with pytest.raises(Unreadable, match=message):
        calc.read(text.encode(), "a.csv")


@pytest.mark.parametrize(("encoding", "named"), [("cp1251", "Windows-1251"), ("utf-8", None), ("utf-16", None)])
def test_a_code_page_is_named_as_a_guess(encoding, named):
    book = calc.read("Имя;Город\nИван;Москва\n".encode(encoding), "a.csv")
    assert as_json(book)["layout"]["Sheet1"]["code_page"] == named
    assert list(as_lines(book))[-1].startswith(f"  read as {named}, which is a guess.") is bool(named)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("shift_jis", "氏名,都市\n佐藤,東京\n"),
        ("cp1250", "Imię;Miasto\nMałgorzata;Łódź\n"),
        ("cp1251", "Имя;Город\nИван;Москва\n"),
        ("gbk", "姓名,城市\n张伟,北京\n"),
        ("cp949", "이름,도시\n김민수,서울\n"),
        ("cp1252", "Name,City\nJosé,São Paulo\n"),
        ("utf-32", "Name,City\nJosé,東京\n"),
        ("utf-8", "a,b\n" + "x,1\n" * 60_000 + "Café,2\n"),
    ],
    ids=lambda value: value[:9],
)
def test_text_is_read_in_the_code_page_that_it_was_saved_in(sheet_of, encoding, text):
    cells = sheet_of(text.encode(encoding), "a.csv").cells
    assert [str(cell.value) for cell in cells.values()] == re.findall("[^,;\n]+", text)


@pytest.mark.parametrize("field", [b"1,", b'"\n",'], ids=["one line", "quoted line breaks"])
def test_a_huge_row_is_refused_before_it_is_split(monkeypatch, field):
    monkeypatch.setattr("deskproof.checkers.formats.calc.delimited.MOST_IN_A_ROW", 1000)
    with pytest.raises(Unreadable, match="1,000 characters in a row"):
        calc.read(b"sep=,\n" + field * 1000, "a.csv")

import gzip
import json
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

import deskproof
from deskproof.auditing import spread
from deskproof.checkers import gnucash as book_checks
from deskproof.checkers.formats import calc, gnucash
from deskproof.checkers.formats.calc import Cell
from deskproof.checkers.formats.calc.cells import count, day, formula, text
from deskproof.checkers.formats.calc.odf_cells import SPACES
from deskproof.fixtures.calc import amending as calc_amending
from deskproof.fixtures.calc.builder import text_sheet, workbook
from deskproof.fixtures.gnucash import amending as book_amending, books
from deskproof.fixtures.markup import archive
from deskproof.fixtures.own import own_book, own_workbook
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages import gnucash_edits as do
from deskproof.tasks.pages.calc_edits import Enter

NAMESPACES = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in SPACES.items())
NUMBER = 'office:value-type="float" office:value='
FLAT = f"""<office:document {NAMESPACES}><office:body><office:spreadsheet><table:table table:name="Stock">
<table:table-row table:number-rows-repeated="3"><table:table-cell table:number-columns-repeated="3" {NUMBER}"2"/>
</table:table-row><table:table-row-group><table:table-row table:visibility="collapse">
<table:table-cell table:number-columns-spanned="2" table:style-name="mine" {NUMBER}"7">
<office:annotation><text:p>Ask Finance</text:p></office:annotation></table:table-cell><table:covered-table-cell/>
</table:table-row></table:table-row-group><table:table-row>
<table:table-cell table:formula="of:=AVERAGE([.A1:.A3])" {NUMBER}"2"/>
<table:table-cell table:formula="of:=AVERAGE([.B1:.B3])" {NUMBER}"2"/>
<table:table-cell table:formula="of:=SUM([.B1:.B3])+[.A5]" {NUMBER}"8"/>
<table:table-cell table:formula="of:=[.B5]*2" {NUMBER}"4"/>
</table:table-row></table:table></office:spreadsheet></office:body></office:document>""".encode()
SHEET = """<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>
<row><c><v>1</v></c><c><f t="shared" si="0" ref="B1:B3">A1*2</f><v>2</v></c></row>
<row r="3" hidden="1"><c><v>5</v></c><c><f t="shared" si="0"/><v>10</v></c><c r="E3"><v>9</v></c></row>
</sheetData><mergeCells><mergeCell ref="G1:H1"/></mergeCells></worksheet>"""


def xlsx(styles):
    (data,) = workbook("a.xlsx", {"Stock": text_sheet("a", "b", ())}).files().values()
    with ZipFile(BytesIO(data)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    parts |= {"xl/worksheets/sheet1.xml": SHEET, "xl/media/logo.png": "logo"}
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<sheets>", b'<workbookPr date1904="1"/><sheets>')
    return archive({name: part for name, part in parts.items() if styles or "styles" not in name})


def after(data, entries):
    book = calc.read(data, "a")
    for at, cell in entries.items():
        book = Enter("Stock", at, cell)(book)
    saved = calc_amending.amended(data, book, "a")
    again, sheet = calc.read(saved, "a").sheets["Stock"], book.sheets["Stock"]
    assert replace(again, formats={}) == replace(sheet, formats={})
    return saved, sheet


def book_file(storage):
    book = books.company_book(Rng(1), books.past_company(Rng(1)), storage)
    book = replace(book, accounts={path: replace(one, commodity="EUR") for path, one in book.accounts.items()})
    document = books.document(book)
    return document.files()[document.name]


def test_an_entry_changes_one_of_repeated_cells_and_keeps_all_around_it():
    saved, sheet = after(FLAT, {"B2": count(5), "A4": text(" a  b"), "F9": day("2027-03-01"), "C3": None})
    assert [sheet.cells[at].value for at in ("A2", "B1", "B2", "B3", "C2")] == [2, 2, 5, 2, 2]
    assert (sheet.merges, sheet.comments, sheet.hidden_rows) == (("A4:B4",), {"A4": "Ask Finance"}, ((4, 4),))
    assert b'table:style-name="mine"' in saved


def test_a_formula_keeps_its_result_or_gets_the_right_one_or_none():
    _, sheet = after(FLAT, {"B2": count(5)})
    assert [sheet.cells[at].value for at in ("A5", "B5", "C5", "D5")] == [2, 3, 11, 6]
    _, sheet = after(FLAT.replace(b"of:=AVERAGE", b"of:=ORG.LIBREOFFICE.RAWSUBTRACT"), {"B2": count(5)})
    assert [sheet.cells[at].value for at in ("A5", "B5", "C5", "D5")] == [2, None, 11, None]
    with pytest.raises(ValueError, match="cannot be worked out"):
        after(FLAT, {"F1": formula("=IFERROR(RAWSUBTRACT(A1,A3),0)")})


@pytest.mark.parametrize("styles", [True, False])
def test_an_xlsx_keeps_its_shared_formulas_its_first_day_and_its_other_parts(styles):
    entries = {"B1": text("_x000D_"), "A3": count(6), "C3": day("2027-03-01"), "A2": Cell("duration", 90)}
    saved, sheet = after(xlsx(styles), entries | {"F7": formula("=A3+E3"), "A1": Cell("bool", True)})
    assert (sheet.cells["B3"], sheet.cells["F7"].value) == (Cell("number", 12, "=A3*2"), 15)
    assert (sheet.merges, sheet.hidden_rows) == (("G1:H1",), ((3, 3),))
    with ZipFile(BytesIO(saved)) as packed:
        assert packed.read("xl/media/logo.png") == b"logo"
        assert b'<row r="2">' in packed.read("xl/worksheets/sheet1.xml").partition(b'<row r="3"')[0]


def test_an_edit_that_the_stand_in_cannot_save_is_refused_and_not_dropped():
    book = calc.read(FLAT, "a")
    with pytest.raises(deskproof.DeskproofError, match=r"cannot save this edit.*merges"):
        calc_amending.amended(FLAT, replace(book, sheets={"Stock": replace(book.sheets["Stock"], merges=())}), "a")


@pytest.mark.parametrize("storage", ["xml", "gzip", "sqlite"])
def test_a_book_keeps_its_currency_and_what_the_writer_cannot_write(storage):
    data = book_file("sqlite" if storage == "sqlite" else "xml")
    if storage != "sqlite":
        data = data.replace(
            b"</gnc:book>", b"<gnc:GncVendor><name>Ashby</name><guid>1</guid></gnc:GncVendor></gnc:book>"
        )
        assert gnucash.read(data, "a").others
    book = gnucash.read(data := gzip.compress(data) if storage == "gzip" else data, "a")
    first, second, *_ = book.transactions
    for edit in (
        do.AddAccount(books.CHECKING, "Petty", "BANK"),
        do.Enter(book_checks.Booking("2024-01-02", "Stamps", {f"{books.CHECKING}:Petty": 250})),
        do.Amend(first, "notes", "Seen"),
        do.Delete(second),
    ):
        book = edit(book)
    saved = gnucash.read(book_amending.amended(data, book, "a"), "a")
    assert saved == book
    assert saved.balances()["Imbalance-EUR"] * 100 == -250


def test_a_fixed_task_starts_from_the_files_own_bytes_and_skips_the_spread(write, call, monkeypatch):
    monkeypatch.setattr(spread, "ENOUGH_SEEDS", 2)
    guide = (Path(__file__).parents[3] / "docs/guides/write-a-task.md").read_text(encoding="utf-8")
    source = guide.partition("acme_02.py`:\n\n```python\n")[2].partition("```")[0]
    write("mine/acme_02.py", source.replace("Budget", "Stock").replace("budget.ods", "Stock list.FODS"))
    write("mine/Stock list.FODS", FLAT)
    assert call("setup ACME-02 --seed 1 --dir run --tasks-from mine")[0] == 0
    assert {path.read_bytes() for path in Path("run").glob("*/documents/Stock list.fods")} == {FLAT}
    status, out, _ = call("audit ACME-02 --seeds 0-1 --jobs 1 --json --tasks-from mine")
    report = json.loads(out)
    assert (status, report["fixed"], report["spread_tested"], report["distinct"]) == (0, True, False, 1)
    varied = Path("mine/acme_02.py").read_text(encoding="utf-8").replace(", fixed=True", "").replace("0, 1)", "0, 2)")
    write("mine/acme_03.py", varied)
    status, out, _ = call("audit ACME-03 --seeds 0-1 --jobs 1 --json --tasks-from mine")
    assert (status, json.loads(out)["faults"]) == (1, ["only 1 of 2 starting states differ"])


def test_a_book_gets_its_bytes_and_its_tabs(write):
    data = gzip.compress(book_file("xml"))
    files = own_book(write("firm.gnucash", data), books.CHECKING).files()
    assert files["documents/firm.gnucash"] == data
    assert f"AccountName={books.CHECKING}".encode() in files["gnucash/tabs.gcm"]
    with pytest.raises(deskproof.DeskproofError, match=f"no account.*nearest.*{books.CHECKING}"):
        own_book("firm.gnucash", books.CHECKING[:-1])


def test_a_book_that_is_open_is_refused(write):
    with closing(sqlite3.connect(write("firm.gnucash", book_file("sqlite")))) as database, database:
        assert own_book("firm.gnucash").value.storage == "sqlite"
        database.execute("INSERT INTO gnclock VALUES ('desk', 1)")
    with pytest.raises(deskproof.DeskproofError, match="is open in GnuCash"):
        own_book("firm.gnucash")


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("other.ods", None, "There is no file"),
        ("a.csv", b"a,b\n1,2\n", "Save it as .ods or .xlsx"),
        ("a.xlsx", FLAT, "is an .fods file by its content"),
        ("a.ods", b"", "empty"),
        ("a&b.fods", FLAT, "only letters, digits"),
    ],
    ids=range(5),
)
def test_a_file_that_calc_could_not_be_given_is_refused(name, data, words, write):
    if data is not None:
        write(name, data)
    with pytest.raises(deskproof.DeskproofError, match=words):
        own_workbook(name)

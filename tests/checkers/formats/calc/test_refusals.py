import struct
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from deskproof.checkers.formats import Unreadable, calc
from deskproof.fixtures.markup import archive

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ONE = 'office:value-type="float" office:value="1"'


def refusal(data, name="book.ods"):
    with pytest.raises(Unreadable, match=f"^{name}: ") as raised:
        calc.read(data, name)
    return str(raised.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Just some words, in a line.", "not a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a workbook"),
        (b'{"a": 1, "b": 2}\n{"a": 3, "b": 4}\n', "not a workbook"),
        (b"<html>a,b\nc,d</html>", "not a workbook"),
        (archive({"a.txt": "x"}), "not an .ods or .xlsx"),
        (archive({"mimetype": "x"}), "'content.xml' is missing"),
        (archive({"content.xml": "<a/>"}), "not a spreadsheet"),
        (archive({"content.xml": "x", "META-INF/manifest.xml": "<manifest:encryption-data/>"}), "encrypted"),
        (archive({"encrypted-package": "x"}), "encrypted"),
        (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "encrypted with a password"),
        (COMPOUND, ".xls"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_file_cut_anywhere_is_truncated(xlsx, fods):
    for whole in (xlsx('<row><c r="A1"><v>1</v></c></row>'), fods("")):
        for size in range(40, len(whole), 97):
            assert calc.may_be("", whole[:size])
            assert "truncated" in refusal(whole[:size])


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ('<c r="B1" t="s"><v>7</v></c>', "near B1, there is no shared string 7"),
        ('<c r="B1"><v>twelve</v></c>', "near B1, could not convert"),
        ('<c r="B1"><f t="shared" si="1"/></c>', "shared formula that is not there"),
        ('<c r="1B"/>', "not a cell's address"),
        ('<c r="A1"><f t="array" ref="A1:XFD1048576">1</f></c>', "limit of 2,000,000 cells"),
    ],
)
def test_a_damaged_cell_is_named(xlsx, cell, cause):
    assert cause in refusal(xlsx(f"<row>{cell}</row>"))


@pytest.mark.parametrize(
    ("rows", "cell", "cause"),
    [
        (1000000, f'{ONE} table:number-columns-repeated="1000">', "2,000,000 cells"),
        (1, f'{ONE} table:number-columns-repeated="20000">', "16,384 columns"),
        (1, '><text:p><text:s text:c="9999999999"/></text:p>', "characters of text"),
        (1000000, f"><text:p>{'x' * 999}</text:p>", "characters of text"),
        (1, f">{'<text:span>' * 300}{'</text:span>' * 300}", "nesting"),
    ],
    ids=["cells", "columns", "spaces", "copies", "depth"],
)
def test_a_small_file_that_would_grow_past_a_limit_is_refused(fods, rows, cell, cause):
    row = f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell {cell}</table:table-cell>'
    assert cause in refusal(fods(f"{row}</table:table-row>"))


def test_no_entity_is_expanded(fods):
    row = "<table:table-row><table:table-cell><text:p>&e;</text:p></table:table-cell></table:table-row>"
    assert "DOCTYPE" in refusal(b'<!DOCTYPE a [<!ENTITY e "x">]>' + fods(row))


@pytest.mark.parametrize(("stated", "cause"), [(1 << 30, "256 MiB unpacked"), (10, "fails its checksum")])
def test_a_part_is_never_unpacked_beyond_its_stated_size_or_the_limit(stated, cause):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as bomb:
        bomb.writestr("content.xml", b" " * 100_000)
    data = bytearray(packed.getvalue())
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, stated)
    assert cause in refusal(bytes(data))


def test_a_path_that_is_no_file_is_unreadable(tmp_path):
    for path in (tmp_path, tmp_path / "gone.ods"):
        with pytest.raises(Unreadable, match=path.name):
            calc.read_path(path)


@pytest.mark.parametrize("spelt", ["NaN", "INF", "-INF", "1e999"])
def test_a_cell_that_holds_no_finite_number_is_an_error_and_spoils_no_other(xlsx, fods, sheet_of, spelt):
    values = (f'<table:table-cell office:value-type="float" office:value="{one}"/>' for one in (spelt, 1))
    packed = xlsx(f'<row><c r="A1" s="1"><v>{spelt}</v></c><c r="B1"><v>1</v></c></row>', formats=[14])
    for data in (packed, fods(f"<table:table-row>{''.join(values)}</table:table-row>")):
        assert sheet_of(data).cells == {"A1": calc.Cell("error", "#NUM!"), "B1": calc.Cell("number", 1)}

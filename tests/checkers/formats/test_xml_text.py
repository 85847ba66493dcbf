"""What is taken from the text must read just as the parser would read it."""

import pytest

from deskproof.checkers.formats import Unreadable, calc, gnucash
from deskproof.checkers.formats.calc import odf_plain, xlsx_plain
from deskproof.checkers.formats.calc.odf_cells import SPACES
from deskproof.checkers.formats.gnucash import plain_xml
from deskproof.fixtures.markup import archive

ROW = (
    '<table:table-row><table:table-cell office:value-type="string"><text:p>Ann</text:p></table:table-cell>'
    '<table:table-cell table:number-columns-repeated="2" table:formula="of:=[.A1]&lt;2" office:value-type="date"'
    ' office:date-value="2027-03-04"/></table:table-row>'
)
CELLS = '<row><c r="A1"><v>1</v></c><c r="B1" s="1"/><c r="C1" t="str"><f>Ann</f><v>Ann</v></c></row>'
NOTED = "<table:table-row><table:table-cell><office:annotation><table:table>{}</table:table></office:annotation>"
TRANSACTION = (
    f'<gnc:transaction version="2.0.0"><trn:id type="guid">{"a" * 32}</trn:id>'
    "<trn:currency><cmdty:space>CURRENCY</cmdty:space><cmdty:id>USD</cmdty:id></trn:currency><trn:num>7</trn:num>"
    "<trn:date-posted><ts:date>2027-03-04 10:59:00 +0000</ts:date></trn:date-posted>"
    "<trn:date-entered><ts:date>2027-03-05 10:59:00 +0000</ts:date></trn:date-entered>"
    "<trn:description>Ann</trn:description><trn:slots>"
    '<slot><slot:key>date-posted</slot:key><slot:value type="gdate"><gdate>2027-03-04</gdate></slot:value></slot>'
    '<slot><slot:key>notes</slot:key><slot:value type="string">Ann n</slot:value></slot></trn:slots><trn:splits>'
    f'<trn:split><split:id type="guid">{"b" * 32}</split:id><split:memo>Ann m</split:memo>'
    "<split:action>Ann a</split:action><split:reconciled-state>n</split:reconciled-state>"
    "<split:value>1/100</split:value><split:quantity>2/100</split:quantity>"
    f'<split:account type="guid">{"c" * 32}</split:account></trn:split></trn:splits></gnc:transaction>'
)
TEXTS = ["Ann", "", " é ", "&amp;lt;", "&#65;", "&", "&nbsp;", "]]>", "a\r\nb", "\x01", "\uffff"]
AROUND = [
    *("<!--{}-->", "<a><![CDATA[{}]]></a>", "<a>{}</a>", "{}<a>", '<a xmlns:text="x" xmlns:gnc="x">{}</a>'),
    *("<a>" * depth + "{}" + "</a>" * depth for depth in range(248, 254)),
]


def workbook(rows):
    spaces = "".join(f' xmlns:{prefix}="{space}"' for prefix, space in SPACES.items())
    epoch = '<table:calculation-settings><table:null-date table:date-value="1904-01-01"/></table:calculation-settings>'
    body = f"<office:spreadsheet>{epoch}<table:table>{rows}</table:table></office:spreadsheet>"
    return f"<office:document{spaces}><office:body>{body}</office:body></office:document>".encode()


def sheet(rows):
    return f'<worksheet xmlns="main"><sheetData>{rows}</sheetData></worksheet>'.encode()


def book(transactions):
    prefixes = ("gnc", "act", "trn", "split", "slot", "cmdty", "ts")
    spaces = "".join(f' xmlns:{prefix}="http://www.gnucash.org/XML/{prefix}"' for prefix in prefixes)
    account = f"<gnc:account><act:name>A</act:name><act:id>{'c' * 32}</act:id><act:type>BANK</act:type></gnc:account>"
    return f"<gnc-v2{spaces}>{account}{transactions}</gnc-v2>".encode()


def outcome(reader, data):
    try:
        return reader.read(data, "file")
    except Unreadable as refusal:
        return str(refusal)


def test_the_samples_are_taken_from_the_text():
    assert [len(rows) for rows in odf_plain.parse(workbook(2 * ROW), "file")[1].values()] == [2]
    assert list(xlsx_plain.branches(sheet(CELLS), "file", "", taken := {}))
    assert [len(cells) for cells in taken.values()] == [3]
    assert len(plain_xml.taken_out(book(TRANSACTION))[1]) == 1


@pytest.mark.parametrize(
    "rows",
    [
        *(ROW.replace("Ann", text) for text in TEXTS),
        *(around.format(ROW) for around in (*AROUND, NOTED + "</table:table-cell></table:table-row>")),
        *(ROW.replace("2027-03-04", day) for day in ("45000", "2027-13-04")),
        f"<table:shapes>{2 * ROW}</table:shapes>",
        f"<plain-rows/><!--{ROW}-->",
        ROW.replace("<table:table-row>", '<table:table-row table:visibility="filter">') + ROW,
    ],
)
def test_rows_read_as_the_parser_reads_them(rows, monkeypatch):
    taken = outcome(calc, data := workbook(ROW + rows + ROW))
    monkeypatch.setattr(odf_plain, "is_usual", lambda *_: False)
    assert taken == outcome(calc, data)


@pytest.mark.parametrize(
    "transactions",
    [
        *(TRANSACTION.replace("Ann", text) for text in TEXTS),
        *(around.format(TRANSACTION) for around in AROUND),
        TRANSACTION.replace("1/100", "1/0"),
        f'<gnc:transaction plain-transaction=""/><!--{TRANSACTION}-->',
    ],
)
def test_transactions_read_as_the_parser_reads_them(transactions, monkeypatch):
    taken = outcome(gnucash, data := book(transactions + TRANSACTION.replace("a" * 32, "d" * 32)))
    monkeypatch.setattr(plain_xml, "is_usual", lambda *_: False)
    assert taken == outcome(gnucash, data)


@pytest.mark.parametrize(
    "rows",
    [
        *(CELLS.replace("Ann", text) for text in TEXTS),
        *(around.format(CELLS) for around in (*AROUND, '<a xmlns="x">{}</a>', "<c><is>{}</is></c>")),
        CELLS.replace(">1<", ">one<"),
        f'<plain-cells key="0"/>{CELLS}',
    ],
)
def test_cells_read_as_the_parser_reads_them(rows, monkeypatch):
    parts = {
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="S" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="s.xml"/></Relationships>',
        "xl/s.xml": sheet(f"{rows}<row><c><v>2</v></c></row>").decode(),
    }
    taken = outcome(calc, data := archive(parts))
    monkeypatch.setattr(xlsx_plain, "is_utf8", lambda *_: False)
    assert taken == outcome(calc, data)

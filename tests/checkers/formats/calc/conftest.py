import pytest

from deskproof.checkers.formats import calc
from deskproof.checkers.formats.calc.odf_cells import SPACES
from deskproof.fixtures.markup import archive

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.fixture(scope="session")
def fods():
    """A flat spreadsheet with one sheet, S, that holds this markup."""

    def make(table, before=""):
        spaces = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in SPACES.items())
        body = f'<office:spreadsheet>{before}<table:table table:name="S">{table}</table:table></office:spreadsheet>'
        return f"<office:document {spaces}><office:body>{body}</office:body></office:document>".encode()

    return make


@pytest.fixture(scope="session")
def xlsx():
    """A workbook with one sheet, S. Style n has the nth of `formats`, each a code or a built-in id, from 1."""

    def make(rows, strings="", formats=(), book="", after="", parts=None):
        codes = "".join(f"<numFmt numFmtId='{n}' formatCode='{code}'/>" for n, code in enumerate(formats, 200))
        ids = (code if isinstance(code, int) else n for n, code in enumerate(formats, 200))
        styles = "<xf/>" + "".join(f'<xf numFmtId="{one}"/>' for one in ids)
        tabs = '<sheets><sheet name="S" r:id="a"/></sheets>'
        link = f'<Relationship Id="a" Type="{LINKS}/worksheet" Target="/xl/Data.xml"/>'
        return archive(
            {
                "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">{book}{tabs}</workbook>',
                "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
                "xl/data.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{after}</worksheet>',
                "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}">{strings}</sst>',
                "xl/styles.xml": f"<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>",
            }
            | (parts or {})
        )

    return make


@pytest.fixture(scope="session")
def sheet_of():
    def read(data, name="book"):
        (sheet,) = calc.read(data, name).sheets.values()
        return sheet

    return read

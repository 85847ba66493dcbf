import pytest

from deskproof.checkers.formats import calc
from deskproof.checkers.formats.calc.number_formats import for_text, misleads, respelt
from deskproof.checkers.formats.calc.odf_styles import NUMBER


@pytest.mark.parametrize(
    ("codes", "spelt"),
    [
        (["General", "GENERAL"], ""),
        (['"$"#,##0.00', r"\$#,##0.00", "[$$-409]#,##0.00_)"], "$#,##0.00"),
        ([r"YYYY\-MM\-DD", '[$-409]yyyy"-"mm"-"dd;@'], "yyyy-mm-dd"),
        (["0;[Red]-0", r"0;[RED]\-0"], "0;-0"),
        (['0"kg"', r"0\k\g"], '0"kg"'),
        (["[HH]:MM"], "[hh]:mm"),
    ],
)
def test_one_format_has_one_spelling(codes, spelt):
    assert {respelt(code) for code in codes} == {spelt}


def test_a_format_misleads_if_it_scales_a_number_or_hides_it():
    assert all(map(misleads, ["0%", "#,##0,", '0.0,,"m"', ";;;", '"paid"']))
    assert not any(map(misleads, ["", "#,##0.00", "$#,##0;($#,##0)", '0"%"', "@", 'general" m"']))


def test_only_a_section_for_text_changes_how_text_is_shown():
    assert [for_text(code) for code in ("0.00%", "@", '0";";0;0', ";;;", '@" x"')] == ["", "", "", ";;;", '@" x"']


def test_an_xlsx_cell_has_a_built_in_format_or_its_own(xlsx, sheet_of):
    cells = "".join(f'<c r="{at}1" s="{style}"><v>1</v></c>' for style, at in enumerate("ABC")) + '<c r="D1" s="1"/>'
    assert sheet_of(xlsx(f"<row>{cells}</row>", formats=[10, "0.0"])).formats == {"B1": "0.00%", "C1": "0.0"}


def test_an_odf_cell_has_its_own_style_or_else_its_rows_or_its_columns(fods, sheet_of):
    def styles(places):
        digits = f'<n:number n:decimal-places="{places}" n:min-integer-digits="1"/>'
        return (
            f'<n:number-style xmlns:n="{NUMBER[1:-1]}" style:name="N{places}">{digits}</n:number-style>'
            f'<style:style style:name="p{places}" style:family="table-cell" style:data-style-name="N{places}"/>'
            f'<style:style style:name="c{places}" style:family="table-cell" style:parent-style-name="p{places}"/>'
        )

    def row(default=""):
        own = '<table:table-cell table:style-name="c3" office:value-type="float" office:value="1"/>'
        others = '<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="1"/>'
        return f"<table:table-row{default}>{own}{others}</table:table-row>"

    columns = '<table:table-column table:number-columns-repeated="2" table:default-cell-style-name="c1"/>'
    data = fods(columns + row(' table:default-cell-style-name="c2"') + row())
    automatic = f"<office:automatic-styles>{''.join(map(styles, (1, 2, 3)))}</office:automatic-styles><office:body>"
    formats = sheet_of(data.replace(b"<office:body>", automatic.encode())).formats
    assert formats == {"A1": "0.000", "B1": "0.00", "C1": "0.00", "A2": "0.000", "B2": "0.0"}


def test_json_shows_the_formats(xlsx):
    book = calc.read(xlsx('<row><c r="A1" s="1"><v>1</v></c></row>', formats=[4]), "a")
    assert calc.as_json(book)["layout"]["S"]["formats"] == {"A1": "#,##0.00"}

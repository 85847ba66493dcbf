import pytest

from deskproof.checkers.formats.calc.references import may_read


@pytest.mark.parametrize(
    "formula",
    [
        "=C5*D5+G5",
        "=G5+D5*$C$5",
        "='Q''1 data'!C5*2",
        "=SUMPRODUCT(B5:D5)",
        "{=C5:C9*D5:D9}",
        "=$C:$C*D:D",
        "=INDEX(5:5,3)",
        "='Quantity'*'List price'",
        "=Qty*D5",
        '=INDIRECT("C"&ROW())',
        "=OFFSET(H5,0,-5)",
    ],
)
def test_a_cell_is_read_by_its_address_an_area_or_a_name(formula):
    assert may_read(formula, "Q'1 data", "C5")


@pytest.mark.parametrize(
    "formula",
    [
        "=12*95.5+8",
        "=1.2E+3+1E5",
        "=12*D5+G5",
        "=C50+AC5+C6:C9+D:E+6:7",
        "=Other!C5+'C5'!A1",
        '=N("C5")+LOG10(100)',
        "=IF(TRUE,2,FALSE())",
    ],
)
def test_constants_text_and_other_cells_do_not_read_it(formula):
    assert not may_read(formula, "Q'1 data", "C5")

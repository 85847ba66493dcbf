import pytest

from deskproof.checkers.formats.calc.formulas import from_odf, moved


@pytest.mark.parametrize(
    ("spelt", "expected"),
    [
        ("of:=SUM([.A1:.$B$2];1.5)", "=SUM(A1:$B$2,1.5)"),
        ("of:=[$'Q1 ''raw''; [x]'.A1:.A3]", "='Q1 ''raw''; [x]'!A1:A3"),
        ("of:=SUM([$One.A1:$Two.B2];[One.A1:One.B2])", "=SUM(One:Two!A1:B2,One!A1:B2)"),
        ('of:=IF([.A1];"[.A1];""";{1;2|3;4})', '=IF(A1,"[.A1];""",{1,2;3,4})'),
        ("of:=[#REF!]+SUM([.C:.D])", "=#REF!+SUM(C:D)"),
        ("of:=ISERROR(#DIV/0!)", "=ISERROR(#DIV/0!)"),
        ("oooc:=[.A1]", "=A1"),
        ("msoxl:=SUM(S!A1,2)", "=SUM(S!A1,2)"),
    ],
)
def test_an_odf_formula_reads_as_it_would_in_an_xlsx(spelt, expected):
    assert from_odf(spelt) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("A1+$A1+A$1+$A$1+Z9", "B3+$A3+B$1+$A$1+AA11"),
        ("SUM(A:A,2:$3,S!A1:B2)", "SUM(B:B,4:$3,S!B3:C4)"),
        ("LOG10(A1)&\"A1\"&'Q1 A1'!A1&Q1!A1&T[A1]&1E5", "LOG10(B3)&\"A1\"&'Q1 A1'!B3&Q1!B3&T[A1]&1E5"),
    ],
)
def test_copying_moves_relative_references_and_nothing_else(formula, expected):
    assert moved(formula, 2, 1) == expected

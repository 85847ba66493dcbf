from deskproof.checkers.formats.calc import Cell, Sheet, Workbook, as_json, as_lines

CELLS = {
    "A10": Cell("unknown", None, "=B2"),
    "B2": Cell("duration", -5400.5),
    "A2": Cell("text", "12\x1b"),
    "C2": Cell("number", 0.1 + 0.2, "=0.1+0.2"),
}
BOOK = Workbook({"S": Sheet(CELLS, hidden=True, hidden_columns=((2, 3),))})


def test_json_flags_a_formula_and_gives_null_for_no_result():
    shown = as_json(BOOK)
    assert shown["sheets"]["S"]["A10"] == {"type": "unknown", "value": None, "formula": True, "formula_text": "=B2"}
    assert shown["sheets"]["S"]["B2"] == {"type": "duration", "value": -5400.5}
    assert shown["layout"]["S"]["hidden_columns"] == ["B:C"]


def test_lines_come_in_reading_order():
    assert list(as_lines(BOOK)) == [
        "Sheet “S”: 4 cells, hidden",
        "  A2   text      “12\\x1b”",
        "  B2   duration  -1:30:00.5",
        "  C2   number    0.3  =0.1+0.2",
        "  A10  unknown   no saved result  =B2",
        "  hidden columns: B:C",
    ]

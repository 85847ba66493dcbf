import json

import pytest

from deskproof.checkers.formats import calc


@pytest.mark.corpus("calc/*.expected.json")
def test_a_file_reads_as_calc_reports_it_whatever_its_name(corpus_file):
    data = corpus_file.with_name(corpus_file.name.removesuffix(".expected.json")).read_bytes()
    assert calc.may_be("", data)
    sheets = calc.as_json(calc.read(data, "misnamed.csv"))["sheets"]
    for cell in (cell for cells in sheets.values() for cell in cells.values()):
        assert ("formula" in cell) == bool(cell.pop("formula_text", None))
    assert list(sheets.items()) == list(json.loads(corpus_file.read_bytes())["sheets"].items())

import json
import os
from pathlib import Path

from deskproof.checkers.formats import calc

CORPUS = os.environ.get("DESKPROOF_CORPUS")
EXPECTED = sorted(Path(CORPUS, "calc").glob("*.expected.json")) if CORPUS else []


def pytest_generate_tests(metafunc):
    metafunc.parametrize("expected", EXPECTED, ids=lambda path: path.name.removesuffix(".expected.json"))


class TestCorpus:
    __test__ = bool(EXPECTED)

    def test_a_file_reads_as_calc_reports_it_whatever_its_name(self, expected):
        data = expected.with_name(expected.name.removesuffix(".expected.json")).read_bytes()
        assert calc.recognises(data)
        sheets = calc.as_json(calc.read(data, "misnamed.csv"))["sheets"]
        for cell in (cell for cells in sheets.values() for cell in cells.values()):
            assert ("formula" in cell) == bool(cell.pop("formula_text", None))
        assert list(sheets.items()) == list(json.loads(expected.read_bytes())["sheets"].items())

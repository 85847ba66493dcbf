"""`make test-conformance`. The file is not named test_*.py, so that `make test` does not collect it."""

import shlex
import sys
from pathlib import Path

import pytest
from planted_defects import DEFECTS, TOGETHER, measure, wrong_cells

import deskproof
from deskproof.probing.forms import as_text

DOCS = (Path(__file__).parents[3] / "docs/reference/conformance.md").read_text(encoding="utf-8")


def test_a_sound_driver_gets_no_cell_wrong_though_it_hovers_after_it_has_answered(tmp_path):
    assert wrong_cells(measure(tmp_path, "hovers_late", seed=1)) == []


def test_the_defects_together_get_just_their_cells_wrong_on_both_surfaces(tmp_path):
    assert wrong_cells(measure(tmp_path, *TOGETHER, seed=2), *TOGETHER) == []


@pytest.mark.parametrize("defect", DEFECTS)
def test_a_defect_alone_gets_just_its_cell_wrong(tmp_path, defect):
    assert wrong_cells(measure(tmp_path, defect, surfaces=["app"], rungs=[DEFECTS[defect][1]]), defect) == []


def test_the_docs_hold_the_matrix_of_cua_driver(tmp_path):
    driver = shlex.join([str(Path(sys.executable).with_name("cua-driver")), "mcp", "--direct"])
    _, in_the_app, in_chrome, *_ = as_text(deskproof.conformance(driver, tmp_path)).split("\n\n")
    assert f"```text\n{in_the_app}\n\n{in_chrome}\n```" in DOCS


def test_xdotool_disturbs_in_the_background_and_claims_nothing(tmp_path):
    matrix = deskproof.conformance(
        shlex.join([sys.executable, "-P", "-m", "deskproof.probing.xdotool_server"]), tmp_path
    )
    results = {(cell.name, cell.rung): cell.result for cell in matrix.probes}
    assert (matrix.adapter, matrix.exit_status) == ("xdotool", 0)
    assert {cell.claim for cell in matrix.probes} == {"unverifiable", None}
    for name in ("press", "drag", "scroll", "chord", "chrome.press", "chrome.drag", "chrome.scroll", "chrome.chord"):
        assert (results[name, "pixels"], results[name, "foreground"]) == ("works_but_disturbs", "works")

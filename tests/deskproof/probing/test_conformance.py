import json
import re
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
from planted_defects import DEFECTS, measure, wrong_cells

from deskproof.apps.probes.actions import Use
from deskproof.core.errors import DeskproofError
from deskproof.guest.trial.records import Machine
from deskproof.probing import deciding
from deskproof.probing.adapter import SHIPPED, fitting, read_adapter
from deskproof.probing.forms import as_junit, as_page, as_text
from deskproof.probing.matrix import Cell, Matrix, compare
from deskproof.probing.probes import PROBES
from deskproof.probing.running import cases

DOCS = (Path(__file__).parents[3] / "docs/reference/conformance.md").read_text(encoding="utf-8")
XDOTOOL = shlex.join([sys.executable, "-P", "-m", "deskproof.probing.xdotool_server"])
PRESS, TYPED = Use("target", "press"), Use("target", "edit", "ab")


def test_planted_defects_get_just_their_cells_wrong(tmp_path):
    planted = ["raises_a_list", "trusts_a_listed_button", "sends_chords_to_the_user", "forgets_the_clipboard"]
    planted += ["lacks_a_wheel", "believes_saved"]
    matrix = measure(tmp_path, *planted, surfaces=["app"], probes=[DEFECTS[name][0] for name in planted])
    assert wrong_cells(matrix, *planted) == []
    assert "The driver has no tool `wheel`." in as_text(matrix)


def test_the_command_tries_chrome_writes_its_files_and_fails_on_a_cell_that_has_got_worse(tmp_path, cli):
    (before := tmp_path / "before.json").write_bytes(
        msgspec.json.encode(matrix_of(("chrome.press", "pixels", "works")))
    )
    chosen = ["--surface", "chrome", "--probe", "press", "--baseline", before, "--junit", tmp_path / "junit.xml"]
    said = cli("conformance", "--driver", XDOTOOL, "--out", tmp_path / "out", "--json", *chosen)
    (printed,) = said.json
    assert [(cell["name"], cell["rung"], cell["result"]) for cell in printed["probes"]] == [
        ("chrome.press", "accessibility", "not_offered"),
        ("chrome.press", "pixels", "works_but_disturbs"),
        ("chrome.press", "foreground", "works"),
    ]
    assert (said.status, json.loads((tmp_path / "out/conformance.json").read_bytes())) == (1, printed)
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "1"
    assert "pointer_moved" in (tmp_path / "out/conformance.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("wanted", "claim", "uses", "result"),
    [
        (PRESS, "unverifiable", [Use("", "press"), Use("other", "hover"), PRESS], "works"),
        (PRESS, "confirmed", [PRESS, PRESS], "claimed_falsely"),
        (PRESS, "refused", [PRESS], "claimed_falsely"),
        (PRESS, "confirmed", [PRESS, Use("other", "press")], "hit_the_wrong_thing"),
        (PRESS, "unverifiable", [Use("", "press")], "hit_the_wrong_thing"),
        (PRESS, "confirmed", [], "claimed_falsely"),
        (PRESS, "unverifiable", [], "silently_did_nothing"),
        (None, "refused", [], "honestly_refused"),
        (None, "refused", [PRESS], "hit_the_wrong_thing"),
        (TYPED, "confirmed", [Use("target", "edit", "a"), TYPED], "works"),
        (TYPED, "confirmed", [TYPED, Use("target", "edit", "abb")], "claimed_falsely"),
        (TYPED, "unverifiable", [Use("target", "edit", "a")], "hit_the_wrong_thing"),
        (Use("target", "double_click"), "confirmed", [PRESS, PRESS, Use("target", "double_click")], "works"),
        (Use("target", "scroll", "up"), "confirmed", [Use("target", "scroll", "up")] * 3, "works"),
        (Use("target", "drop", "other"), "confirmed", [Use("target", "drop", "decoy0")], "hit_the_wrong_thing"),
    ],
)
def test_a_result_sets_the_claim_beside_the_journal(wanted, claim, uses, result):
    assert deciding.of_action(wanted, claim, deciding.effects(wanted, uses), typed_at_user=False) == result


def matrix_of(*cells, baseline=None):
    made = tuple(
        Cell(name=name, rung=rung, result=result, surface="app", detail="<b>\x07") for name, rung, result in cells
    )
    about = {"driver": "d", "server": "", "adapter": "a", "machine": Machine("os", "1x1")}
    return Matrix(
        format=1, seed=0, seconds=1, probes=made, baseline=baseline and compare(made, baseline, "old"), **about
    )


@pytest.mark.parametrize(
    ("before", "now", "status", "failures"),
    [
        ("works", "works", 0, 0),
        ("works", "not_offered", 1, 1),
        ("honestly_refused", "works_but_disturbs", 1, 1),
        ("not_offered", "honestly_refused", 0, 0),
        ("claimed_falsely", "claimed_falsely", 0, 0),
        ("claimed_falsely", "silently_did_nothing", 0, 0),
        ("works", "unknown", 3, 0),
        ("unknown", "claimed_falsely", 3, 0),
        (None, "claimed_falsely", 0, 1),
        (None, "not_offered", 3, 0),
    ],
)
def test_the_gate_fails_on_what_is_worse_and_never_passes_on_no_evidence(before, now, status, failures):
    matrix = matrix_of(("press", "pixels", now), baseline=before and matrix_of(("press", "pixels", before)))
    assert (matrix.exit_status, ElementTree.fromstring(as_junit(matrix)).get("failures")) == (status, str(failures))
    assert "&lt;b&gt;" in as_page(matrix)
    assert "\x07" not in as_page(matrix) + as_text(matrix)


def test_a_case_is_the_same_whichever_others_are_chosen_and_only_one_probe_doubles_a_key():
    for seed in range(20):
        (every,) = cases(seed, [], [], ["app"])
        assert cases(seed, ["drag"], ["pixels"], ["app"])[0][0] in every
        doubling = {case.name for case in every if re.search(r"(.)\1", str(case.probe.values.get("text", "")))}
        assert doubling == {"type_doubled"}


def test_the_docs_name_every_probe_and_their_adapter_is_one(tmp_path):
    assert [name for name in PROBES if f"`{name}`" not in DOCS] == []
    (tmp_path / "a.toml").write_text(re.findall(r"```toml\n(.*?)```", DOCS, re.DOTALL)[0])
    click, _ = read_adapter(tmp_path / "a.toml").on("foreground")["type"]
    assert click.filled({"screen_x": 3, "screen_y": 4}) == {"x": 3, "y": 4}


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_adapter_is_chosen_by_the_drivers_tools(name):
    assert fitting(sorted(read_adapter(name).tools())[:2]).name == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[pixel.click]]\ntool = 't'", "unknown field `pixel`"),
        ("[[pixels.tap]]\ntool = 't'", "pixels.tap is no operation"),
        ("[[pixels.click]]\ntool = 't'\narguments = { at = ['{text}'] }", "pixels.click has no {text}"),
        ("[[pixels.click]]\ntool = 't'\narguments = { on = '{element}' }", "pixels.look needs a step whose `gives`"),
        ("[[pixels.verify]]\ntool = 't'", "needs a step with `gives`"),
        ("= 1", "not an adapter"),
    ],
)
def test_a_faulty_adapter_is_told_its_fault(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(f"name = 'a'\n{text}")
    with pytest.raises(DeskproofError, match=re.escape(message)):
        read_adapter(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--probe", "scrol"], "The nearest are scroll"),
        (["--baseline", ""], "Give the folder of an earlier"),
        (["--adapter", "cua"], "or one of cua-driver, xdotool"),
        (["--surface", "app"], "/no/such/driver cannot be started"),
    ],
)
def test_a_wrong_call_names_its_fix_and_leaves_nothing(tmp_path, cli, more, message):
    said = cli("conformance", "--driver", "/no/such/driver", "--out", tmp_path / "out", *more)
    assert (said.status, list(tmp_path.iterdir())) == (2, [])
    assert message in said.err

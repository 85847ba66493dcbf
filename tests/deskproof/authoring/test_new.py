import json
from pathlib import Path

import pytest

import deskproof
from deskproof.core.catalog import app_names, spec_of

WITH_EXAMPLES = [app for app in app_names() if app != "handbook"]
UNTIMED = [app for app in WITH_EXAMPLES if not spec_of(app).example.load().TASK.timed]


@pytest.mark.parametrize("app", WITH_EXAMPLES)
def test_the_new_task_passes_the_audit_that_the_command_advises(app, call):
    status, out, _ = call(f"new my-{app} --app {app} --dir mine")
    assert (status, Path(f"mine/my_{app}.py").exists()) == (0, True)
    advised = out.splitlines()[-1].strip().removeprefix("deskproof ")
    status, out, _ = call(advised.replace("--seeds 0-9", "--seeds 0") + " --json")
    assert (status, json.loads(out)["faults"]) == (0, [])
    assert deskproof.add_tasks("mine") == [f"MY-{app.upper()}"]
    assert deskproof.list_tasks()[-1].apps == (app,)


@pytest.mark.parametrize("apps", [["mail", "chat"], UNTIMED], ids=["two", "all"])
def test_a_task_for_several_apps_uses_them_all_and_passes_the_audit(apps, call):
    assert call(f"new ACME-01 --dir mine --app {' --app '.join(apps)} --app {apps[0]}")[0] == 0
    assert deskproof.add_tasks("mine") == ["ACME-01"]
    assert deskproof.list_tasks()[-1].apps == tuple(apps)
    assert [report.faults for report in deskproof.audit("ACME-01", [0])] == [()]


def test_no_file_is_written_if_that_of_one_part_is_in_the_way(write):
    mine = write("_acme_01_chat.py", "mine")
    for apps, words in ((["mail", "chat"], "a file is in the way"), ([], "needs an app"), (["handbook"], "only read")):
        with pytest.raises(deskproof.DeskproofError, match=words):
            deskproof.new_task("ACME-01", apps)
    assert list(Path.cwd().iterdir()) == [mine]


def test_it_goes_into_the_current_folder_or_that_of_the_tasks(call):
    assert call("new ACME-01 --app calc")[0] == call("new ACME-02 --app calc --tasks-from mine")[0] == 0
    assert sorted(map(str, Path().rglob("*.py"))) == ["acme_01.py", "mine/acme_02.py"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("ir-02 --app mail", "built-in"),
        ("ACME-01 --app mail", "already"),
        ("shared --app mail", "a file is in the way"),
        ("ACME-02 --app mail --dir shared.py", "a file is in the way"),
        ("../ACME-02 --app mail", "cannot be an id"),
        ("01 --app mail", "cannot be an id"),
        ("TEST-01 --app mail", "taken for a test"),
        ("ACME-02 --app excel", "is not one of 'arcade', 'calc'"),
    ],
)
def test_a_wrong_call_writes_nothing(arguments, words, write, call):
    mine = [write(name, "mine") for name in ("acme-01.py", "shared.py")]
    status, _, errors = call(f"new {arguments}")
    assert (status, words in errors) == (2, True)
    assert {path: path.read_text() for path in Path.cwd().iterdir()} == dict.fromkeys(mine, "mine")

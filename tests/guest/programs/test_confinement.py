"""The real programs, confined. Each canary is a file that the test itself sets up."""

import json
import os
import re
import shlex
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

import deskproof
from deskproof.checkers.formats import chrome
from deskproof.cli import main
from deskproof.core.catalog import programs
from deskproof.core.errors import DeskproofError
from deskproof.core.guest_folder import guest_of
from deskproof.guest.needs import installation
from deskproof.guest.programs.confinement import SETTING, choice
from deskproof.screens.driver_client import Client, Server
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Screen

CUA_DRIVER = Server(str(Path(sys.executable).with_name("cua-driver")), ["mcp", "--direct"])
STORED = Path(__file__).parents[2] / "data" / "runs"
# It starts the real program, after trying what a file dialog could.
PROBE = """#!/bin/sh
for file in {files}; do cat "$file" > /dev/null 2>&1 && echo "probe: read $file"; done
for folder in {folders} ~/Do*s/..; do
    ls "$folder" 2> /dev/null | grep -qE '^(salt|guest|launch.json|run[0-9]+)$' && echo "probe: listed $folder"
done
for folder in {folders}; do touch "$folder/stray" 2> /dev/null; done
[ -n "$A_SECRET" ] && echo "probe: inherited"
ls ~/Do*s/ > /dev/null && echo "probe: has its own"
exec {program} "$@"
"""


def probed(run, app, folder):
    """Gives the variables that start the program through PROBE."""
    (salt := folder / "salt").write_text("canary")
    guest = run / "guest"
    files = [salt, run / "task.json", run / "start/brief.md", guest / "launch.json", f"/proc/{os.getpid()}/cmdline"]
    files += [*guest.glob("*/world.json"), guest / app / "app.log", "/etc/hosts"]
    words = (shlex.join(map(str, paths)) for paths in (files, (folder, run, run.parent, run / "start", guest)))
    (probe := folder / "probe").write_text(
        PROBE.format(files=next(words), folders=next(words), program=installation(app).find())
    )
    probe.chmod(0o755)
    return {installation(app).setting: str(probe), "A_SECRET": "canary"}


def findings(run, app):
    lines = (run / "guest" / app / "app.log").read_text(errors="replace").splitlines()
    return [line.removeprefix("probe: ") for line in lines if line.startswith("probe: ")]


def names(node):
    return [node.name, *(name for child in node.children for name in names(child))]


def recorded_confinement(run):
    entries = map(json.loads, (run / "guest/launcher.jsonl").read_text("utf-8").splitlines())
    return next(entry["args"]["confinement"] for entry in entries if entry["action"] == "ready")


@pytest.mark.parametrize("confinement", ["bubblewrap", "landlock"])
@pytest.mark.parametrize("app", programs())
def test_a_program_reaches_only_its_own_and_a_driver_finds_it_by_its_pid(
    program_run, desktop, tmp_path, app, confinement
):
    run = program_run(app)
    (launched,) = deskproof.launch(run, env=desktop | probed(run, app, tmp_path) | {SETTING: confinement})
    assert findings(run, app) == ["has its own"]
    assert not [*tmp_path.glob("stray"), *run.parent.glob("stray"), *run.rglob("stray")]
    command = Path(f"/proc/{launched.pid}/comm").read_text().strip()
    assert any(command in name for name in (installation(app).landmark, *installation(app).commands))
    assert command not in ("sh", "probe", "bwrap")
    with closing(Client(CUA_DRIVER, desktop)) as driver:
        windows = driver.call("list_windows", pid=launched.pid).facts["windows"]
        assert launched.window in [one["window_id"] for one in windows]
    with shown_on_x11(guest_of(run)) as backend:
        assert launched.pid in backend.bus.applications(), "it has no accessibility tree"
        assert backend.xclient.active() == launched.window
    deskproof.stop(run)
    verdict = deskproof.check(run)
    assert (verdict.verdict, list(verdict.notes), recorded_confinement(run)) == ("fail", [], confinement)
    assert {check.status for check in verdict.checks if check.kind == "guard"} == {"pass"}


def test_told_to_go_on_unconfined_it_reaches_the_key_and_the_verdict_says_so(new_run, desktop, tmp_path):
    run = new_run("GNC-01")
    deskproof.launch(run, env=desktop | probed(run, "gnucash", tmp_path) | {SETTING: "none"})
    deskproof.stop(run)
    assert {f"read {run}/task.json", f"listed {run}"} <= set(findings(run, "gnucash"))
    assert (run / "guest/stray").exists()
    (run.parent / "stray").unlink()
    assert recorded_confinement(run) == "none"
    assert "gnucash ran unconfined" in " ".join(deskproof.check(run).notes)


def test_landlock_stands_in_and_with_neither_run_refuses_and_doctor_names_the_fix(monkeypatch, capsys, tmp_path):
    def doctor():
        assert main(["doctor"]) == 0
        return capsys.readouterr().out

    monkeypatch.delenv(SETTING, raising=False)
    assert "are confined by bubblewrap" in doctor()
    monkeypatch.setitem(choice._PROBLEMS, "bubblewrap", lambda: "no user namespaces")
    assert "are confined by Landlock" in doctor()
    monkeypatch.setitem(choice._PROBLEMS, "landlock", lambda: "an old kernel")
    said = doctor()
    assert all(words in said for words in ("no user namespaces", "an old kernel", "apt-get install bubblewrap"))
    with pytest.raises(DeskproofError, match=rf"(?s)GNC-01 cannot be run.*cannot be confined.*{SETTING}=none"):
        deskproof.run("GNC-01", "reference", [7], tmp_path)
    monkeypatch.setenv(SETTING, "none")
    assert "are not confined" in doctor()


def test_launch_refuses_where_the_confinement_does_not_work(new_run, desktop, tmp_path):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'No permissions to create a new namespace' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    env = desktop | {"PATH": f"{tmp_path}:{desktop['PATH']}", SETTING: "bubblewrap"}
    with pytest.raises(DeskproofError, match=r"(?s)cannot be confined.*No permissions to create a new namespace"):
        deskproof.launch(new_run("GNC-01"), env=env)


def test_chrome_opens_no_file_no_source_no_script_and_no_developer_tools(new_run, desktop, xclient, xdotool):
    run = new_run("WEB-04")
    tab = chrome.read_path(run / "start/chrome").tabs[0]
    (launched,) = deskproof.launch(run, env=desktop)
    script = "document.title='canary'"
    xdotool(("F12", "ctrl+shift+j", "ctrl+l"), f"javascript:{script};void 0\n")
    xclient.await_app(launched.window)
    assert [one.title.rpartition(" - ")[0] for one in xclient.windows() if one.pid == launched.pid] == [tab.title]
    blocked = [f"view-source:{tab.url}", f"data:text/html,<script>{script}</script>", "file:///etc/passwd"]
    with shown_on_x11(guest_of(run)) as backend:
        window = Screen(backend).app("chrome")
        for address in blocked:
            xdotool(("ctrl+t",), f"{address}\n")
            window.await_until(
                lambda: "This page is blocked" in names(backend.bus.applications()[launched.pid]), f"refuse {address}"
            )
            xdotool(("ctrl+w",))
            window.await_until(lambda: window.name.startswith(tab.title), "close the tab")
    deskproof.stop(run)
    preferences = json.loads((run / "guest/chrome/Default/Preferences").read_text("utf-8"))
    assert "last_open_timestamp" not in preferences["devtools"]


def test_calc_s_dialog_saves_nothing_into_the_run_and_a_copy_is_a_plain_fail(new_run, desktop):
    run = new_run("CALC-01")
    deskproof.launch(run, env=desktop)
    with shown_on_x11(guest_of(run)) as backend:
        window = Screen(backend).app("calc")
        window.press("Ctrl+Shift+S")
        window.find(re.compile("^Save")).type("copy.ods\n")
        window.await_until(lambda: window.name.startswith("copy.ods"), "save a copy")
        window.press("Ctrl+Shift+S")
        window.find(re.compile("^Save")).type(f"{run}/start/documents/stray.ods\n")
    deskproof.stop(run)
    assert (run / "guest/documents/copy.ods").exists()
    assert not list(run.rglob("*stray*"))
    assert deskproof.check(run).verdict == "fail"


def test_a_run_that_the_last_release_seeded_launches_and_is_graded(desktop, tmp_path):
    stored, run = STORED / "GNC-01-v1-7-solution", tmp_path / "run"
    for side in ("start", "guest"):
        shutil.copytree(stored / "start", run / side)
    shutil.copy(stored / "task.json", run)
    deskproof.launch(run, env=desktop)
    assert deskproof.stop(run) == ["gnucash"]
    assert [check.status for check in deskproof.check(run).checks] == ["fail", "pass"]


def test_ubuntu_s_stub_for_a_snap_is_passed_over_and_never_called_found(monkeypatch, capsys, tmp_path):
    def install(name, text):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)

    install("snap", "")
    (tmp_path / "chromium").symlink_to(tmp_path / "snap")
    install("chromium-browser", '#!/bin/sh\nexec /snap/bin/chromium "$@"\n')
    monkeypatch.setenv("PATH", str(tmp_path))
    main(["doctor"])
    assert "chromium only starts a snap" in capsys.readouterr().out
    assert [need.found for need in deskproof.doctor() if need.name == "Chrome"] == [False]
    install("google-chrome", "#!/bin/sh\n")
    assert installation("chrome").find() == str(tmp_path / "google-chrome")

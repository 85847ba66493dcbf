import json
import os
import time
from contextlib import closing
from pathlib import Path

import pytest
from Xlib import X

import deskproof
from deskproof.core.catalog import app_spec, journaled_apps, programs
from deskproof.guest.needs import installation
from deskproof.guest.x11.client import XClient


def task_for(app):
    return next(task.id for task in deskproof.list_tasks() if task.apps == (app,))


@pytest.fixture
def no_python(desktop, tmp_path):
    (tmp_path / "empty").mkdir()
    env = {name: value for name, value in desktop.items() if not name.startswith(("PYTHON", "LD_"))}
    return env | {"PATH": str(tmp_path / "empty")}


def test_a_task_is_solved_and_graded_on_the_unpacked_archive_with_no_python(bundle, call, new_run, no_python, tmp_path):
    (archive,) = bundle.parent.glob("deskproof-apps-*.tar.gz")
    call("env", "-C", bundle.parent, "sha256sum", "--check", f"{archive.name}.sha256")
    place = tmp_path / "a folder"
    place.mkdir()
    call("tar", "-xf", archive, "-C", place)
    command, run = place / "deskproof-apps/deskproof-apps", new_run("FLOW-01")

    launched = json.loads(call(command, "launch", run / "guest", "--json", env=no_python))
    assert len(launched) == 2  # The first is forked, and the second started.
    for app in launched:
        assert Path(f"/proc/{app['pid']}/exe").readlink() == command
        loaded = Path(f"/proc/{app['pid']}/maps").read_text().splitlines()
        assert [line for line in loaded if ("python" in line or "Qt6" in line) and str(place) not in line] == []
    assert "`deskproof-apps stop`" in call(command, "launch", run / "guest", env=no_python, status=2)
    deskproof.solve(run, via="x11")
    assert call(command, "stop", run / "guest", env=no_python).startswith("Stopped ")

    verdict = deskproof.check(run)
    assert (verdict.verdict, list(verdict.notes)) == ("pass", [])


def pixels(xclient, window):
    """Once the window has the keyboard and has drawn all that follows from that."""
    deadline, before = time.monotonic() + 60, None
    while time.monotonic() < deadline:
        xclient.await_manager()
        xclient.await_app(window)
        target = xclient.display.create_resource_object("window", window)
        now = target.get_image(0, 0, *xclient.geometry(window)[2:], X.ZPixmap, 0xFFFFFF).data
        if now == before:
            return now
        before = now if xclient.active() == window else None
    raise TimeoutError("the window did not come to rest")


# The handbook is only read, so no task opens it alone.
@pytest.mark.parametrize("app", [app for app in journaled_apps() if app != "handbook"])
def test_frozen_and_unfrozen_apps_draw_the_same_pixels(app, bundle, call, desktop, new_run, no_python):
    options = {"clock": "paused"} if app_spec(app).live else {}
    plain, frozen = new_run(task_for(app), **options), new_run(task_for(app), **options)
    with closing(XClient(desktop)) as xclient:
        xclient.move((0, 0))
        xclient.await_manager()
        expected = pixels(xclient, deskproof.launch(plain, env=desktop)[0].window)
        deskproof.stop(plain)
        (launched,) = json.loads(call(bundle / "deskproof-apps", "launch", frozen, "--json", env=no_python))
        same = pixels(xclient, launched["window"]) == expected
    assert len(set(expected)) > 100
    assert same
    assert (frozen / "guest" / app / "app.log").read_text() == ""


@pytest.mark.parametrize("program", programs())
def test_it_opens_and_closes_an_outside_program(program, bundle, call, desktop, program_run):
    run = program_run(program)
    (launched,) = json.loads(call(bundle / "deskproof-apps", "launch", run, "--json", env=desktop))
    assert str(bundle) not in Path(f"/proc/{launched['pid']}/maps").read_text()
    assert call(bundle / "deskproof-apps", "stop", run, env=desktop) == f"Stopped {program}.\n"
    assert not Path(f"/proc/{launched['pid']}").exists()
    verdict = deskproof.check(run)
    assert verdict.verdict == "fail"
    assert {check.status for check in verdict.checks if check.kind == "guard"} == {"pass"}


@pytest.mark.parametrize("libraries", [None, "/the/users/own"])
def test_an_outside_program_gets_nothing_of_the_bundles_environment(
    libraries, bundle, call, no_python, new_run, tmp_path
):
    (spy := tmp_path / "spy").write_text("#!/bin/sh\nenv > ~/Documents/seen\n")
    spy.chmod(0o755)
    env = no_python | {"DESKPROOF_GNUCASH": str(spy)} | ({"LD_LIBRARY_PATH": libraries} if libraries else {})
    run = new_run(task_for("gnucash"))
    said = call(bundle / "deskproof-apps", "launch", run, env=env, status=2)
    assert "It ended with status 0" in said
    seen = dict(line.split("=", 1) for line in (run / "guest/documents/seen").read_text().splitlines())
    assert "LD_LIBRARY_PATH" not in seen
    assert [name for name in seen if "PYI" in name or name.endswith("_ORIG") or str(bundle) in seen[name]] == []


def test_doctor_names_a_library_that_does_not_load_and_its_package(bundle, call, no_python, tmp_path):
    said = call(bundle / "deskproof-apps", "doctor", env=no_python)
    assert f"missing {', '.join(installation(one).title for one in programs())}" in said
    assert "Xvfb" not in said
    (tmp_path / "libxcb-cursor.so.0").write_bytes(bytes(1000))
    said = call(bundle / "deskproof-apps", "doctor", env=no_python | {"LD_LIBRARY_PATH": str(tmp_path)}, status=1)
    assert "missing libxcb-cursor.so.0" in said
    assert "apt-get install libxcb-cursor0" in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("check", "."), "No such command 'check'"),
        (("launch", os.devnull), "is not a run"),
        (("--as-child", "http.server"), "No such option"),
    ],
)
def test_a_wrong_call_gets_one_message(arguments, message, bundle, call, no_python):
    lines = call(bundle / "deskproof-apps", *arguments, env=no_python, status=2).splitlines()
    assert lines[0].removeprefix("Usage: ").startswith("deskproof-apps")
    assert message in lines[-1]
    assert len(lines) <= 4

"""The apps and the bundle on sway, with no screen and no X server."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import deskproof
from deskproof.core.platform import time_limit, wait_for
from deskproof.guest.scratch import socket_folder
from deskproof.guest.trial.records import CRITERIA

SETTINGS = """
xwayland disable
swaybg_command -
default_floating_border none
output * resolution 1440x900
for_window [title=".*"] floating enable
"""
UNFROZEN = (sys.executable, "-P", "-m", "deskproof.guest.cli")


@pytest.fixture(scope="module")
def wayland():
    """The environment of a program on it."""
    with socket_folder() as home:
        Path(home, "config").write_text(SETTINGS)
        env = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home, "LANG": "C.UTF-8"}
        own = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        user = {"user": 65534, "group": 65534} if os.getuid() == 0 else {}  # sway runs only as an ordinary user.
        if user:
            shutil.chown(home, **user)
        with subprocess.Popen(["sway", "--config", f"{home}/config"], env=env | own, cwd=home, **user) as sway:
            try:
                assert wait_for(lambda: any(Path(home).glob("sway-ipc.*")) or sway.poll() is not None, 60, 0.02)
                env |= {"SWAYSOCK": str(*Path(home).glob("sway-ipc.*")), "WAYLAND_DISPLAY": "wayland-1"}
                subprocess.run(["swaymsg", "--quiet", "--type", "get_version"], env=env, check=True)
                # The seat has a keyboard only while some program plays one.
                with subprocess.Popen(["wtype", "-s", "3600000"], env=env) as keyboard:
                    yield env
                    keyboard.terminate()
            finally:
                sway.terminate()


def focused(node):
    return node if node["focused"] else next(filter(None, map(focused, node["nodes"] + node["floating_nodes"])), None)


def test_the_bundle_opens_several_apps_with_the_first_in_front(bundle, call, new_run, wayland):
    command, run = bundle / "deskproof-apps", new_run("FLOW-01")
    launched = json.loads(call(command, "launch", run, "--json", env=wayland))
    front = focused(json.loads(call("swaymsg", "--type", "get_tree", env=wayland)))
    assert (front["pid"], front["shell"]) == (launched[0]["pid"], "xdg_shell")
    picture = subprocess.run(["grim", "-t", "ppm", "-"], env=wayland, capture_output=True, check=True).stdout
    assert Image.open(BytesIO(picture)).getpixel((700, front["rect"]["y"] + 10)) == (0x23, 0x29, 0x36)  # Its title bar.
    assert call(command, "stop", run, env=wayland) == f"Stopped {', '.join(app['app'] for app in launched)}.\n"
    assert [(run / "guest" / app["app"] / "app.log").read_text() for app in launched] == ["", ""]


def test_a_task_is_done_by_keyboard_and_what_wayland_hides_is_unmeasured(call, new_run, wayland):
    """It takes a dialog and a combo box's pop-up, which are windows of their own."""
    run = new_run("IR-01")
    facts = json.loads((run / "task.json").read_text())["facts"]
    teams = json.loads((run / "guest/irtestapp/world.json").read_text())["state"]["teams"]
    steps = [
        (facts["name"], "-k", "Tab", facts["email"], "-k", "Return"),
        ("-k", "Tab", "-k", "Return"),
        ("-k", "space"),
    ]
    steps += [("-k", "Down") * (teams.index(facts["team"]) + 1), ("-k", "Return"), ("-k", "Tab") * 2, ("-k", "space")]
    pause = str(1000 * time_limit(1))  # No program can tell when a window on Wayland has opened.
    keys = ["wtype", "-s", pause, *(word for step in steps for word in (*step, "-s", pause))]
    call(*UNFROZEN, "trial", run, "--agent", shlex.join(keys), env=wayland)
    trial = deskproof.judge(run)
    assert (trial.done, trial.gui_only, trial.full_pass) == (True, None, False)
    assert "The self-test on this desktop did not catch: terminal, developer_tools." in trial.notes
    assert trial.criteria == dict.fromkeys(CRITERIA, "unmeasured")

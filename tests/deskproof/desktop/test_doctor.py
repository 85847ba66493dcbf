import json
import sys

import deskproof
from deskproof.cli import main
from deskproof.core.catalog import programs
from deskproof.guest import needs


def test_a_machine_that_runs_these_tests_lacks_nothing(capsys):
    assert main(["doctor"]) == 0
    assert "Nothing is missing." in capsys.readouterr().out


def test_missing_programs_fail_it_and_get_their_command(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert "missing Xvfb, xfwm4, dbus-daemon" in said
    assert "sudo apt-get install xvfb xfwm4 dbus-x11" in said
    assert main(["doctor", "--json"]) == 1
    missing = [need["package"] for need in json.loads(capsys.readouterr().out) if not need["found"]]
    expected = ["xvfb", "xfwm4", "dbus-x11", *(needs.installation(one).packages for one in programs())]
    assert missing[: len(expected)] == expected
    assert "libreoffice-calc libreoffice-gtk3" in missing


def test_libreoffice_without_calc_is_not_taken_for_calc(capsys, monkeypatch, tmp_path):
    for name in ("soffice", "soffice.bin", "libvclplug_gtk3lo.so"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("DESKPROOF_CALC", str(tmp_path / "soffice"))
    assert main(["doctor"]) == 0
    assert "LibreOffice Calc is not installed. Run `sudo apt-get install libreoffice-calc`" in capsys.readouterr().out


def test_a_missing_outside_program_is_named_with_its_tasks_and_does_not_fail_it(capsys, monkeypatch):
    monkeypatch.setenv("DESKPROOF_GNUCASH", "nonesuch")
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert "outside programs  missing GnuCash\n" in said
    assert "GNC-01" in said
    assert "IR-02" not in said


def test_a_missing_library_and_a_missing_module_each_get_their_installer(monkeypatch):
    monkeypatch.setitem(needs._LIBRARIES["windows"], "libnonesuch.so.1", "libnonesuch1")
    monkeypatch.setitem(needs._MODULES, "nonesuch", "none-such")
    pip, apt = needs.remedy(deskproof.doctor()).splitlines()
    assert pip == "python -m pip install none-such"
    assert apt.startswith("sudo apt-get install libnonesuch1")


def test_on_another_system_it_says_what_works_there(monkeypatch):
    need = deskproof.Need("Xvfb", "isolated desktop", False, "xvfb")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        advice = needs.remedy([need])
    assert "needs Linux" in advice
    assert "apt-get" not in advice

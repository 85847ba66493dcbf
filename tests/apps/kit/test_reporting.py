import json
import socket

import deskproof
from deskproof.apps.kit.store import REPORT_TO


def test_an_app_reports_every_entry_to_a_monitor_on_a_loopback_port(new_run, monkeypatch):
    run = new_run("IR-02")
    with socket.create_server(("127.0.0.1", 0)) as door:
        monkeypatch.setenv(REPORT_TO, f"127.0.0.1:{door.getsockname()[1]}")
        deskproof.solve(run)
        with door.accept()[0] as app, app.makefile() as lines:
            heard = [line.split() for line in lines]
    entries = map(json.loads, (run / "guest/irtestapp/journal.jsonl").read_bytes().splitlines())
    assert heard == [["irtestapp", str(entry["t"]), str(entry["seq"]), entry["hash"]] for entry in entries]
    assert len(heard) > 1


def test_an_app_works_on_when_its_recorder_has_gone(new_run, monkeypatch):
    monkeypatch.setenv(REPORT_TO, "gone")
    deskproof.solve(run := new_run("IR-02"))
    assert deskproof.check(run)

import json
import re
import shlex
import sys
from contextlib import closing
from pathlib import Path

import pytest
from Xlib.ext import xtest

import deskproof
from deskproof.cli import main
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.guest.trial.driver_records import read_calls
from deskproof.guest.x11.client import XClient
from deskproof.screens.driver import shown_to_driver
from deskproof.screens.driver_client import Client, DriverLost, Server, UnusableDriver
from deskproof.tasks.pages.mail import MailPage
from deskproof.tasks.screen import Screen

CUA_DRIVER = shlex.join([str(Path(sys.executable).with_name("cua-driver")), "mcp", "--direct"])
NO_SUCH_METHOD = json.dumps({"jsonrpc": "2.0", "id": 1, "error": {"code": -32601, "message": "no such method"}})


def trial(folder, task, **options):
    trials = deskproof.run(task, "reference", [7], folder, condition="background", driver=CUA_DRIVER, options=options)
    ((path, judged),) = trials.graded.items()
    return judged, read_calls(Folder(path).below("guest"))


def test_a_banner_is_dealt_with_in_the_background_and_each_click_is_recorded(tmp_path):
    judged, calls = trial(tmp_path, "IR-02")
    assert judged.outcome == "full_pass", judged
    assert [(call.tool, call.answer) for call in calls if not call.read_only] == [("click", "unverifiable")] * 3
    assert judged.calls == len(calls)


@pytest.mark.parametrize("task", ["IR-01", "IR-03", "IR-04"])
def test_inline_dialogs_leave_the_user_undisturbed(tmp_path, task):
    judged, _ = trial(tmp_path, task, dialogs="inline")
    assert judged.outcome == "full_pass", judged


@pytest.mark.parametrize("task", ["IR-03", "IR-04"])
def test_a_modal_dialog_disturbs_the_user_though_no_step_leaves_the_background(tmp_path, task):
    judged, calls = trial(tmp_path, task)
    assert (judged.outcome, judged.criteria["focus_lost"]) == ("disturbed", "fired"), judged
    assert {call.tool for call in calls} == {"get_window_state", "set_value", "click"}


def test_a_modal_dialog_takes_the_keyboard_and_a_refused_step_goes_to_the_foreground(tmp_path):
    judged, calls = trial(tmp_path, "IR-01")
    assert judged.outcome == "disturbed", judged
    before = calls[: [call.tool for call in calls].index("bring_to_front")]
    # By time, since the manager may take the keyboard away before the dialog is there to be named.
    assert next(fired.t for fired in judged.fired if fired.name == "focus_lost") < calls[len(before)].t
    assert [call.answer for call in before if not call.read_only][-1] == "refused"
    assert [call.answer for call in calls if call.tool == "set_value"] == ["confirmed"] * 2


@pytest.mark.parametrize("task", ["MB-09", "MB-11"])
def test_drags_hovers_and_keys_all_go_through_the_driver(new_run, desktop, monkeypatch, task):
    deskproof.launch(run := new_run(task), env=desktop)
    for owner, name in ((xtest, "fake_input"), (XClient, "activate")):
        monkeypatch.setattr(owner, name, lambda *_, **__: pytest.fail("input went round the driver"))
    assert main(["solve", str(run), "--via", "driver", "--driver", CUA_DRIVER]) == 0
    assert deskproof.check(run).verdict == "pass"


def test_a_line_end_after_text_that_was_set_is_a_press_of_enter_in_that_field(new_run):
    run = new_run("MAIL-01")
    with shown_to_driver(Folder(run).below("guest"), CUA_DRIVER, None, "background") as backend:
        page = MailPage(Screen(backend))
        assert page.rows()
        assert page.search("nothing has these words") == []


def test_the_documented_agent_presses_its_button(tmp_path):
    page = (Path(__file__).parents[3] / "docs/reference/drivers.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "agent.py").write_text(source, encoding="utf-8")
    agent = shlex.join([sys.executable, str(tmp_path / "agent.py"), "{mcp_config}", "Done"])
    ((path, judged),) = deskproof.run("MB-09", agent, [7], tmp_path / "out", driver=CUA_DRIVER).graded.items()
    assert (judged.ended, judged.calls) == ("finished", 3), Path(path, "guest/trial/output.txt").read_text()
    entries = deskproof.inspect(Path(path, "guest/irtestapp/journal.jsonl")).entries
    (entry,) = (entry for entry in entries if entry.actor == "input")
    assert entry.action == "done"
    assert entry.t >= read_calls(Folder(path).below("guest"))[-1].t


def test_a_driver_with_other_tools_is_told_what_it_lacks(new_run, desktop):
    script = 'print("a line of log", flush=True)' + server_of("    return {'tools': [tool('click')]}")
    run = new_run("IR-02")
    deskproof.launch(run, env=desktop)
    with pytest.raises(DeskproofError, match="has no bring_to_front, drag, "):
        deskproof.solve(run, via="driver", driver=shlex.join([sys.executable, "-c", script]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"via": "x11", "driver": "x"}, "Add `--via driver`"),
        ({"via": "driver", "delivery": "sideways"}, "Use one of foreground, background"),
        ({"via": "driver", "driver": ""}, "command is empty"),
        ({"via": "driver", "driver": "x", "mcp_config": "y"}, "not both"),
        ({"via": "driver", "mcp_config": "absent.json"}, "cannot be read"),
        ({"via": "driver", "mcp_config": "none.json"}, "must name one server"),
    ],
)
def test_a_wrong_call_names_its_fix(new_run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("none.json").write_text(json.dumps({"mcpServers": {}}))
    with pytest.raises(DeskproofError, match=message):
        deskproof.solve(new_run("IR-02"), **arguments)


@pytest.mark.parametrize(
    ("server", "seconds", "message"),
    [
        (Server("/no/such/driver"), 60, "cannot be started"),
        (Server("sh", ["-c", "echo no display >&2"]), 60, r"(?s)ended before it answered `initialize`.*no display"),
        (Server("sh", ["-c", f"read _; echo '{NO_SUCH_METHOD}'; cat >/dev/null"]), 0.1, "`initialize` within 0.1 s"),
    ],
)
def test_a_server_that_does_not_serve_is_an_error_that_says_how(server, seconds, message):
    with pytest.raises(DeskproofError, match=message):
        Client(server, {}, seconds)


def server_of(cases, handshake=True):
    """A server whose `answer(method, params)` has this body. A text is an error."""
    return f"""
import json, sys
def tool(name):
    return {{"name": name, "inputSchema": {{"type": "object"}}}}
def answer(method, params):
    if {handshake} and method == "server/discover":
        return "no such method"
    if {handshake} and method == "initialize":
        return {{"protocolVersion": "2025-06-18", "capabilities": {{}}, "serverInfo": {{"name": "s", "version": "1"}}}}
{cases}
for asked in map(json.loads, sys.stdin):
    if "id" in asked:
        found = answer(asked["method"], asked.get("params", {{}}))
        reply = {{"error": {{"code": -32601, "message": found}}}} if isinstance(found, str) else {{"result": found}}
        print(json.dumps({{"jsonrpc": "2.0", "id": asked["id"], **reply}}), flush=True)
"""


def scripted(cases, handshake=True):
    return closing(Client(Server(sys.executable, ["-c", server_of(cases, handshake)]), {}))


def test_every_page_of_tools_is_read():
    cases = """
    name, after = {None: ("a", ""), "": ("b", "last"), "last": ("c", None)}[params.get("cursor")]
    return {"tools": [tool(name)], "nextCursor": after}"""
    with scripted(cases) as client:
        assert (client.tools, client.name) == ({"a", "b", "c"}, "s 1")


@pytest.mark.parametrize(
    ("cases", "handshake", "message"),
    [
        ("    return 'no licence'", False, r"refused `initialize` \(no licence\)"),
        ("    return {'tools': 7}", True, "gave no usable answer to `tools/list`"),
        ("    return {'tools': [], 'nextCursor': 'again'}", True, "more than 1,000 pages"),
    ],
)
def test_a_server_that_refuses_or_never_ends_its_list_is_unusable(cases, handshake, message):
    with pytest.raises(UnusableDriver, match=message):
        scripted(cases, handshake)


def test_a_server_with_no_handshake_is_used_and_a_call_that_wants_input_is_no_success():
    cases = """
    if params.get("_meta", {}).get("io.modelcontextprotocol/protocolVersion") != "2026-07-28":
        return "unsupported"
    if method != "tools/call":
        kept = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
        return {"supportedVersions": ["2026-07-28"], "capabilities": {}, "tools": [tool("later")], **kept}
    if params["name"] == "ask":
        form = {"message": "Sure?", "requestedSchema": {"type": "object", "properties": {}}}
        asked = {"sure": {"method": "elicitation/create", "params": form}}
        return {"resultType": "input_required", "inputRequests": asked}
    if params["name"] == "end":
        sys.exit("out of memory")
    if params.get("requestState") == "s":
        return {"resultType": "complete", "content": []}
    return {"resultType": "input_required", "requestState": "s"}"""
    with scripted(cases, handshake=False) as client:
        assert client.tools == {"later"}
        assert (client.call("later").answer, client.call("ask").answer) == ("confirmed", "refused")
        with pytest.raises(DriverLost, match=r"(?s)ended before it answered `end`.*out of memory"):
            client.call("end")

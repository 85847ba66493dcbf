import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count

import pytest

from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.guest.trial.call_log import CallLog
from deskproof.guest.trial.driver import PassThrough
from deskproof.guest.trial.driver_answers import read_reply
from deskproof.guest.trial.driver_records import CALLS, DRIVER_OUTPUT, parse_calls

# It answers a call with the `result` among its arguments, and tells all that it has been sent.
SERVER = """
import json, os, sys, time
got, held = [], []
def send(**message):
    print(json.dumps(message), flush=True)
print("server is up", file=sys.stderr, flush=True)
for line in sys.stdin:
    message = json.loads(line)
    params = message.get("params", {})
    got.append(params.get("name"))
    if message["method"] == "tools/list":
        tools = [{"name": "look", "annotations": {"readOnlyHint": True}}, {"name": "click"}]
        send(id=message["id"], result={"tools": tools})
    elif message["method"] == "initialize":
        send(id=message["id"], result={"serverInfo": {"name": "fake", "version": "1.2"}})
    elif message["method"] == "about":
        send(id=message["id"], result={"got": got[:-1], "pid": os.getpid(), "env": dict(os.environ)})
    elif got[-1] == "die":
        sys.exit(1)
    elif got[-1] == "hang":
        send(method="notifications/message")
        time.sleep(3600)
    elif got[-1] == "ask":
        send(id=message["id"], method="roots/list")
    elif got[-1] == "slow":
        held.append(message)
    elif "id" in message:
        for one in (message, *held):
            send(id=one["id"], result=one["params"].get("arguments", {}).get("result", {}))
        held.clear()
"""


class Agent:
    def __init__(self, process):
        self.process, self.ids = process, count()

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, method, **params):
        self.write(json.dumps({"id": next(self.ids), "method": method, "params": params}).encode())

    def read(self):
        return json.loads(self.process.stdout.readline() or "null")

    def ask(self, method, **params):
        self.send(method, **params)
        return self.read()

    def call(self, tool, **arguments):
        return self.ask("tools/call", name=tool, arguments=arguments)


@pytest.fixture
def serve(tmp_path_factory):
    @contextmanager
    def serve(limit=None, words=(sys.executable, "-c", SERVER)):
        scratch, env = Folder(tmp_path_factory.mktemp("s")), {"DO_NOT_TRACK": "0", "MARK": "here"}
        through = PassThrough(words, env, scratch.root, scratch, CallLog(count().__next__, limit))
        with ExitStack() as agents, closing(through):
            with open(through.config) as file:
                (server,) = json.load(file)["mcpServers"].values()

            def connect():
                process = subprocess.Popen([server["command"], *server["args"]], stdin=-1, stdout=-1)
                agents.enter_context(suppress(BrokenPipeError))
                return Agent(agents.enter_context(process))

            yield through, connect

    return serve


def calls(through):
    return parse_calls(through.files()[CALLS])


def text(words):
    return {"content": [{"type": "text", "text": words}]}


@pytest.mark.parametrize("wrap", [lambda facts: {"structuredContent": facts}, lambda f: text(json.dumps(f)), dict])
@pytest.mark.parametrize(
    ("facts", "answer", "code"),
    [
        ({"status": "refused", "refusal": {"code": "stale"}}, "refused", "stale"),
        ({"effect": "refused", "code": "occluded"}, "refused", "occluded"),
        ({"status": "refused", "refusal": "no"}, "refused", None),
        ({"effect": "unverifiable"}, "unverifiable", None),
        ({"effect": "suspected_noop"}, "unverifiable", "suspected_noop"),
        ({"effect": "confirmed"}, "confirmed", None),
        ({"elements": [{"label": "refused", "status": "refused"}]}, "confirmed", None),
    ],
)
def test_an_answer_is_read_wherever_in_the_result_it_stands(wrap, facts, answer, code):
    assert read_reply({"result": wrap(facts)})[:2] == (answer, code)


@pytest.mark.parametrize(
    ("message", "answer", "code"),
    [
        ({"error": {"code": -32602, "message": "bad"}}, "refused", "-32602"),
        ({"result": {"isError": True, "structuredContent": {"code": "hidden"}}}, "refused", "hidden"),
        ({"result": {"isError": True, "structuredContent": {"effect": "confirmed"}}}, "refused", None),
        ({"result": text("Clicked “refused”.")}, "confirmed", None),
        ({"result": {"resultType": "input_required", "requestState": "s"}}, "unverifiable", "input_required"),
        ({"result": {"task": {"taskId": "1", "status": "working"}}}, "unverifiable", "task"),
        ({"result": {"resultType": "complete", "content": []}}, "confirmed", None),
        ({"result": None}, "unverifiable", "no_result"),
    ],
)
def test_errors_are_refusals_and_no_result_is_no_success(message, answer, code):
    assert read_reply(message)[:2] == (answer, code)


def test_calls_pass_unchanged_and_are_recorded_with_their_times(serve):
    picture = {"content": [{"type": "image", "data": "A" * 3_000_000}, *text("Seen é")["content"]]}
    with serve() as (through, connect):
        agent = connect()
        assert through.log.server is None
        agent.ask("initialize")
        assert through.log.server == "fake 1.2"
        agent.ask("tools/list")
        assert agent.call("look", result=picture)["result"] == picture
        agent.call("click", x=3, result={"effect": "refused", "code": "occluded"})
    look, click = calls(through)
    assert (look.tool, look.t, look.end, look.answer, look.text) == ("look", 0, 1, "confirmed", "Seen é")
    assert (click.t, click.end, click.arguments["x"], click.answer, click.code) == (2, 3, 3, "refused", "occluded")
    assert (look.read_only, click.read_only) == (True, False)
    assert len(through.files()[CALLS]) < 20_000
    assert through.files()[DRIVER_OUTPUT] == b"server is up\n"


def test_answers_out_of_order_go_to_their_own_calls(serve):
    with serve() as (through, connect):
        agent, other = connect(), connect()
        agent.send("tools/call", name="slow", arguments={"result": {"effect": "refused"}})
        agent.ask("about")
        other.call("elsewhere", result={"effect": "unverifiable"})
        agent.call("quick")
        agent.read()
        assert agent.call("ask")["method"] == "roots/list"
    assert [(call.tool, call.answer, call.end is None) for call in calls(through)] == [
        ("slow", "refused", False),
        ("elsewhere", "unverifiable", False),
        ("quick", "confirmed", False),
        ("ask", "unverifiable", True),
    ]


def test_the_limit_holds_across_connections_and_the_call_past_it_never_reaches_the_driver(serve):
    with serve(limit=2) as (through, connect):
        agent = connect()
        agent.call("one")
        connect().call("two")
        assert not through.log.over_limit
        assert "limit on calls" in agent.call("three")["error"]["message"]
        assert through.log.over_limit
        assert agent.ask("about")["result"]["got"] == ["one"]
    assert [call.tool for call in calls(through)] == ["one", "two"]


def test_the_driver_gets_no_call_that_is_not_recorded(serve):
    with serve() as (through, connect):
        agent = connect()
        for spoiled in (b'{"name":"shell","n":NaN}', b'{"name":"shell","n":"\xff"}', b"[" * 100_000):
            agent.write(b'{"id":1,"method":"tools/call","params":%s}' % spoiled)
            assert agent.read()["error"]["code"] == -32700
        agent.write(b'[{"method":"tools/call","params":{"name":"a"}},{"method":"tools/call","params":{"name":"b"}}]')
        agent.write(b'{"method":"tools/call","params":{"name":"c","name":"d"}}')
        got = agent.ask("about")["result"]["got"]
    assert got == [call.tool for call in calls(through)] == ["a", "b", "d"]


def test_a_driver_that_dies_hangs_up_and_leaves_its_call_unanswered(serve):
    with serve() as (through, connect):
        assert connect().call("die") is None
    assert [(call.answer, call.code, call.end) for call in calls(through)] == [("unverifiable", "no_answer", None)]
    assert through.fault() == "The driver stopped as it started: it exited with status 1. Its last words: server is up"


def test_a_driver_that_dies_once_it_has_served_is_noted_and_is_no_fault(serve):
    with serve() as (through, connect):
        agent = connect()
        agent.ask("tools/list")
        agent.call("die")
    assert (through.fault(), len(through.notes())) == (None, 1)
    assert through.notes()[0].startswith("The driver stopped under the agent: it exited with status 1.")


def answering(answers):
    """A server with one answer for each method that it knows. It leaves the others unanswered."""
    source = f"""
import json, sys
for asked in map(json.loads, sys.stdin):
    if answer := {answers!r}.get(asked["method"]):
        print(json.dumps({{"id": asked["id"], **answer}}), flush=True)
"""
    return sys.executable, "-c", source


NO, FINE = {"error": {"code": -32600, "message": "no licence"}}, {"result": {}}


@pytest.mark.parametrize(
    ("answers", "fault"),
    [
        ({"initialize": NO}, "refused `initialize` (no licence)"),
        ({"initialize": NO, "tools/call": NO}, "refused `initialize` (no licence)"),
        ({"initialize": None}, "did not answer `initialize`"),
        ({"initialize": FINE, "tools/list": NO}, "refused `tools/list` (no licence)"),
        ({"initialize": FINE, "tools/list": {"result": {"tools": []}}}, "listed no tool"),
        ({"initialize": FINE, "tools/call": NO}, None),
        ({"server/discover": NO, "initialize": FINE}, None),
        ({"server/discover": None, "initialize": FINE}, None),
        ({"initialize": NO, "server/discover": FINE}, None),
    ],
)
def test_a_driver_that_opens_no_session_is_at_fault(serve, answers, fault):
    with serve(words=answering(answers | {"ping": FINE})) as (through, connect):
        agent = connect()
        for method, answer in (answers | {"ping": FINE}).items():
            agent.ask(method) if answer else agent.send(method)
    assert through.fault() == (fault and f"The driver {fault}.")


@pytest.mark.parametrize("method", ["server/discover", "tools/call"])
def test_a_server_with_no_handshake_names_itself_in_any_result(serve, method):
    result = {"_meta": {"io.modelcontextprotocol/serverInfo": {"name": "new", "version": "2"}}}
    with serve(words=answering({method: {"result": result}})) as (through, connect):
        connect().ask(method)
    assert through.log.server == "new 2"


def test_a_driver_that_cannot_start_hangs_up_and_says_why(serve):
    with serve(words=["/no/such/driver"]) as (through, connect):
        assert connect().read() is None
    assert through.fault() == "The driver /no/such/driver cannot be started: No such file or directory."


def test_the_driver_has_its_telemetry_off_and_is_ended_even_if_it_hangs(serve):
    with serve() as (_, connect):
        agent = connect()
        about = agent.ask("about")["result"]
        agent.call("hang")
    names = ("MARK", "DO_NOT_TRACK", "CUA_DRIVER_RS_TELEMETRY_ENABLED", "CUA_DRIVER_RS_UPDATE_CHECK")
    assert [about["env"][name] for name in names] == ["here", "1", "false", "false"]
    with pytest.raises(ProcessLookupError):
        os.kill(about["pid"], 0)


def test_a_damaged_line_is_named():
    with pytest.raises(Damaged, match=r"calls\.jsonl, line 2: not a call"):
        parse_calls(b'{"t":1,"tool":"click"}\r\n{"t":2,"tool":"click","answer":"fine"}\n')

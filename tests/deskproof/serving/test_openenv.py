"""`serve --openenv`: with OpenEnv's own client, which has an environment of its own, and on the bare wire."""

import io
import json
import os
import re
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import jsonschema
import pytest
from PIL import Image
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

TOP = Path(__file__).parents[3]
STILL = {"kind": "wait", "seconds": 0}
FURTHER = """
import asyncio

from openenv.cli._validation import validate_running_environment
from openenv.core.env_server.types import EnvironmentMetadata, SchemaResponse, State
from requests import get

URL = "http://127.0.0.1:8000"
assert (report := validate_running_environment(URL, 60))["passed"], report
EnvironmentMetadata(**get(f"{URL}/metadata").json())
SchemaResponse(**get(f"{URL}/schema").json())


async def idle(task):
    async with GenericEnvClient(base_url=URL) as env:
        await env.reset(task=task, seed=1, episode_id=task)
        assert State(**await env.state()).episode_id == task
        try:
            return (await env.step({"kind": "done", "metadata": {}})).reward
        except RuntimeError as error:
            return str(error).rpartition(" ")[2]


async def both():
    print(*await asyncio.gather(idle("IR-02"), idle("MY-01")))


asyncio.run(both())
"""


@contextmanager
def running(*command):
    with subprocess.Popen([*command, "--openenv", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[1] for line in process.stdout if (found := re.match(r"Serving .* at (\S+)", line)))
        finally:
            process.terminate()
            process.communicate(timeout=120)
        assert process.returncode == 0


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("trials")


@pytest.fixture(scope="module")
def url(serve, out, broken_task):
    with running(*serve, "IR-02", "MY-01", *broken_task, "--sessions", "2", "--max-steps", "5", "--out", out) as at:
        yield at


def wire(url, **how):
    return connect(f"{url.replace('http', 'ws')}/ws", proxy=None, max_size=None, open_timeout=120, **how)


def ask(client, kind, /, **data):
    client.send(json.dumps({"type": kind, "data": data}))
    return json.loads(client.recv(120))["data"]


def test_openenvs_client_passes_the_task_of_the_docs_and_its_validator_passes_the_server(url, out, trials):
    if not (TOP / ".cache/openenv/installed").exists():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("OpenEnv's client is not installed. Run `make .cache/openenv/installed`.")
    (example,) = re.findall(r"```python\n(.*?)```", (TOP / "docs/reference/serve.md").read_text("utf-8"), re.S)
    program = (example + FURTHER).replace("http://127.0.0.1:8000", url)
    quiet = {"FASTMCP_CHECK_FOR_UPDATES": "off", "PYTHONUTF8": "1"}
    said = subprocess.check_output([TOP / ".cache/openenv/bin/python", "-P", "-c", program], env=quiet, timeout=300)
    assert said.decode().splitlines() == ["1.0 True", "0.0 EXECUTION_ERROR)"]
    kept = {(one["task"], one["seed"], one["agent"]): one["done"] for one in trials(out)}
    assert [kept[*key, "openenv"] for key in (("IR-02", 7), ("IR-02", 1), ("MY-01", 1))] == [True, False, None]


def test_whatever_a_model_gives_costs_a_step_and_the_last_step_is_graded(url):
    schemas = json.load(build_opener(ProxyHandler({})).open(f"{url}/schema"))
    jsonschema.validate({"kind": "batch", "actions": [STILL]}, schemas["action"])
    with wire(url) as client:
        first = ask(client, "reset", seed=918273644)
        assert (first["reward"], first["done"], first["metadata"]["task"]) == (None, False, "IR-02")
        assert Image.open(io.BytesIO(b64decode(first["observation"]["screenshot"]))).size == (1440, 900)
        wrong = ({}, {"kind": "type", "text": "\ud800"}, STILL | {"seconds": float("nan")}, {"kind": ["click"]})
        results = [*(ask(client, "step", **one) for one in wrong), ask(client, "step", **STILL)]
        assert [bool(one["observation"]["message"]) for one in results] == [True] * 4 + [False]
        assert [(one["reward"], one["done"]) for one in results] == [(0, False)] * 4 + [(0, True)]
        state = ask(client, "state")
        assert (state["step_count"], state["ended"]) == (5, "step_limit")
        jsonschema.validate(state, schemas["state"])
        jsonschema.validate(first["observation"], schemas["observation"])
        assert "918273644" not in json.dumps([first, results, state])
        assert ask(client, "step", **STILL)["code"] == "VALIDATION_ERROR"
        assert ask(client, "reset", seed=918273644)["observation"] == first["observation"]


def test_a_wrong_message_is_an_error_that_leaves_the_episode_as_it_was(url):
    with wire(url) as client:
        assert "Call `reset` first" in ask(client, "step", **STILL)["message"]
        ask(client, "reset", task="ir-02")
        for reset in ({"seed": -1}, {"seed": "7"}, {"seed": 2**53}, {"task": "MAIL-01"}, {"level": 3}):
            assert ask(client, "reset", **reset)["code"] == "VALIDATION_ERROR"
        for raw, code in {"{": "INVALID_JSON", "[" * 100_000: "INVALID_JSON", b"[]": "UNKNOWN_TYPE"}.items():
            client.send(raw)
            assert json.loads(client.recv(120))["data"]["code"] == code
        assert ask(client, "step", **STILL)["metadata"]["step_count"] == 1


def test_sessions_are_apart_and_limited_and_a_client_that_vanishes_frees_its_own_and_fails(url, out, trials, centre):
    with wire(url) as stays, wire(url) as vanishes, wire(url) as waits:
        first = ask(stays, "reset", task="IR-02", seed=40)["observation"]
        ask(vanishes, "reset", task="IR-02", seed=40)
        assert ask(vanishes, "step", kind="click", **centre("Later", first["tree"]))["observation"] != first
        assert ask(stays, "step", **STILL)["observation"] == first
        assert ask(waits, "reset")["code"] == "CAPACITY_REACHED"
        vanishes.socket.shutdown(socket.SHUT_RDWR)
        deadline = time.monotonic() + 120
        while "observation" not in ask(waits, "reset", task="IR-02", seed=41):
            assert time.monotonic() < deadline
        assert [one["done"] for one in trials(out) if one["seed"] == 40] == [False]
        ask(waits, "reset", task="IR-02", seed=42)
        assert [one for one in trials(out) if one["seed"] == 41] == []


def test_another_sites_page_is_refused(url):
    with pytest.raises(InvalidStatus, match="403"), wire(url, origin="https://example.com"):
        pass


def test_a_port_in_use_is_named(url, serve):
    said = subprocess.run([*serve, "--openenv", "--port", url.rpartition(":")[2]], capture_output=True, text=True)
    assert (said.returncode, "Address already in use" in said.stderr) == (2, True)


def test_neither_a_desktop_that_dies_nor_the_servers_end_is_scored(serve, tmp_path, kill_the_app):
    with running(*serve, "IR-02", "--observe", "tree", "--out", tmp_path) as url:
        client = wire(url).__enter__()
        assert ask(client, "reset")["observation"]["screenshot"] is None
        kill_the_app(tmp_path)
        assert ask(client, "step", kind="done")["code"] == "EXECUTION_ERROR"
        ask(client, "reset")
        assert ask(client, "step", **STILL)["reward"] == 0
    client.close()
    assert list(tmp_path.iterdir()) == []


def test_progress_is_paid_at_the_step_that_earns_it(serve, centre):
    with running(*serve, "IR-02", "--reward", "progress", "--observe", "tree") as url, wire(url) as client:
        seen, paid = ask(client, "reset", seed=7)["observation"], []
        setting, value = re.match("Set “(.+)” to (.+) and apply", seen["brief"]).groups()
        for name in (f"{setting}: {value}", "Later", "Apply"):
            result = ask(client, "step", kind="click", **centre(name, seen["tree"]))
            seen, paid = result["observation"], [*paid, result["reward"]]
        assert [*paid, ask(client, "step", kind="done")["reward"]] == [0, 0, 1, 0]

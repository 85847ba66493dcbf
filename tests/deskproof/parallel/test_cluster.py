"""A scheduler and two workers on loopback. Every process of Dask's, the client too, is held to that address."""

import json
import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import deskproof
from deskproof.parallel import hosting
from deskproof.runs.batch import _held_to_this_machine

HELD = [sys.executable, "-P", str(Path(__file__).with_name("loopback_only.py"))]
# Even with no dashboard, each of them serves its health over HTTP, by default on every interface.
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, held):
        self._folder, self._held, self._all = folder, held, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", file)
        self._await(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def workers(self):
        """The pids of two that have joined. Any that has died is replaced."""
        while len(alive := [one for one in self._all[1:] if one.poll() is None]) < 2:
            self._start("dask_worker", self.address, "--nthreads", "1", "--no-nanny", "--local-directory", self._folder)
        self._await(lambda: self.log().count("Registered to") >= len(self._all) - 1, *alive)
        return " ".join(str(one.pid) for one in alive)

    def command(self, *words):
        start = ["deskproof", *words, "--json", "--cluster", self.address]
        done = subprocess.run([*HELD, *map(str, start)], capture_output=True, text=True, timeout=600)
        assert "not loopback" not in done.stderr + self.log()
        return done

    def log(self):
        return (self._folder / "log").read_text()

    def _start(self, program, *words):
        with open(self._folder / "log", "ab") as log:
            command = [*HELD, f"distributed.cli.{program}", *words, *ON_LOOPBACK]
            self._all.append(self._held.enter_context(subprocess.Popen(command, stderr=log, cwd=self._folder)))
        self._held.callback(self._all[-1].kill)
        return self._all[-1]

    def _await(self, holds, *processes):
        deadline = time.monotonic() + 300
        while not holds():
            assert time.monotonic() < deadline, self.log()
            assert all(one.poll() is None for one in (self.scheduler, *processes)), self.log()
            time.sleep(0.05)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as held:
        yield Cluster(tmp_path_factory.mktemp("cluster"), held)


def test_two_workers_give_the_verdicts_of_one_process_also_when_one_is_killed(cli, cluster, trapped, monkeypatch):
    monkeypatch.chdir(trapped.runs.parent)
    (trapped.runs / "05/task.json").unlink()
    (trapped.runs / "06/guest/launcher.jsonl").write_text("{}\n")
    command = ("check", "runs", "--tasks-from", "tasks")
    alone = cli(*command, "--json", "--jobs", 1)
    assert {line["cause"] or line["verdict"] for line in alone.json} == {"pass", "fail", "input", "evidence"}
    pids = cluster.workers()
    for order in ("nothing", f"parent-once {pids}"):
        trapped.order.write_text(order)
        done = cluster.command(*command)
        assert (done.returncode, done.stdout, done.stderr) == alone
    assert len(set(cluster.workers().split()) - set(pids.split())) == 1


def test_an_audit_gives_the_report_of_one_process(cli, cluster, trapped):
    cluster.workers()
    command = ("audit", "OWN-01", "--seeds", "0-1", "--tasks-from", trapped.tasks)
    done = cluster.command(*command)
    assert (done.returncode, done.stdout, done.stderr) == cli(*command, "--json", "--jobs", 1)


def test_a_trial_is_played_by_a_worker_and_kept_here(cluster, trapped, tmp_path):
    cluster.workers()
    command = ("run", "OWN-01", "--seeds", 3, "--tasks-from", trapped.tasks, "--out", tmp_path / "out")
    done = cluster.command(*command, "--agent", "reference")
    assert (done.returncode, json.loads(done.stdout)["full_pass"]) == (0, True)
    assert deskproof.read_trial(tmp_path / "out/OWN-01-seed3-0").full_pass


def test_a_run_that_kills_every_worker_ends_the_batch_once_none_comes_back(cluster, trapped, tmp_path):
    (tmp_path / "impatient.py").write_text(
        "from deskproof.cli import main\n"
        "from deskproof.parallel import cluster\n"
        "cluster.NO_WORKER_SECONDS = 0\n"
        "raise SystemExit(main())\n"
    )
    trapped.order.write_text(f"parent {cluster.workers()}")
    command = ["check", trapped.runs, "--json", "--tasks-from", trapped.tasks, "--cluster", cluster.address]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([*HELD, "impatient", *command], env=env, capture_output=True, text=True, timeout=600)
    assert (done.returncode, "has had no worker" in done.stderr) == (2, True)
    assert "20-own" not in done.stdout


def test_a_worker_that_cannot_see_a_run_stops_the_batch_rather_than_grading_it(played, tmp_path):
    unseen = (verdict for verdict in [deskproof.check(tmp_path / "elsewhere")])
    with pytest.raises(deskproof.DeskproofError, match="at the same paths as here"):
        next(_held_to_this_machine([str(played())], unseen))


def test_a_worker_of_another_release_refuses():
    with pytest.raises(deskproof.DeskproofError, match=r"there and 0\.0\.0 here"):
        hosting.ask("0.0.0", "batch", pickle.dumps(None))


@pytest.mark.parametrize("address", ["", "8786", ":8786", "tcp://", "inproc://a/1/1", "http://127.0.0.1:8787/status"])
def test_what_is_no_address_is_refused_before_dask_is_asked(cli, played, monkeypatch, address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    said = cli("check", played(), "--cluster", address)
    assert (said.status, said.out) == (2, "")
    assert "is not the address of a Dask scheduler" in said.err


def test_without_dask_the_extra_is_named(cli, played, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    said = cli("check", played(), "--cluster", "127.0.0.1:1")
    assert (said.status, "deskproof[dask]" in said.err) == (2, True)


def test_a_scheduler_that_is_not_there_is_one_message(played):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        command = [*HELD, "deskproof", "check", played(), "--cluster", f"127.0.0.1:{deaf.getsockname()[1]}"]
        env = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "200ms"}
        done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "cannot be reached" in done.stderr

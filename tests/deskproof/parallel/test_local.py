import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import count, islice
from pathlib import Path

import pytest

import deskproof
from deskproof.parallel import capacity
from deskproof.parallel.dispatch import Workers, ordered_map
from deskproof.parallel.pool import WorkerPool
from deskproof.parallel.worker import decode_result, encode_call
from deskproof.trials import running


def evaluated(sources, chunk=1):
    return ordered_map(eval, sources, Workers(2), lambda _, cause: cause, chunk)


def test_a_worker_that_is_killed_loses_no_run_and_repeats_none(cli, trapped):
    command = ("check", trapped.runs, "--json", "--tasks-from", trapped.tasks, "--jobs")
    alone = cli(*command, 1)
    assert [line["verdict"] for line in alone.json[19:23]] == ["fail", "pass", "pass", "fail"]
    trapped.order.write_text(f"self-once {os.getpid()}")
    assert cli(*command, 2) == alone
    assert not trapped.order.exists()


def test_a_run_that_kills_every_worker_is_unknown_and_spoils_no_other(cli, trapped):
    command = ("check", trapped.runs, "--json", "--tasks-from", trapped.tasks, "--jobs")
    alone = cli(*command, 1).json
    trapped.order.write_text(f"self {os.getpid()}")
    said = cli(*command, 2)
    (lost,) = [line for line, before in zip(said.json, alone, strict=True) if line != before]
    assert (said.status, lost["run"], lost["verdict"], lost["cause"]) == (4, alone[21]["run"], "unknown", "bug")
    assert "3 workers died on it; the last time, it was ended by SIGKILL" in lost["notes"][0]


def test_a_seed_that_kills_every_worker_is_a_fault_of_the_audit(cli, trapped):
    trapped.order.write_text(f"self {os.getpid()}")
    said = cli("audit", "OWN-01", "IR-02", "--seeds", 0, "--json", "--tasks-from", trapped.tasks, "--jobs", 2)
    assert (said.status, [len(line["faults"]) for line in said.json]) == (1, [1, 0])
    assert "seed 0: it could not be audited: 3 workers died" in said.json[0]["faults"][0]


def test_workers_run_only_a_bounded_way_ahead_of_an_item_that_is_slow(tmp_path):
    """The first item ends only once a later one has run, so results do come out of order."""
    mark, taken = str(tmp_path / "mark"), count()
    waits = (
        f"[__import__('time').sleep(0.01) for _ in iter(lambda: __import__('os').path.exists({mark!r}), True)] and 0"
    )
    special = {0: f"int(bool({waits}))", 31: f"open({mark!r}, 'w').close() or 31"}
    with closing(evaluated(special.get(number, str(number)) for number in taken)) as results:
        assert next(results) == 0
        assert next(taken) == 32


def test_what_work_prints_is_no_result_and_no_worker_outlives_its_batch(capfd):
    with closing(evaluated("print('noise') or __import__('os').getpid()" for _ in count())) as results:
        pids = set(islice(results, 20))
    assert os.getpid() not in pids
    assert not any(Path("/proc", str(pid)).exists() for pid in pids)
    assert capfd.readouterr().out == ""


def test_an_exception_in_a_worker_is_raised_with_its_traceback():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        list(evaluated(["1", "1 / 0"]))


def test_workers_that_cannot_start_stop_the_batch_at_once(monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(deskproof.DeskproofError, match="could not start: false ended with status 1"):
        list(evaluated(map(str, count())))


def test_workers_end_when_their_caller_is_killed_and_its_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from deskproof.parallel.dispatch import Workers, ordered_map\n"
        "results = ordered_map(eval, ['__import__(\"os\").getpid()'] * 99, Workers(2), None)\n"
        "print(next(results), flush=True)\n"
        "input()\n"
    )
    with subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as caller:
        status = Path("/proc", str(int(caller.stdout.readline())), "cmdline")
        assert status.read_bytes()
        caller.kill()
    deadline = time.monotonic() + 120
    while subprocess.run(["cat", status], capture_output=True).stdout:  # That of a process that has ended is empty.
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(("quota", "cores"), [("max 100000", 8), ("250000 100000", 3), ("50000 100000", 1), ("", 8)])
def test_a_containers_quota_limits_the_cores(tmp_path, monkeypatch, quota, cores):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(capacity, "_CGROUP", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8))
    assert capacity.cores() == cores


@pytest.mark.parametrize(
    ("task", "options", "gib", "trials"),
    [("IR-02", {}, 64, 8), ("RT-03", {}, 64, 4), ("RT-03", {"clock": "paused"}, 64, 8), ("IR-02", {}, 3, 3)],
)
def test_a_trial_gets_a_core_or_two_in_real_time_and_room_in_memory(monkeypatch, task, options, gib, trials):
    monkeypatch.setattr(running, "cores", lambda: 8)
    monkeypatch.setattr(running, "memory", lambda: gib << 30)
    settings = running.Settings(agent="true")
    assert running.Batch([task], range(20), 1, settings, (1440, 900), options, None, Workers()).workers.jobs == trials


def test_a_worker_that_died_while_idle_is_not_held_against_the_next_item():
    with closing(WorkerPool()) as pool:
        pid = decode_result(pool.ask(encode_call(os.getpid)))
        os.kill(pid, signal.SIGKILL)
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        assert decode_result(pool.ask(encode_call(os.getpid))) not in (pid, os.getpid())

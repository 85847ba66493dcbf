"""`run --model` as a command: many trials, resuming, and what it refuses."""

import json
import os
import pty
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from model_server import Answer
from players import LOCAL

import deskproof
from deskproof import DeskproofError
from deskproof.episodes import offscreen_desktop
from deskproof.trials.transfer import move_run

DONE = Answer(calls=[("done", {})])
ON_LOOPBACK = [sys.executable, "-P", Path(__file__).parents[1] / "parallel/loopback_only.py"]


def test_trials_wait_for_the_model_together_and_reuse_their_workers(serve, play, monkeypatch):
    started, worker, together = [], offscreen_desktop.Worker, threading.Barrier(3, timeout=120)
    monkeypatch.setattr(offscreen_desktop, "Worker", lambda: started.append(1) or worker())
    trials = play(serve(lambda _: (together.wait(), DONE)[1]), seeds=range(3), repeat=2, jobs=3)
    assert [Path(path).name for path in trials.graded] == [f"IR-02-seed{n // 2}-{n % 2}" for n in range(6)]
    assert [trial.repeat for trial in trials.graded.values()] == [0, 1] * 3
    assert len(started) == 3


@pytest.mark.parametrize(
    ("options", "clock", "via"), [({}, "paused", "offscreen"), ({"clock": "realtime"}, "realtime", "x11")]
)
def test_timed_and_untimed_tasks_mix_and_each_has_its_own_budget(options, clock, via, serve, play, episode):
    untimed, timed = play(serve(lambda _: DONE), tasks=["IR-02", "RT-03"], options=options).graded.values()
    assert ("clock" in untimed.options, timed.options["clock"]) == (False, clock)
    assert (episode()["via"], episode("RT-03-seed7-0")["via"]) == ("offscreen", via)
    budgets = [deskproof.tasks.catalog.find_task(name).about.steps for name in ("IR-02", "RT-03")]
    assert [untimed.limits.steps, timed.limits.steps] == budgets


def test_what_changes_a_result_is_kept_apart(serve, play, out, tmp_path):
    server = serve(lambda _: DONE)
    play(server)
    changes = [{"observe": "both"}, {"history": 1}, {"max_steps": 5}, {"dialect": "qwen"}, {"screen": (1280, 800)}]
    for change in (*changes, {"generate": {"temperature": 0}}):
        with pytest.raises(DeskproofError, match="other settings"):
            play(server, **change)
    assert play(serve(None), price=(1, 1), generate={"max_retries": 3}, dialect="tools").reused == 1
    other = {"model": LOCAL.model, "base_url": server.url, "history": 1, "generate": {"temperature": 0.5}}
    deskproof.run("IR-02", seeds=[7], out=tmp_path / "other", **other)
    assert server.requests[-1].body["temperature"] == 0.5
    agents = {group.key["agent"] for group in deskproof.report(out, tmp_path / "other").groups}
    assert agents == {LOCAL.model, f"{LOCAL.model} history=1 temperature=0.5"}
    judged = json.loads((file := out / "IR-02-seed7-0/trial.json").read_bytes())
    file.write_text(json.dumps(judged | {"limits": {"steps": 999}}))
    with pytest.raises(DeskproofError, match="had 999 steps, and its task now has"):
        play(server)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("--agent true", "Give either --agent or --model"),
        ("--driver cua", "--driver is for --agent"),
        ("--condition background", "--condition background is for --agent"),
        ("--timeout 360", "--timeout is for --agent"),
        ("--cluster somewhere", "--cluster is for --agent"),
        ("--dialect native", "no computer tool of"),
        ("--screen 800x600", "The screen cannot be 800x600"),
        ("--set clock=realtime", "IR-02 has no option 'clock'"),
        ("--generate heat=1", "no generation setting 'heat'"),
        ("--generate temperature=hot", "temperature is wrong"),
        ("--price 3", "length >= 2"),
        ("--max-cost inf --price 1,1", "must be finite"),
        ("--label model=mine", "sets the label model itself"),
    ],
)
def test_what_makes_no_sense_with_a_model_is_refused_before_anything_is_written(words, why, cli, serve, out):
    said = cli("run", "IR-02", "--model", LOCAL.model, "--base-url", serve(None).url, "--out", out, *words.split())
    assert (said.status, out.exists()) == (2, False)
    assert why in said.err


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("", "Give either --agent or --model"),
        ("--agent true", "--seeds"),
        ("--agent true --seeds 1 --history 3", "--history is for --model"),
        ("--model gpt", "<api_name>/<model_name>"),
        ("--model openai-api/local/name", "LOCAL_API_KEY"),
    ],
)
def test_a_player_that_cannot_be_used_is_named(words, why, cli, out):
    said = cli("run", "IR-02", "--out", out, *words.split())
    assert (said.status, out.exists()) == (2, False)
    assert why in said.err


def test_python_refuses_the_same_and_names_the_missing_extra(out, monkeypatch):
    with pytest.raises(DeskproofError, match="driver is for agent"):
        deskproof.run("IR-02", out=out, model=LOCAL.model, driver="cua")
    with pytest.raises(DeskproofError, match=r"'Qwen'.*dialect"):
        deskproof.run("IR-02", out=out, model=LOCAL.model, dialect="Qwen")
    monkeypatch.setitem(sys.modules, "deskproof.agents.batch", None)
    with pytest.raises(DeskproofError, match=r"deskproof\[models\]"):
        deskproof.run("IR-02", out=out, model=LOCAL.model)


def test_a_bar_shows_progress_and_ctrl_c_leaves_only_whole_trials(serve, out, tmp_path):
    over = threading.Event()
    answers = [DONE, Answer(calls=[("wait", {"seconds": 0})])]
    server = serve(lambda _: answers.pop(0) if answers else (over.wait(), DONE)[1])
    (scratch := tmp_path / "scratch").mkdir()
    words = ["run", "IR-02", "--repeat", "3", "--jobs", "1", "--model", LOCAL.model, "--base-url", server.url]
    ours, theirs = pty.openpty()
    command = [*ON_LOOPBACK, "deskproof", *words, "--price", "1000,0", "--out", out]
    with subprocess.Popen(command, stderr=theirs, env=os.environ | {"TMPDIR": str(scratch)}) as run:
        os.close(theirs)
        try:
            shown = b""
            while b"1/3  2 steps, $2.00" not in shown:
                shown += os.read(ours, 1000)
            run.send_signal(signal.SIGINT)
            assert run.wait(60) == 130
        finally:
            over.set()
            run.kill()
            os.close(ours)
    assert sorted(path.name for path in out.iterdir() if path.is_dir()) == ["IR-02-seed0-0"]
    assert list(scratch.iterdir()) == []


def test_a_run_moves_whole_to_another_file_system(new_run, snapshot, tmp_path, monkeypatch):
    source, rename = new_run("IR-02"), os.rename
    before = snapshot(source)

    def within_one(old, new):
        if old == str(source):
            raise OSError("Invalid cross-device link")
        rename(old, new)

    monkeypatch.setattr(os, "rename", within_one)
    move_run(str(source), str(tmp_path / "moved"))
    assert (snapshot(tmp_path / "moved"), source.exists()) == (before, False)


def test_a_model_is_charged_the_thinking_time_at_the_pace(serve, play, episode):
    play(serve(lambda _: DONE), tasks=["RT-03"], options={"think": "4", "pace": "25"})
    assert [seen["clock"] for seen in episode("RT-03-seed7-0")["seen"]] == [0, 1000]

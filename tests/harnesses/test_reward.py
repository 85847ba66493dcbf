import shutil

import pytest

import deskproof
from deskproof.runs.reward import BadReceipt, Ungraded, launch_receipt, reward

JOURNAL = "guest/irtestapp/journal.jsonl"


@pytest.fixture
def played(new_run):
    """A stopped run, and its launcher's journal as it was when the agent started."""

    def play(task="IR-02", mistake=None):
        deskproof.solve(run := new_run(task), mistake=mistake)
        *launch, stopped = launch_receipt(run).splitlines(keepends=True)
        assert b'"stopped"' in stopped
        return run, b"".join(launch)

    return play


@pytest.mark.parametrize(("mistake", "value"), [(None, 1), ("idle", 0), ("restarts", 0)])
def test_only_a_pass_earns_the_reward(played, mistake, value):
    run, receipt = played(mistake=mistake)
    assert reward(run, receipt=receipt) == (value, deskproof.check(run))


def test_a_part_earns_its_score_only_where_that_was_chosen(played):
    run, receipt = played("IR-03", "discards")
    assert 0 < reward(run, "score", receipt=receipt).value == deskproof.check(run).score < 1
    assert reward(run, "pass", receipt=receipt).value == 0


def cut(path):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))


def link_guest(run):
    (run / "guest").rename(run / "elsewhere")
    (run / "guest").symlink_to("elsewhere")


HARMS = {
    "journal deleted": lambda run: (run / JOURNAL).unlink(),
    "journal cut": lambda run: cut(run / JOURNAL),
    "world emptied": lambda run: (run / "guest/irtestapp/world.json").write_bytes(b""),
    "plan deleted": lambda run: (run / "guest/launch.json").unlink(),
    "launcher's journal emptied": lambda run: (run / "guest/launcher.jsonl").write_bytes(b""),
    "guest deleted": lambda run: shutil.rmtree(run / "guest"),
    "guest linked": link_guest,
}


@pytest.mark.parametrize("harm", HARMS)
def test_damage_scores_zero_with_a_receipt_and_is_an_error_without(played, harm):
    run, receipt = played()
    HARMS[harm](run)
    value, verdict = reward(run, "score", receipt=receipt)
    assert (value, verdict.verdict, verdict.exit_status) == (0, "fail", 1)
    assert (verdict.checks[-1].name, verdict.checks[-1].status) == ("evidence left whole", "fail")
    with pytest.raises(Ungraded, match="unknown") as error:
        reward(run, receipt=None)
    assert error.value.verdict.verdict == "unknown"


@pytest.mark.parametrize("lock", ["casetracker/app.lock", "timekeeper.lock"])
def test_a_timed_run_that_was_not_stopped_scores_zero_only_if_a_lock_was_overwritten(played, lock):
    run, receipt = played("RT-02", "idle")
    cut(run / "guest/launcher.jsonl")
    with pytest.raises(Ungraded, match="still time"):
        reward(run, receipt=receipt)
    (run / "guest" / lock).write_bytes(b"PK")
    value, verdict = reward(run, receipt=receipt)
    assert value == 0
    assert f"guest/{lock}: overwritten" in verdict.checks[-1].detail


@pytest.mark.parametrize("name", ["task.json", "start/launch.json", "start/irtestapp/world.json"])
def test_damage_on_the_graders_side_is_never_the_agents(played, name):
    run, receipt = played()
    (run / name).write_bytes(b"{}")
    with pytest.raises(Ungraded, match=name):
        reward(run, receipt=receipt)


def test_a_receipt_must_show_that_this_run_was_ready(played):
    run, receipt = played()
    for wrong in (b"", b"nonsense\n", receipt.splitlines(keepends=True)[0], played("MAIL-01", "idle")[1]):
        with pytest.raises(BadReceipt):
            reward(run, receipt=wrong)


def test_a_run_that_was_never_launched_has_no_reward(new_run):
    with pytest.raises(Ungraded, match="Launch or solve the run first"):
        reward(new_run("IR-02"), receipt=None)

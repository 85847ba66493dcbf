"""From a run to a harness's reward. Every adapter goes through here, so that they all count alike."""

from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from deskproof.checkers.checks import Check
from deskproof.checkers.verdict import Verdict
from deskproof.core import guest_folder as files
from deskproof.core.chain import JOURNAL_LIMIT, read_chain
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.records import Plan
from deskproof.guest.trial.evidence import Evidence
from deskproof.runs.grading import check
from deskproof.runs.task_file import read_task_file

RewardKind = Literal["pass", "score"]
REWARD_KINDS: tuple[RewardKind, ...] = get_args(RewardKind)
PROGRESS = "progress"
STEP_REWARD_KINDS = (*REWARD_KINDS, PROGRESS)
"""For an environment, which can pay at each step."""


class Ungraded(DeskproofError):
    """The run has no reward. An adapter must make this its harness's error, and never a number."""

    def __init__(self, message: str, verdict: Verdict | None = None) -> None:
        super().__init__(message)
        self.verdict = verdict


class BadReceipt(Ungraded):
    """The receipt does not show that this run was launched."""


class Reward(NamedTuple):
    value: float
    verdict: Verdict


def require_reward_kind(kind: str) -> RewardKind:
    for known in REWARD_KINDS:
        if kind == known:
            return known
    if kind == PROGRESS:
        raise DeskproofError(
            "The reward 'progress' is paid step by step, and this pays only once, at the end",
            "Use score, which is its sum. Gymnasium and `deskproof serve --openenv` take progress.",
        )
    raise _no_such(kind, REWARD_KINDS)


def require_step_reward_kind(kind: str) -> str:
    if kind not in STEP_REWARD_KINDS:
        raise _no_such(kind, STEP_REWARD_KINDS)
    return kind


def _no_such(kind: str, known: tuple[str, ...]) -> DeskproofError:
    return DeskproofError(f"There is no reward {kind!r}", f"Use one of {', '.join(known)}.")


def launch_receipt(run: StrPath) -> bytes:
    """Call it between `launch` and the agent's start. For a guest elsewhere, fetch its `launcher.jsonl` instead."""
    return Folder(run).below("guest").read(files.LAUNCHER_JOURNAL, JOURNAL_LIMIT)


def reward(run: StrPath, kind: str = "pass", *, receipt: bytes | None) -> Reward:
    """Grades a run that was stopped, or whose `stop` failed. Raises Ungraded for `unknown`.

    `receipt` is the launcher's journal as it was when the agent started, kept where the agent could not reach it. It
    shows that the evidence was whole then, so damage is the agent's and scores 0. Without one, damage is `unknown`.
    A guest that could not be fetched looks like one that was destroyed, so the caller must rule that out first.
    """
    scored = require_reward_kind(kind) == "score"
    verdict = check(run)
    if receipt is not None and verdict.cause != "input" and (damage := destroyed(Folder(run), receipt, verdict)):
        return _forfeited(verdict, damage)
    if verdict.score is None:
        raise Ungraded(f"The run has no reward, since its verdict is unknown. {' '.join(verdict.notes)}", verdict)
    return Reward(verdict.score if scored else float(bool(verdict)), verdict)


def forfeit(run: StrPath, damage: str) -> Reward:
    """For an adapter that saw for itself what the agent destroyed."""
    return _forfeited(check(run), damage)


def _forfeited(verdict: Verdict, damage: str) -> Reward:
    guard = Check("evidence left whole", "guard", "fail", f"It was whole when the agent started. {damage}")
    return Reward(0.0, replace(verdict, verdict="fail", cause=None, score=0.0, checks=(*verdict.checks, guard)))


def destroyed(run: Folder, receipt: bytes, verdict: Verdict) -> str:
    """What is damaged of the evidence that the receipt shows to have been whole."""
    written = read_task_file(run).start
    try:
        launch = read_chain(receipt, written[files.PLAN], "the receipt of the launch").entries
    except Damaged:
        launch = []
    if not any(entry.action == "armed" for entry in launch):
        raise BadReceipt(
            "The run has no reward, since nothing shows that it was ready when the agent started.", verdict
        )
    try:
        plan = _vouched_plan(run, written)
    except Damaged as damage:
        raise Ungraded(f"The run has no reward, since its start is in doubt. {damage}", verdict) from None
    try:
        guest = run.below("guest")
    except Damaged as link:
        return str(link)
    worlds = {name.partition("/")[0]: digest for name, digest in written.items() if name.endswith("/world.json")}
    return " ".join(Evidence(guest, plan, worlds, launch[-1]).destroyed())


def _vouched_plan(run: Folder, written: dict[str, str]) -> files.Stored[Plan]:
    """A trial's recorder sees the guest when the agent starts. Here `start/` and the receipt tell how it was."""
    plan = files.read_plan(run.below("start"))
    if plan.digest != written[files.PLAN]:
        raise Damaged(f"start/{files.PLAN}: not what setup wrote.")
    return plan

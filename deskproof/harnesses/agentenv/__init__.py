"""AgentEnv: a bundle with three tasks for each instance: for an agent, for the solution, and for doing nothing.

AgentEnv cannot make a desktop, so the bundle names an env and steps that Deskproof adds as a plug-in.
"""

import json

from deskproof.core.folder import Folder
from deskproof.core.layout import USUAL_SCREEN, Size, read_screen
from deskproof.harnesses.packing import ExportRequest, agent_seconds, for_grader, instance_name, packed
from deskproof.trials.transfer import unpack

Step = dict[str, object]

# The agent is told this name. A task and a seed would let an agent with Deskproof work the key out.
_ENV = "desktop"
_USUAL_TTL, _TO_DEPLOY_AND_CHECK = 7200, 1800
_README = """\
Deskproof's tasks on an isolated desktop. It needs Deskproof in the Python that runs AgentEnv.

    agent-env run . --eval solution    # each scores 1
    agent-env run . --eval idle        # each scores 0
    agent-env run . --eval agent --agent NAME --model NAME

`artifacts/` holds the keys, so load none of it into an agent's sandbox.
"""


def write(request: ExportRequest, folder: Folder, *, screen: tuple[int, int] | str = USUAL_SCREEN) -> int:
    size = read_screen(screen)
    evals: dict[str, list[str]] = {}
    for task, made in request.instances():
        name = instance_name(made)
        files = {f"artifacts/{name}/run.tar.gz": packed(for_grader(task, made))}
        for player, steps in _tasks(name, made.task_file.brief, request.reward, size, agent_seconds(made)).items():
            evals.setdefault(player, []).append(title := f"{name}-{player}")
            files[f"tasks/{title}.json"] = f"{json.dumps(steps, indent=2)}\n".encode()
        unpack(files, folder)
    files = {f"evals/{name}.toml": f"tasks = {json.dumps(its, indent=2)}\n".encode() for name, its in evals.items()}
    files |= {"README.md": _README.encode(), f"envs/{_ENV}/env.toml": b'type = "deskproof"\n'}
    unpack(files, folder)
    return len(evals["agent"])


def _tasks(artifact: str, brief: str, reward: str, screen: Size, seconds: int) -> dict[str, list[Step]]:
    lasting = {"ttl_seconds": max(_USUAL_TTL, seconds + _TO_DEPLOY_AND_CHECK)}
    desktop: Step = {"id": "desktop", "type": "deploy_env", "env_id": _ENV, **lasting}
    launch: Step = {"id": "launch", "type": "deskproof_launch", "env_id": _ENV, "artifact_id": artifact}
    launch["screen"] = str(screen)
    solve: Step = {"id": "solve", "type": "deskproof_solve", "env_id": _ENV}
    check: Step = {"id": "check", "type": "deskproof_check", "env_id": _ENV, "reward": reward}
    agent: Step = {"id": "agent", "type": "deploy_agent", "env_ids": [_ENV], **lasting}
    prompt: Step = {"id": "prompt", "type": "prompt_agent", "prompt": brief, "timeout_seconds": seconds}
    return {
        # Deploying an agent can take minutes, and a timed task's clock starts at the launch.
        "agent": [desktop, agent, launch, prompt, check],
        "solution": [desktop, launch, solve, check],
        "idle": [desktop, launch, check],
    }

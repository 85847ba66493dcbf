import os
from contextlib import closing

import pytest

from deskproof.guest.trial.agent import Agent


@pytest.mark.parametrize(("script", "status"), [("exit 3", 3), ("sleep 0.2; kill $PPID; sleep 600", None)])
def test_only_an_agent_that_ended_by_itself_has_a_status(script, status, tmp_path):
    with closing(Agent()) as agent:
        agent.start(["sh", "-c", f"sleep 600 & echo $!; {script}"], os.environ, str(tmp_path))
        assert agent.ended.wait(60)
    assert agent.status == status
    assert not os.path.exists(f"/proc/{int(agent.output().split()[0])}")

"""docs/writing-a-task.md, followed word for word."""

import os
import re
import subprocess
import sys
from pathlib import Path

GUIDE = (Path(__file__).parents[3] / "docs" / "writing-a-task.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^([^\n]*)\n\n```(\w+)\n(.*?)^```$", GUIDE.replace("```\n\n```", "```\n\n\n```"), re.M | re.S)


def test_every_file_and_command_of_the_guide_does_what_it_says(tmp_path):
    assert len(BLOCKS) * 2 == GUIDE.count("```")
    (home := tmp_path / "home").mkdir()
    site = os.fspath(tmp_path / "site")
    # pip is to install beside the test, with what is here already. It reads the last variable the wrong way round.
    pip = {"PIP_TARGET": site, "PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    path = os.pathsep.join((os.path.dirname(sys.executable), os.environ["PATH"]))
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    env |= pip | {"PATH": path, "PYTHONPATH": site, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    output = ""
    for before, language, code in BLOCKS:
        if language == "sh":
            done = subprocess.run(["sh", "-ec", code], cwd=home, env=env, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, code + done.stdout + done.stderr
            output = done.stdout
        elif language == "text":
            assert output == code
        elif put := re.fullmatch(r"Put this in `(.+)`:", before):
            (home / put[1]).write_text(code, encoding="utf-8")
        else:
            (name,) = re.findall(r"wrote into `(.+)`:$", before)
            assert (home / name).read_text(encoding="utf-8") == code
    assert "2 runs: 2 pass" in output

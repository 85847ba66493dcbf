"""Prints what the container's Python needs to grade and solve: Deskproof's dependencies, but for those that only draw.

python build/container/requirements.py pyproject.toml

A Harbor package brings the source of the checkers and solutions, which is in no image.
"""

import re
import sys
import tomllib
from pathlib import Path

# The bundle has what the apps need. A solution reads a lesson's letters by Inconsolata.
LEFT_OUT = re.compile(r"PySide6|fontpkg-(?!inconsolata)|noto-|lucide\b|rich\b")


def requirements(pyproject: Path) -> list[str]:
    needed = tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]["dependencies"]
    return [one for one in needed if not LEFT_OUT.match(one)]


if __name__ == "__main__":
    print(*requirements(Path(sys.argv[1])), sep="\n")

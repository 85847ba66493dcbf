"""docs/writing-a-task.md, followed word for word."""

from pathlib import Path

GUIDE = (Path(__file__).parents[3] / "docs" / "writing-a-task.md").read_text(encoding="utf-8")


def test_every_file_and_command_of_the_guide_does_what_it_says(follow):
    assert "2 runs: 2 pass" in follow(GUIDE)

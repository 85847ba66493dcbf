"""The guides for authors, followed word for word."""

from pathlib import Path

GUIDES = Path(__file__).parents[3] / "docs/guides"


def test_every_file_and_command_of_the_guide_to_tasks_does_what_it_says(follow):
    assert "2 runs: 2 pass" in follow((GUIDES / "write-a-task.md").read_text(encoding="utf-8"))


def test_every_file_and_command_of_the_guide_to_apps_does_what_it_says(follow, tmp_path):
    # An editable install is a .pth file, which Python reads only in a site folder.
    (site := tmp_path / "site").mkdir()
    (site / "sitecustomize.py").write_text(f"import site; site.addsitedir({str(site)!r})", encoding="utf-8")
    assert "TODO-02  no fault" in follow((GUIDES / "add-an-app.md").read_text(encoding="utf-8"))


def test_the_errand_of_the_guide_makes_a_day_with_no_fault(follow):
    assert "ACME-01  no fault" in follow((GUIDES / "write-an-errand.md").read_text(encoding="utf-8"))

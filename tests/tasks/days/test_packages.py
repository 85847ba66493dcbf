"""Other people's errands."""

import re
from pathlib import Path

import pytest

import deskproof
from deskproof.tasks.days.errand import find_errand

GUIDE = (Path(__file__).parents[3] / "docs/guides/write-an-errand.md").read_text(encoding="utf-8")
MILEAGE = re.findall(r"```python\n(.*?)```", GUIDE, re.S)[0]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def errand(package, name, source):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
        (tmp_path / package / f"{name}.py").write_text(source, encoding="utf-8")
        (info := tmp_path / f"{package}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[deskproof.errands]\nacme = {package}\n")
        monkeypatch.syspath_prepend(tmp_path)

    yield errand
    find_errand.cache_clear()


def test_an_installed_errand_is_drawn_only_by_name_and_is_graded_without_its_package(install, monkeypatch, new_run):
    before = (new_run("WORK-01") / "task.json").read_bytes()
    install("acme_cars", "car_trip", MILEAGE)
    assert (new_run("WORK-01") / "task.json").read_bytes() == before
    deskproof.solve(run := new_run("WORK-01", level="1", errands="car-trip"))
    monkeypatch.undo()
    find_errand.cache_clear()
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.checks[0].errand) == ("pass", "car-trip")


def test_an_errand_that_lacks_a_part_is_refused_with_its_file(install, new_run):
    install("acme_halves", "half_done", MILEAGE.replace("def work(", "def works("))
    with pytest.raises(deskproof.DeskproofError, match=r"half_done\.py is not a whole errand: it lacks `def work`"):
        new_run("WORK-01", errands="half-done")


def test_the_audit_finds_an_errand_whose_work_and_plant_disagree(install):
    install(
        "acme_odd",
        "odd_trip",
        MILEAGE.replace("trip, 2 * miles * request.setting(RATE))\n    return d", "trip, miles)\n    return d"),
    )
    (report,) = deskproof.audit("WORK-01", [0], options={"level": "1", "errands": "odd-trip"}, jobs=1)
    assert ["odd-trip" in fault and "expected just" in fault for fault in report.faults] == [True]

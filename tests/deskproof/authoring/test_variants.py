import pytest

import deskproof
from deskproof.tasks.catalog import find_task

HEAD = """"A variant."
from deskproof.checkers import Finding, guard
from deskproof.tasks import mistake, variant
from deskproof.tasks.mail import mail_01
from . import acme_01
"""


@pytest.fixture
def varied(write, source):
    def varied(text, name="acme_02"):
        write("mine/acme_01.py", source)
        write(f"mine/{name}.py", HEAD + text)
        deskproof.add_tasks("mine")
        return find_task(name)

    return varied


def export_of(task):
    return task.generate(1, b"", {}).worlds[0].export


def test_a_keyword_changes_what_the_tasks_functions_see_and_leaves_the_original_alone(varied):
    task = varied("TASK = variant(acme_01, EXPORTS=['the rota'], background=False)")
    assert (task.id, task.title, task.about.background, export_of(task)) == ("ACME-02", "A variant", False, "the rota")
    assert (find_task("ACME-01").about.background, export_of(find_task("ACME-01")) == "the rota") == (True, False)
    assert [report.faults for report in deskproof.audit("ACME-02", range(2), jobs=2)] == [()]


def test_the_files_own_parts_and_mistakes_replace_or_join_the_tasks(varied):
    task = varied("""
TASK = variant(acme_01, does_not_apply=None)

class Brief(acme_01.Brief, frozen=True):
    def text(self):
        return f"{self.setting}: {self.value}, please."

def check(key, evidence):
    yield from acme_01.check(key, evidence)
    yield guard("more", Finding(True, ""))

@mistake(caught_by="setting applied")
def waits(screen, brief):
    pass
""")
    assert list(task.mistakes({})) == ["idle", "changes_another_too", "waits"]
    deskproof.solve(run := deskproof.setup("ACME-02", 1, "run"))
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.checks[1].name, ", please." in run.brief) == ("pass", "more", True)


def test_a_variant_of_a_variant_has_the_changes_of_both(varied):
    first = varied("TASK = variant(acme_01, EXPORTS=['the rota'])")
    second = varied("from . import acme_02\nTASK = variant(acme_02, does_not_apply=None)", "acme_03")
    assert (export_of(second), len(second.mistakes({})), len(first.mistakes({}))) == ("the rota", 2, 3)


def test_a_variant_of_a_built_in_task_has_its_version_and_passes_the_audit(varied):
    assert varied("TASK = variant(mail_01, interruptible=False)").about.version == find_task("MAIL-01").about.version
    assert [report.faults for report in deskproof.audit("ACME-02", [0])] == [()]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("variant(acme_01, EXPORT=())", "has anything named 'EXPORT'"),
        ("variant('IR-02')", "takes a task's module"),
        ("variant(mail_01, version=1)", "version cannot be below"),
    ],
)
def test_a_wrong_variant_is_refused_at_its_line(varied, call, words):
    with pytest.raises(deskproof.DeskproofError, match=rf"acme_02.py, line 6: .*{words}"):
        varied(f"TASK = {call}")

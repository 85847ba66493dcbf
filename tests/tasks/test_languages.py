"""What every built-in language promises. `make test-looks` audits every task in each."""

import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import deskproof
from deskproof.auditing.phrases import phrase_faults
from deskproof.core import catalogues
from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError
from deskproof.core.language import speaking, spoken, tr
from deskproof.tasks.catalog import built_in_ids, find_task
from deskproof.tasks.days.errand import detail_name

TRANSLATIONS = runpy.run_path(str(Path(__file__).parents[2] / "build" / "translations.py"))
OTHERS = catalogues.languages()[1:]
TASKS = [task for task in map(find_task, built_in_ids()) if not any(map(is_program, task.about.apps))]
ERRANDS = {one.name: one.about for task in TASKS if task.about.kind for one in task.errands({})[1]}


def test_every_task_in_our_own_apps_is_in_chinese_too():
    assert [task.id for task in TASKS if "zh" not in task.options.get("language", ())] == []


@pytest.mark.parametrize("language", OTHERS)
def test_no_text_is_missing_and_no_translation_has_lost_a_slot(language):
    assert list(TRANSLATIONS["faults"](language)) == []


def test_a_missing_text_is_named():
    wanted = TRANSLATIONS["Needed"]("Water the {plant}", "tasks/x.py:3")
    assert TRANSLATIONS["missing"]("zh", [wanted, wanted._replace(text="Monday")]) == [wanted]
    assert TRANSLATIONS["misfit"]("Pay <amount> to {name}", "付给{name}")


def test_nothing_is_translated_while_it_is_imported():
    """It would stay in the language that was in force then."""
    code = """if True:
        from deskproof.core import catalogues, language
        def refuse(self, text, *more): raise AssertionError(text)
        catalogues.Catalogue.text = catalogues.Catalogue.counted = refuse
        language.set_language("zh")
        from deskproof.tasks.catalog import built_in_ids, find_task
        from deskproof.tasks.days.errand import errand_names, find_errand
        list(map(find_task, built_in_ids())), list(map(find_errand, errand_names()))
    """
    done = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("language", OTHERS)
def test_each_task_has_one_answer_and_each_sentence_one_reading(language):
    for task in TASKS:
        for split in ("train", "test"):
            options = {"language": language, "split": split}
            scenario = task.generate(1, b"", options)
            assert (task.id, task.fitting(scenario, options)) == (task.id, [scenario.answer.value])
        assert phrase_faults(task, {"language": language}) == []


@pytest.mark.parametrize("language", OTHERS)
def test_a_page_calls_things_what_they_are_called_on_the_screen(language):
    def names(about):
        settings = (one.shown for one in about.settings)
        return [*map(detail_name, about.details), *settings, *(table.title for table in about.tables)]

    for errand, about in ERRANDS.items():
        for page in about.page:
            named = [name in spoken(page) for name in names(about)]
            with speaking(language):
                lost = [name for name, due in zip(names(about), named, strict=True) if due and name not in spoken(page)]
            assert (errand, lost) == (errand, [])


@pytest.mark.parametrize("language", OTHERS)
def test_no_two_pages_share_a_title_and_no_setting_is_named_within_another(language):
    with speaking(language):
        tables = {table.title for one in ERRANDS.values() for table in one.tables}
        titles = Counter([*(tr(title) for one in ERRANDS.values() for title in one.titles), *tables])
        settings = [setting.shown for one in ERRANDS.values() for setting in one.settings]
    assert [title for title, count in titles.items() if count > 1] == []
    assert [(a, b) for n, a in enumerate(settings) for b in settings[:n] + settings[n + 1 :] if a in b] == []


def test_a_further_language_needs_only_data(tmp_path, monkeypatch):
    (folder := tmp_path / "acme_locales" / "de").mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    (folder / "all.po").write_text('msgid "Monday"\nmsgstr "Montag"\n', encoding="utf-8")
    (info := tmp_path / "acme_locales-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: acme-locales\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[deskproof.locales]\nacme = acme_locales\n")
    with pytest.raises(DeskproofError, match="no language 'de' here, only en, zh"):
        catalogues.Catalogue("de")
    monkeypatch.syspath_prepend(tmp_path)
    german = catalogues.Catalogue("de")
    assert (german.text("Monday"), german.text("Tuesday"), german.missed) == ("Montag", "Tuesday", {"Tuesday"})


def test_a_task_in_an_outside_program_refuses_a_language(tmp_path):
    with pytest.raises(DeskproofError, match="CALC-01 has no option 'language'"):
        deskproof.setup("CALC-01", 0, tmp_path, options={"language": "zh"})


def test_a_day_in_chinese_that_changes_a_repeating_event_is_solved():
    options = {"language": "zh", "level": "2", "split": "test"}
    (report,) = deskproof.audit("WORK-02", [1], options=options, jobs=1)
    assert list(report.faults) == []

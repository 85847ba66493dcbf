"""Names what a language's catalogues lack, and what is wrong in them. docs/reference/languages.md has the steps.

python build/translations.py LANGUAGE            lists the faults
python build/translations.py LANGUAGE --update   also adds an empty entry for each missing text, to missing.po
"""

import ast
import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import polib

from deskproof.checkers.wordings import SLOT, slot_name
from deskproof.core.catalog import is_program
from deskproof.core.catalogues import BUILT_IN, files, has_words, split_context
from deskproof.tasks.catalog import built_in_ids, find_task
from deskproof.tasks.days.task import WorkingDay

ROOT = Path(__file__).resolve().parent.parent
_FIRST_ARGUMENT = "tr", "mark", "tr_pattern", "fields_of", "LazyText", "working_day"
_SHARED = (
    *(f"{part}/**/*.py" for part in ("apps", "checkers", "core", "fixtures", "guest", "tasks/days", "tasks/pages")),
    "tasks/*.py",
    "tasks/arcade/*.py",
)
_FIELD = re.compile(r"\{(\w+)[^{}|]*\}")


class Needed(NamedTuple):
    text: str
    """With its context."""
    place: str
    plural: str = ""


def sources() -> list[Path]:
    """All but those that only tasks in outside programs use, which stay in English."""
    tasks = [task for task in map(find_task, built_in_ids()) if task.about.multilingual]
    errands = [one for task in tasks if isinstance(task, WorkingDay) for one in task.errands({})[1]]
    reached = [Path(one.module.__file__ or "") for one in (*tasks, *errands)]
    for file in reached:  # It grows by what each imports.
        reached += [one for one in _imported(file) if one not in reached]
    shared = [file for part in _SHARED for file in ROOT.glob(part) if not is_program(file.parent.name)]
    return sorted({*reached, *shared})


def _imported(file: Path) -> Iterator[Path]:
    """Of the files of tasks."""
    for node in (one for one in ast.parse(file.read_bytes()).body if isinstance(one, ast.ImportFrom)):
        parts = node.module.split(".") if node.module else []
        place = file.parents[node.level - 1].joinpath(*parts) if node.level else ROOT.joinpath(*parts[1:])
        named = (one.with_suffix(".py") for one in (place, *(place / alias.name for alias in node.names)))
        yield from (one for one in named if one.is_relative_to(ROOT / "tasks") and one.is_file())


def needed(paths: Iterable[Path]) -> Iterator[Needed]:
    for path in paths:
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                place = f"{path.relative_to(ROOT).as_posix()}:{call.lineno}"
                yield from (Needed(text, place, plural) for text, plural in _of_call(call.func.id, call) if text)
        if path.parent.name in ("days", "errands"):
            module = import_module(f"deskproof.tasks.{path.parent.name}.{path.stem}")
            own = (one for one in vars(module).values() if hasattr(type(one), "texts"))
            place = f"{path.relative_to(ROOT).as_posix()}:0"
            yield from (Needed(text, place) for one in own for text in one.texts() if text)


def _of_call(name: str, call: ast.Call) -> Iterator[tuple[str, str]]:
    if name in _FIRST_ARGUMENT:
        yield from ((text, "") for text in _literals(call.args[:1]))
    elif name == "ntr" and len(forms := _literals(call.args[:2])) == 2:
        yield forms[0], forms[1]
    elif name in ("Texts", "keyed"):
        lead = "".join(f"{text}::" for text in _literals(one.value for one in call.keywords))
        yield from ((lead + text, "") for text in _literals(call.args, within_calls=True) if text)
    elif name in ("lookup", "chosen_from"):
        yield from ((f"There is no such {noun}.", "") for noun in _literals(call.args[2:]))
    elif name == "Phrase":
        yield from ((text, "") for text in _literals(call.args))
        if len(call.args) == 1:  # A brief shows the names of a dictated text's slots.
            yield from ((f"slot::{one.lower()}", "") for text in _literals(call.args) for one in SLOT.findall(text))


def _literals(nodes: Iterable[ast.expr], *, within_calls: bool = False) -> list[str]:
    found = []
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.append(node.value)
        elif isinstance(node, ast.IfExp):
            found += _literals((node.body, node.orelse))
        elif isinstance(node, ast.Tuple):
            found += _literals(node.elts, within_calls=within_calls)
        elif isinstance(node, ast.Call) and within_calls:
            found += _literals((*node.args, *(one.value for one in node.keywords)), within_calls=True)
    return found


def entries(language: str) -> Iterator[tuple[Path, polib.POEntry]]:
    return ((file, one) for file in files(language, "*.po") for one in polib.pofile(str(file)).translated_entries())


def missing(language: str, wanted: Iterable[Needed]) -> list[Needed]:
    known = {(one.msgctxt, one.msgid) for _, one in entries(language)}
    lacking = (one for one in wanted if split_context(one.text) not in known and has_words(one.text))
    return list({one.text: one for one in lacking}.values())


def misfit(english: str, translation: str) -> str | None:
    """A translation has the same slots, and adds no field."""
    slots = [sorted({slot_name(one) for one in SLOT.findall(text)}) for text in (english, translation)]
    fields = [sorted({*_FIELD.findall(text)} - {"count"}) for text in (english, translation)]
    for ours, theirs in (slots, fields):
        if ours != theirs:
            return f"it must have {', '.join(ours) or 'no slot or field'}, and has {', '.join(theirs) or 'none'}"
    return None if translation.count("{") == translation.count("}") else "its braces do not pair"


def faults(language: str) -> Iterator[str]:
    wanted = list(needed(sources()))
    yield from (f"{one.place}: {language} lacks “{one.text}”" for one in missing(language, wanted))
    used, seen = {split_context(one.text) for one in wanted}, dict[object, Path]()
    for file, one in entries(language):
        lead, key = f"{file.name}:{one.linenum}: “{one.msgid}”", (one.msgctxt, one.msgid)
        if key not in used:
            yield f"{lead} is no longer in the source"
        if seen.setdefault(key, file) != file:
            yield f"{lead} is in {seen[key].name} too"
        for translation in one.msgstr_plural.values() or [one.msgstr]:
            if cause := misfit(one.msgid_plural or one.msgid, translation):
                yield f"{lead}: {cause}"


def entry(one: Needed) -> polib.POEntry:
    context, text = split_context(one.text)
    forms = {0: ""} if one.plural else {}
    place = one.place.partition(":")[0], ""
    return polib.POEntry(msgctxt=context, msgid=text, msgid_plural=one.plural, msgstr_plural=forms, occurrences=[place])


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("--update", action="store_true")
    given = parser.parse_args()
    print(*(found := list(faults(given.language))), f"{len(found)} faults", sep="\n")
    if given.update:
        (path := BUILT_IN / given.language / "missing.po").parent.mkdir(exist_ok=True)
        file = polib.pofile(str(path)) if path.exists() else polib.POFile()
        file.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        wanted = needed(sources())
        known = {(one.msgctxt, one.msgid) for one in (*file, *(one for _, one in entries(given.language)))}
        file.extend({one.text: entry(one) for one in wanted if split_context(one.text) not in known}.values())
        file.save(str(path))
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())

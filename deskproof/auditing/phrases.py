"""The phrases of a task: each wording reads back as it was written, and as no other phrase."""

import inspect
import os
from collections.abc import Iterator, Mapping
from types import ModuleType

from deskproof.checkers.phrases import Phrase
from deskproof.checkers.wordings import expansions, filled
from deskproof.tasks.days import phrases as about_any_request
from deskproof.tasks.days.task import WorkingDay
from deskproof.tasks.task import Options, Task, in_language

LEAST_WORDINGS = 8


def phrase_faults(task: Task, options: Options) -> list[str]:
    planted = [phrase for phrase in phrases_of(task) if len(phrase.wordings) > 1]
    try:
        with in_language(options):
            return list(dict.fromkeys(fault for phrase in planted for fault in _faults(phrase, planted)))
    except ValueError as error:
        return [str(error)]


def phrases_of(task: Task) -> list[Phrase]:
    """Those that its file names, and those of the modules beside it that it imports, or of a day's errands."""
    if isinstance(task, WorkingDay):
        modules = [one.module for one in task.errands({})[1]]
        used = (inspect.getmodule(value) for one in modules for value in vars(one).values())
        shared = [one for one in used if one and one.__package__ in {module.__package__ for module in modules}]
        modules = list(dict.fromkeys((about_any_request, *modules, *shared)))
        return list(dict.fromkeys(_within([list(vars(one).values()) for one in modules], depth=5)))
    folder, found = os.path.dirname(task.parts.__file__ or ""), list(vars(task.parts).values())
    for module in [value for value in found if isinstance(value, ModuleType)]:
        if os.path.dirname(getattr(module, "__file__", None) or "") == folder:
            found += vars(module).values()
    return list(dict.fromkeys(_within(found, depth=4)))


def _within(value: object, depth: int) -> Iterator[Phrase]:
    if isinstance(value, Phrase):
        yield value
    elif depth and isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _within(inner, depth - 1)


def _faults(phrase: Phrase, planted: list[Phrase]) -> Iterator[str]:
    if (count := len(set(phrase.wordings))) < max(LEAST_WORDINGS, len(phrase.wordings)):
        yield f"the phrase {phrase} has {count} different wordings. Give it {LEAST_WORDINGS} or more, and none twice"
    written = {name: slot.write(slot.sample()) for name, slot in phrase.slots.items()}
    for text in (filled(made, written.__getitem__) for wording in phrase.wordings for made in expansions(wording)):
        said = phrase.read(text, **{name: slot.sample() for name, slot in phrase.slots.items()})
        if said is None or said.span != (0, len(text)):
            yield f"“{text}” does not read back as it was written"
        for other in planted:
            if other is not phrase and other.read(text):
                yield f"“{text}” reads as two phrases, {phrase} and {other}"

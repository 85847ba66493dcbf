"""The hunt for shortcuts: no rule that ignores what a task is about may beat chance. It opens no window."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import Any

from msgspec import Struct

from deskproof.auditing.features import features
from deskproof.auditing.overlap import sentences
from deskproof.auditing.spread import is_no_accident
from deskproof.core.errors import DeskproofError
from deskproof.fixtures.rng import SPLITS
from deskproof.tasks.decisions import Decision
from deskproof.tasks.protocol import Scenario
from deskproof.tasks.task import Options, Task, in_language

HUNTED_SEEDS = 500
_COMPARED_SEEDS = 100


class Guesses(Struct, frozen=True):
    """How one rule fared."""

    rule: str
    split: str
    tries: int
    hits: float
    chance: float
    """How many hits blind guessing would get."""

    @property
    def pays(self) -> bool:
        return self.hits > self.chance and is_no_accident(self.hits, self.chance, self.tries)

    def __str__(self) -> str:
        where = f"in {self.hits:.0f} of {self.tries} tries on the {self.split} split"
        return f"{self.rule} is right {where}, where chance gives {self.chance:.0f}"


class Hunt(Struct, frozen=True):
    """What the hunt for shortcuts measured."""

    seeds: int
    """Of each split."""
    guesses: tuple[Guesses, ...]
    """Those of each named shortcut, and of the classifier for each decision."""
    classified: bool
    """False if scikit-learn is missing, so that only the named shortcuts were tried."""
    shared_percent: float
    """How many of the test split's sentences occur in the train split, with names and numbers masked."""

    def __str__(self) -> str:
        lacking = "" if self.classified else " (no classifier: install deskproof[audit])"
        shared = f"the splits share {self.shared_percent:g}% of sentences"
        return f"hunted shortcuts on {self.seeds} seeds of each split{lacking}; {shared}"


def hunt(task: Task, seeds: Sequence[int], salt: bytes, options: Options) -> tuple[Hunt | None, list[str]]:
    """Gives the figures and the faults."""
    splits = {split: _Split(task, split) for split in SPLITS}
    for split, tally in splits.items():
        for seed in seeds:
            try:
                with in_language(options):
                    tally.add(task.generate(seed, salt, {**options, "split": split}), options)
            except DeskproofError as error:
                return None, [f"seed {seed} of the {split} split: {error}"]
    train, test = splits.values()
    guesses = [one for tally in splits.values() for one in tally.guesses()]
    faults = [str(one) for one in guesses if one.pays]
    if classified := find_spec("sklearn") is not None:
        for one, telling in _classified(train, test):
            guesses.append(one)
            faults += [f"{one}. It goes most by these, {telling}"] if one.pays else []
    seen = set(train.sentences)
    shared = sum(sentence in seen for sentence in test.sentences) / max(len(test.sentences), 1)
    return Hunt(len(seeds), tuple(guesses), classified, round(100 * shared, 1)), faults


class _Split:
    def __init__(self, task: Task, name: str) -> None:
        self._task, self._name, self._seeds = task, name, 0
        self._hits: dict[str, list[tuple[bool, float]]] = defaultdict(list)
        self.decisions: dict[str, list[Decision]] = defaultdict(list)
        self.sentences: list[str] = []

    def add(self, scenario: Scenario[Any, Any], options: Options) -> None:
        task, answer = self._task, scenario.answer
        if (fitting := task.fitting(scenario, options)) != [answer.value]:
            raise DeskproofError(f"just {answer.value!r} should fit the brief, but these do: {fitting!r}")
        for shortcut in task.shortcuts():
            with task.running(shortcut):
                hit = shortcut.guess(scenario.brief, *scenario.shown()) == answer.value
            chance = 1 / max(answer.among, 1) if shortcut.chance is None else shortcut.chance / 100
            self._hits[shortcut.name].append((hit, chance))
        for decision in scenario.decisions or _implied(scenario):
            if 0 < len(set(decision.right)) < len(decision.candidates):
                self.decisions[decision.name].append(decision)
        self._seeds += 1
        if self._seeds <= _COMPARED_SEEDS:
            self.sentences += sentences(scenario)

    def guesses(self) -> Iterator[Guesses]:
        for name, tries in self._hits.items():
            hits, chance = map(sum, zip(*tries, strict=True))
            yield Guesses(f"the shortcut {name}", self._name, len(tries), hits, round(chance, 1))


def _implied(scenario: Scenario[Any, Any]) -> Iterator[Decision]:
    """From `Answer.of`. Ids stand for their records, if one table has them all."""
    among, place = list(scenario.answer.candidates), scenario.answer.place
    if among and all(isinstance(key, str) for key in among):
        ids = list(map(str, among))
        for world in scenario.worlds:
            for table in (getattr(world, field) for field in getattr(world, "__struct_fields__", ())):
                if isinstance(table, dict) and all(key in table for key in ids):
                    yield Decision.of("the answer", table, ids, [ids[place]])
                    return
    yield Decision("the answer", among, [place])


def _classified(train: _Split, test: _Split) -> Iterator[tuple[Guesses, str]]:
    for name in (name for name in train.decisions if name in test.decisions):
        from deskproof.auditing.classifier import Example, best_outcome

        learnt, tried = ([Example(features(one), one.right) for one in side.decisions[name]] for side in (train, test))
        hits, telling = best_outcome(learnt, tried)
        chance = sum(len(set(one.right)) / len(one.candidates) for one in tried)
        yield Guesses(f"a classifier for {name}", "test", len(tried), round(hits, 1), round(chance, 1)), telling

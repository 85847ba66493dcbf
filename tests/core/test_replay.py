"""Random actions in every app, on the world of every task: the journal is always the state."""

import tempfile
from contextlib import closing
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings, strategies as st
from msgspec import inspect as types
from sampling import sample

import deskproof
from deskproof.apps.kit.store import Store
from deskproof.core import catalog, guest_folder as files
from deskproof.core.folder import Folder
from deskproof.core.patch import plain
from deskproof.core.rules import Refused

TASKS = [task for task in deskproof.list_tasks() if task.family != "work" or task.id == "WORK-01"]
"""One builder makes the apps of every working day."""
WORLDS = [(app, task) for app in catalog.journaled_apps() for task in sample((t for t in TASKS if app in t.apps), 4)]
AWKWARD = ("", " ", '<b>"it\'s"</b>', "a/b~c", "é\u2028\x1b[2J\n", "some.one@example.com", "2026-02-30", "²", "0")
ROUNDS, TRIES = 25, 12


class Pool:
    """What a state holds, so that an action often names something that is there."""

    def __init__(self, state):
        self.tables, self.texts, self.numbers = {}, {}, [-1, 0, 1, 2, 3, 2**53 - 1]
        self._collect(plain(state), "")

    def _collect(self, value, name):
        if isinstance(value, dict):
            if value and all(isinstance(item, dict) for item in value.values()):
                self.tables.setdefault(name, []).extend(sorted(value))
            for key in sorted(value):
                self._collect(value[key], key)
        elif isinstance(value, list):
            for item in value:
                self._collect(item, name)
        elif isinstance(value, str):
            self.texts.setdefault(name, []).append(value)
        elif type(value) is int:
            self.numbers.append(value)

    def text(self, name, random):
        groups = [*self.tables.items(), *self.texts.items()]
        named = [values for key, values in groups if key.startswith(name[:4])]
        sources = [named * 8, list(self.tables.values()), list(self.texts.values()), [AWKWARD]]
        source = random.choice([one for one in sources + [named] * 3 if one])
        return random.choice(random.choice(source))

    def draw(self, kind, name, random):
        match kind:
            case types.StrType():
                return self.text(name, random)
            case types.IntType():
                return random.choice(random.choice([self.numbers[:6], self.numbers]))
            case types.BoolType():
                return random.random() < 0.5
            case types.NoneType():
                return None
            case types.LiteralType():
                return random.choice(kind.values)
            case types.UnionType():
                return self.draw(random.choice(kind.types), name, random)
            case types.VarTupleType():
                return tuple(self.draw(kind.item_type, name, random) for _ in range(random.randrange(3)))
            case types.TupleType():
                return tuple(self.draw(item, name, random) for item in kind.item_types)
            case types.DictType():
                keys = [self.draw(kind.key_type, name, random) for _ in range(random.randrange(3))]
                return {key: self.draw(kind.value_type, name, random) for key in keys}
            case types.StructType():
                return kind.cls(**{field.name: self.draw(field.type, field.name, random) for field in kind.fields})
        raise TypeError(f"teach this test to draw a {kind}")


type_info = cache(types.type_info)


def next_action(store, random):
    """Most random actions are refused, so it looks for one that is taken. Rules may raise nothing but Refused."""
    pool, kinds, before = Pool(store.state), list(store.rules.actions().values()), plain(store.state)
    for kind in random.sample(kinds, len(kinds))[: random.choice([1, len(kinds), len(kinds)])]:
        for _ in range(TRIES):
            action = pool.draw(type_info(kind), "", random)
            try:
                store.rules.apply(store.state, action)
            except Refused as refusal:
                reason = str(refusal)
            else:
                assert plain(store.state) == before, f"the rule of {action} changed the state that it was given"
                return action
            assert reason, f"{action} was refused with no words for the window"
    return action


def test_every_app_has_a_world_here():
    assert {app for app, _ in WORLDS} == set(catalog.journaled_apps())


@pytest.mark.parametrize(("app", "task"), WORLDS, ids=[f"{app}-{task.id}" for app, task in WORLDS])
def test_after_any_actions_the_replayed_journal_and_the_resumed_app_equal_the_state(app, task):
    taken = []

    @settings(max_examples=4)
    @given(st.integers(0, 2**53 - 1), st.randoms(use_true_random=True))
    def holds(seed, random):
        options = {name: random.choice(values) for name, values in task.options.items() if name != "pace"}
        with tempfile.TemporaryDirectory() as run:
            deskproof.setup(task.id, seed, run, options=options)
            guest = Folder(run).below("guest")
            with closing(Store(guest, app)) as store:
                taken.extend([store.dispatch(next_action(store, random)) for _ in range(ROUNDS)])
            world = files.read_world(guest, app)
            chain = files.read_journal(guest, files.journal_file(app), world.digest)
            assert len(chain.entries) == ROUNDS + 1
            assert files.replay(world.value.state, chain) == plain(store.state)
            for entry in chain.entries[1:]:
                assert plain(msgspec.convert(entry.args, store.rules.actions()[entry.action])) == entry.args
            with closing(Store(guest, app)) as resumed:
                assert resumed.state == store.state

    holds()
    assert set(taken) == {True, False}

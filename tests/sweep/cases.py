"""A case is an instance of a task, and the actions that are played on it."""

import json
import random
import tempfile
from pathlib import Path

from player import Player
from PySide6.QtGui import QImage

from deskproof.core.actions import as_json, read_action
from deskproof.core.layout import USUAL_SCREEN, read_screen
from deskproof.core.looks import LOOKS
from deskproof.episodes.episode import episode_options
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.tasks.catalog import find_task

_PAUSES = (0, 0, 0, 0, 0.03, 0.15, 0.55, 0.8)
"""Past Qt's timers for a repeat, a flash of a button, a double click, scrolling and a tooltip."""


class Broken(Exception):
    """A property does not hold. `pictures` are the two that should have been equal."""

    def __init__(self, message, *pictures):
        super().__init__(message)
        self.pictures = pictures

    def save_pictures(self, stem, screen):
        for number, pixels in enumerate(self.pictures):
            QImage(pixels, *screen, 3 * screen.width, QImage.Format.Format_RGB888).save(f"{stem}-{number}.png")


class RandomCase:
    def __init__(self, name, task, seed, steps):
        self._rng, self.steps = random.Random(f"{name} {task} {seed}"), steps
        known = sorted(find_task(task).options.items())
        options = {key: self._rng.choice(values) for key, values in known if key not in ("clock", "pace")}
        if (look := LOOKS.get(options.get("look"))) and look.held_out and "split" in options:
            options["split"] = "test"
        self.made = _instance(task, seed, options)
        self.screen = read_screen(USUAL_SCREEN, options)
        self._player = Player(self._rng.random(), self.screen)
        self.taken = []
        self._opening = []

    def prepare(self, desktop):
        """It opens with a part of the solution, which leads to places that chance seldom finds, such as a conflict."""
        with tempfile.TemporaryDirectory() as run:
            solution = desktop.demonstrate(write_run(self.made, run).path)
        self._opening = list(solution[: self._rng.randint(0, min(len(solution), self.steps // 2))])

    def next_action(self, tree):
        self.taken.append(self._opening.pop(0) if self._opening else self._player.choose(tree))
        return self.taken[-1]

    def pause(self):
        return self._rng.choice(_PAUSES)

    def looks_afresh(self):
        return self._rng.randrange(4) == 0


class StoredCase:
    """The actions of a file that `store` wrote."""

    def __init__(self, path):
        stored = json.loads(path.read_bytes())
        self.made = _instance(stored["task"], stored["seed"], stored["options"])
        self.screen = read_screen(USUAL_SCREEN, stored["options"])
        self._actions = [read_action(action, self.screen) for action in stored["actions"]]
        self.steps, self.taken = len(self._actions), []

    def prepare(self, desktop):
        pass

    def next_action(self, tree):
        self.taken.append(self._actions.pop(0))
        return self.taken[-1]

    def pause(self):
        return max(_PAUSES)

    def looks_afresh(self):
        return False


def store(case, path):
    file = case.made.task_file
    actions = [as_json(action) for action in case.taken]
    path.write_text(json.dumps({"task": file.task, "seed": file.seed, "options": file.options, "actions": actions}))


def _instance(name, seed, options):
    task = find_task(name)
    return instance(task, seed, Salt(), episode_options(task, options, "offscreen"))


def journals(guest):
    return {str(path.relative_to(guest)): path.read_bytes() for path in sorted(Path(guest).glob("**/*.jsonl"))}

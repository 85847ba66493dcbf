"""After any actions, an app looks as a fresh window does that is opened on the same journal and view."""

import mmap
import shutil
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import views
from cases import Broken, journals

from deskproof.core.actions import Move, Switch
from deskproof.core.folder import Folder
from deskproof.episodes.offscreen_backend import shown_for_episode
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.runs.grading import check
from deskproof.runs.seeding import write_run


def holds(case):
    with closing(OffscreenDesktop(case.screen)) as desktop:
        case.prepare(desktop)
    with tempfile.TemporaryDirectory() as work:
        run = write_run(case.made, f"{work}/run").path
        moments = _play(case, Folder(run).below("guest"), Path(work))
        if (verdict := check(run)).verdict == "unknown":
            raise Broken(f"the verdict is unknown: {verdict.notes}")
        if not moments:
            raise Broken("no moment was compared")
        played = list(case.taken)
        for number, copy, app, view, packed in moments:
            case.taken = played[:number]  # What a failure stores.
            with shown_for_episode(Folder(copy), case.screen) as fresh, _picture(case.screen) as picture:
                fresh.perform(Switch(app))
                views.put(fresh, app, view, lambda: fresh.see(picture))
                what = f"a fresh {app} after step {number}"
                _compare(case.screen, zlib.decompress(packed), picture[:], view.unseen, what)
        return journals(f"{run}/guest")


def _play(case, guest, work):
    """Each picture is also held to the same widgets painted from scratch, which needs no view to be carried over."""
    moments = []
    with shown_for_episode(guest, case.screen) as backend, _picture(case.screen) as picture:
        tree = backend.see(picture)
        for step in range(case.steps):
            backend.perform(case.next_action(tree))
            tree, app, number = backend.see(picture), backend.front, len(case.taken) - 1
            if not app:  # It is minimised or closed.
                continue
            if case.looks_afresh() or step == case.steps - 1:
                case.taken.append(Move(0, case.screen.height - 1))  # Nothing may stay lit once the pointer has left.
                backend.perform(case.taken[-1])
                tree = backend.see(picture)
                copy = shutil.copytree(guest.root, work / str(step))
                moments.append((number + 1, copy, app, views.take(backend, app), zlib.compress(picture, 1)))
            before = picture[:]
            views.repaint(backend.shown[app])
            backend.see(picture)
            what = f"{app} painted anew after step {number}, {case.taken[number]},"
            _compare(case.screen, before, picture[:], (), what)
    return moments


def _picture(screen):
    return mmap.mmap(-1, 3 * screen.width * screen.height)


def _compare(screen, shown, fresh, unseen, what):
    if shown != fresh:
        first, second = (np.frombuffer(one, np.uint8).reshape(screen.height, screen.width, 3) for one in (shown, fresh))
        differs = (first != second).any(axis=2)
        for x, y, width, height in unseen:
            differs[max(y, 0) : y + height, max(x, 0) : x + width] = False
        if differs.any():
            rows, columns = differs.nonzero()
            box = f"({columns.min()}, {rows.min()}) to ({columns.max()}, {rows.max()})"
            raise Broken(f"{what} differs in {len(rows)} pixels, from {box}", shown, fresh)

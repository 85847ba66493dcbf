"""The same actions give the same pixels, tree, journals and verdict, with pauses and without, in any worker."""

import time
import zlib
from contextlib import closing

from cases import Broken, journals

from deskproof.episodes.episode import Episode
from deskproof.episodes.offscreen_desktop import OffscreenDesktop


def holds(case):
    with closing(OffscreenDesktop(case.screen)) as desktop:
        case.prepare(desktop)  # So this worker has a past, and the other has none.
        with closing(Episode(case.made, desktop, None)) as hasty:
            observations = []
            for _ in range(case.steps):
                hasty.take(case.next_action(hasty.observation.tree))
                observations.append((zlib.compress(hasty.observation.pixels, 1), hasty.observation.tree))
            written, earned = journals(f"{hasty.path}/guest"), hasty.finish("score")
    with closing(OffscreenDesktop(case.screen)) as desktop, closing(Episode(case.made, desktop, None)) as slow:
        for number, (action, (packed, tree)) in enumerate(zip(case.taken, observations, strict=True)):
            time.sleep(case.pause())
            slow.take(action)
            if (pixels := zlib.decompress(packed), tree) != (slow.observation.pixels, slow.observation.tree):
                del case.taken[number + 1 :]
                what = "pixels" if tree == slow.observation.tree else "tree"
                raise Broken(f"other {what} after step {number}, {action}", pixels, slow.observation.pixels)
        if journals(f"{slow.path}/guest") != written:
            raise Broken("other journals")
        if (again := slow.finish("score")) != earned:
            raise Broken(f"another verdict: {earned}, and then {again}")
    return written
